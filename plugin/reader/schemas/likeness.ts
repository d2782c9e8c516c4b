import { contentOf } from "../trace/elements.js";
import { keysOf } from "../trace/keys.js";
import { lookUp } from "../trace/members.js";
import { asGuess, type Family, familyOf, partsOf, primary, type Shape, type Trace } from "../trace/shape.js";
import type { Tracer } from "../trace/tracer.js";
import { type TypeView, viewsOf } from "../type-view.js";
import { isBrandKey } from "./typia-tags.js";

const deepest = 3;

export function familyOfView(view: TypeView): Family {
  switch (view.kind) {
    case "literal":
      return typeof view.value as Family;
    case "template":
      return "string";
    case "tuple":
      return "array";
    case "string":
    case "number":
    case "bigint":
    case "null":
    case "undefined":
    case "any":
    case "array":
    case "function":
      return view.kind;
    default:
      return "object";
  }
}

/** Whether a written shape looks like a type, some levels down. */
function resembles(tracer: Tracer, view: TypeView, shape: Shape, depth: number): boolean {
  const { checker } = tracer;
  const { core } = primary(shape);
  if (depth > deepest || core.kind === "lost" || view.kind === "undefined") return true;
  if (familyOf(shape) !== familyOfView(view)) return false;
  // An empty trace tells nothing, except in an intersection, whose parts then exclude each other.
  const covers = (trace: Trace | undefined, views: readonly TypeView[]): boolean =>
    trace !== undefined &&
    (trace.length === 0
      ? core.kind !== "intersection"
      : views.every((each) => trace.some((part) => resembles(tracer, each, part, depth + 1))));
  switch (view.kind) {
    case "literal":
      return core.kind === "plain" && (core.value ?? view.value) === view.value;
    case "array":
      return core.kind !== "tuple" && covers(contentOf(tracer, shape), viewsOf(checker, view.item));
    case "tuple":
      return (
        core.kind === "tuple" &&
        core.elements.length === view.elements.length &&
        core.elements.every(({ value }, index) => covers(value.get(), viewsOf(checker, view.types[index] ?? view.type)))
      );
    case "native":
      return core.kind === "builtin" && core.name.endsWith(view.name);
    case "object": {
      const names = new Set(view.properties.map(({ name }) => name));
      const named = view.properties.filter(({ name }) => !isBrandKey(name));
      return (
        core.kind !== "builtin" &&
        named.every((each) => covers(lookUp(tracer, [shape], each.name), viewsOf(checker, checker.typeOf(each)))) &&
        keysOf(tracer, [shape]).every(
          ({ core: key }) => key.kind !== "plain" || key.value === undefined || names.has(String(key.value)),
        )
      );
    }
    default:
      return true;
  }
}

function isDeclaredBy(tracer: Tracer, view: TypeView, { core }: Shape): boolean {
  const symbol = view.kind === "object" && !view.intersection ? tracer.checker.symbolOf(view.type) : undefined;
  const nodes = core.kind === "object" ? core.declarations : core.kind === "mapped" ? [core.node] : [];
  return symbol !== undefined && tracer.checker.declarations(symbol).some((node) => nodes.includes(node));
}

/** Undefined where the checker cannot be asked. */
function isSameType({ checker }: Tracer, view: TypeView, { core }: Shape): boolean | undefined {
  return core.origin && viewsOf(checker, checker.typeAt(core.origin)).includes(view);
}

/** The shapes that join the very declarations that the view does. Undefined with none, or if a trail among them is lost. */
function withSameParts(tracer: Tracer, view: TypeView, shapes: Trace): Trace | undefined {
  const { checker } = tracer;
  if (view.kind !== "object" || shapes.flatMap(partsOf).some(({ core }) => core.kind === "lost")) return undefined;
  // `{}` has no declaration, and adds nothing.
  const parts = (view.intersection ? checker.parts(view.intersection) : [view.type])
    .flatMap((part) => viewsOf(checker, part))
    .filter((part) => part.kind === "object" && part.properties.length + part.indexes.length > 0);
  const same = shapes.filter((shape) => {
    const written = partsOf(shape).filter((part) => keysOf(tracer, [part]).length > 0);
    return (
      parts.every((part) => written.some((each) => isDeclaredBy(tracer, part, each))) &&
      written.every((each) => parts.some((part) => isDeclaredBy(tracer, part, each)))
    );
  });
  return same.length > 0 ? same : undefined;
}

/** Picks a view's shapes from several of its family, by the cheapest test that tells them apart. */
export function narrowDown(tracer: Tracer, view: TypeView, rivals: number, candidates: Trace): Trace {
  const declared = candidates.filter((shape) => isDeclaredBy(tracer, view, shape));
  if (declared.length === 1) return declared;
  const left = declared.length > 0 ? declared : candidates;
  const same = left.filter((shape) => isSameType(tracer, view, shape));
  if (same.length > 0) return same;
  const similar = left.filter((shape) => resembles(tracer, view, shape, 0));
  const alike =
    similar.length === 1 ? similar : (withSameParts(tracer, view, similar.length > 0 ? similar : left) ?? similar);
  // With no rival, the checker has merged them all, as it does `nat[] | int[]`.
  return asGuess(alike, alike.length > 1 && (rivals > 1 || similar.length === 0));
}
