import { lookUp } from "../trace/members.js";
import { type Family, familyOf, groupBy, literalIn, partsOf, type Shape, type Trace } from "../trace/shape.js";
import type { Tracer } from "../trace/tracer.js";
import { type TypeView, viewsOf } from "../type-view.js";
import { familyOfView, narrowDown } from "./likeness.js";

/** A member of a type as the checker has it, with the written shapes that it came from. */
export interface Match {
  view: TypeView;
  shapes: Trace;
}

const isTemplate = (shape: Shape): boolean => partsOf(shape).some(({ core }) => core.kind === "plain" && core.template);

interface Candidates {
  /** The shapes that are this very literal. */
  exact: Trace | undefined;
  /** The shapes that are no literal, less the objects whose tag rules them out. */
  wide: Trace;
}

// Below this many members, comparing each with each costs less than an index.
const fewMembers = 8;

function indexShapes(tracer: Tracer, trace: Trace): (view: TypeView) => Candidates {
  const { checker } = tracer;
  const byValue = groupBy(trace, (shape) => [literalIn(shape)]);
  const wide = byValue.get(undefined) ?? [];
  const byTag = new Map<string, Map<unknown, Shape[]>>();
  return (view) => {
    for (const property of view.kind === "object" && wide.length > fewMembers ? view.properties : []) {
      const [tag, other] = viewsOf(checker, checker.typeOf(property));
      if (tag?.kind !== "literal" || other) continue;
      const { name } = property;
      const groups =
        byTag.get(name) ?? groupBy(wide, (shape) => lookUp(tracer, [shape], name)?.map(literalIn) ?? [undefined]);
      byTag.set(name, groups);
      return {
        exact: undefined,
        wide: [...new Set([...(groups.get(tag.value) ?? []), ...(groups.get(undefined) ?? [])])],
      };
    }
    return { exact: view.kind === "literal" ? byValue.get(view.value) : undefined, wide };
  };
}

function shapesOf(tracer: Tracer, view: TypeView, rivals: number, { exact, wide }: Candidates): Trace {
  const family = familyOfView(view);
  let candidates =
    exact ?? wide.filter((shape) => familyOf(shape) === family && isTemplate(shape) === (view.kind === "template"));
  // `interface Tags extends Array<Tag>` is written as an object.
  if (candidates.length === 0 && view.kind === "array" && rivals === 1)
    candidates = wide.filter(({ core }) => core.kind === "object");
  const isStructured =
    family === "object" || family === "array" || view.kind === "template" || view.intersection !== undefined;
  const isContested = rivals > 1 || candidates.length > 1;
  return isStructured && isContested && candidates.length > 0
    ? narrowDown(tracer, view, rivals, candidates)
    : candidates;
}

/** An order for members that no trace accounts for, which the compilers would otherwise each give their own way. */
function outline(tracer: Tracer, view: TypeView, depth: number): string {
  const { checker } = tracer;
  const inner = (views: readonly TypeView[]): string =>
    depth < 2
      ? views
          .map((each) => outline(tracer, each, depth + 1))
          .sort()
          .join("|")
      : "";
  if (view.kind === "literal") return String(view.value);
  if (view.kind === "template") return String(view.type.texts);
  if (view.kind === "array") return `${inner(viewsOf(checker, view.item))}[]`;
  if (view.kind === "tuple") return `[${view.types.map((type) => inner(viewsOf(checker, type)))}]`;
  if (view.kind !== "object") return view.kind === "native" ? view.name : view.kind;
  return `{${view.properties.map((each) => `${each.name}:${inner(viewsOf(checker, checker.typeOf(each)))}`).sort()}}`;
}

/** Pairs each member of a type with its written shapes, in the order in which they were written. */
export function matchViews(tracer: Tracer, views: readonly TypeView[], trace: Trace): Match[] {
  const [only] = views;
  // Most types are no union, and need no index.
  if (only && views.length === 1 && trace.length === 1 && literalIn(trace[0] as Shape) === undefined)
    return [{ view: only, shapes: shapesOf(tracer, only, 1, { exact: undefined, wide: trace }) }];
  const lookFor = indexShapes(tracer, trace);
  const rivals = new Map<Family, number>();
  for (const view of views) rivals.set(familyOfView(view), (rivals.get(familyOfView(view)) ?? 0) + 1);

  const matches = views.map((view) => ({
    view,
    shapes: shapesOf(tracer, view, rivals.get(familyOfView(view)) ?? 0, lookFor(view)),
  }));
  if (matches.length < 2) return matches;
  const positions = new Map(trace.map(({ core }, index) => [core, index] as const).reverse());
  const position = ({ shapes: [first] }: Match): number => (first ? (positions.get(first.core) ?? 0) : trace.length);
  const tieBreak = ({ view }: Match): string => (view.kind === "literal" ? "" : outline(tracer, view, 0));
  // The first use of a collator takes milliseconds, and most ties are between `true` and `false`.
  const byText = (a: string, b: string): number => (a === b ? 0 : a.localeCompare(b, "en"));
  return matches.sort((a, b) => position(a) - position(b) || byText(tieBreak(a), tieBreak(b)));
}

/** What the checker merges away: the `0` of `nat | 0`, and without `strictNullChecks` the `null` of `string | null`. */
export function absorbedMatches(
  { checker }: Tracer,
  matches: readonly Match[],
  trace: Trace,
  isNarrowed: (match: Match) => boolean,
): Match[] {
  if (trace.length < 2) return [];
  const narrowed = matches.filter(
    (match) => /^(string|number|bigint)$/.test(match.view.kind) && !match.view.intersection && isNarrowed(match),
  );
  const [first] = matches;
  if (!first || (narrowed.length === 0 && checker.strictNullChecks)) return [];
  return trace.flatMap((shape): Match[] => {
    const { core } = shape;
    if (core.kind !== "plain" || shape.guess) return [];
    const { type } = first.view;
    if (core.family === "null" || core.family === "undefined") {
      return checker.strictNullChecks ? [] : [{ view: { kind: core.family, type }, shapes: [shape] }];
    }
    if (!narrowed.some(({ view }) => view.kind === core.family)) return [];
    if (core.type) return viewsOf(checker, core.type).map((view) => ({ view, shapes: [shape] }));
    return core.value === undefined ? [] : [{ view: { kind: "literal", value: core.value, type }, shapes: [shape] }];
  });
}
