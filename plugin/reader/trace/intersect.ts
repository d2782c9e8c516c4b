import {
  familyOf,
  literalIn,
  primary,
  type Shape,
  shapeId,
  shapeOf,
  type Trace,
  unique,
  withSources,
} from "./shape.js";
import type { Tracer } from "./tracer.js";

const largestProduct = 100_000;

/** `{}`, which excludes only null and undefined. */
export function isEmptyObject(tracer: Tracer, { core }: Shape): boolean {
  const [literal] = core.kind === "object" ? core.declarations : [];
  return (
    literal !== undefined &&
    tracer.checker.kind(literal) === "TypeLiteral" &&
    tracer.checker.members(literal).length === 0
  );
}

function exclude(a: Shape, b: Shape): boolean {
  const [one, other] = [primary(a).core, primary(b).core];
  if ([a, b].some((shape) => familyOf(shape) === "any" || familyOf(shape) === undefined)) return false;
  if (one.kind !== "plain" || other.kind !== "plain") {
    return [a, b].some((shape) => familyOf(shape) === "null" || familyOf(shape) === "undefined");
  }
  return (
    one.family !== other.family || (one.value !== undefined && other.value !== undefined && one.value !== other.value)
  );
}

const isNeutral = (tracer: Tracer, shape: Shape): boolean =>
  isEmptyObject(tracer, shape) || (familyOf(shape) === "any" && shape.sources.length === 0);

/** An intersection's own comments count as those of each part. */
const flatten = (shape: Shape): Trace =>
  shape.core.kind === "intersection" ? withSources(shape.core.parts, shape.sources) : [shape];

export function intersect(tracer: Tracer, left: Trace, right: Trace): Trace {
  // The checker refuses a product this large, so the program has an error of its own.
  if (left.length * right.length > largestProduct) return [];
  return left.flatMap((a) =>
    right.flatMap((b): Trace => {
      if (exclude(a, b)) return [];
      if (isNeutral(tracer, b)) return [a];
      if (isNeutral(tracer, a)) return [b];
      const parts = unique([...flatten(a), ...flatten(b)]);
      const joined = shapeOf(`&${tracer.id(parts.map(shapeId).join("&"))}`, { kind: "intersection", parts });
      return [{ ...joined, guess: a.guess || b.guess }];
    }),
  );
}

/** Intersects the traces that say anything. */
export function intersectAll(tracer: Tracer, traces: readonly Trace[]): Trace {
  const telling = traces.filter((trace) => trace.length > 0);
  // A union that met itself would pair members that exclude each other.
  const [first = [], ...rest] =
    telling.length < 2 ? telling : new Map(telling.map((trace) => [tracer.known(trace).id, trace])).values();
  return rest.reduce((a, b) => intersect(tracer, a, b), first);
}

/** Adds to each shape what the same member of another spelling of the type says. */
export function overlay(tracer: Tracer, trace: Trace, other: Trace): Trace {
  const alike = (shapes: Trace, shape: Shape): Trace =>
    shapes.filter((each) => familyOf(each) === familyOf(shape) && literalIn(each) === literalIn(shape));
  return trace.flatMap((shape) => {
    const [twin, rival] = alike(other, shape);
    const isPaired = twin && !rival && familyOf(twin) !== undefined && alike(trace, shape).length === 1;
    if (!isPaired || shapeId(twin) === shapeId(shape)) return [shape];
    const isSame = twin.core.id === shape.core.id && twin.core.kind !== "plain";
    return withSources(isSame ? [twin] : intersect(tracer, [shape], [twin]), shape.sources);
  });
}
