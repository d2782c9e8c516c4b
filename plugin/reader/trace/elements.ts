import { basesOf, deepestHeritage } from "./heritage.js";
import { intersectAll } from "./intersect.js";
import { asGuess, partsOf, type Shape, type Trace, type TracedElement } from "./shape.js";
import type { Tracer } from "./tracer.js";

export const elementAt = (elements: readonly TracedElement[], index: number): Trace | undefined =>
  (elements.find(({ rest }, at) => rest && at <= index) ?? elements[index])?.value.get();

/** The type argument of an `Array`, `Set` or `Map`, or any element of a tuple. */
export function contentOf(tracer: Tracer, shape: Shape, index = 0, depth = 0): Trace {
  const found = partsOf(shape).flatMap((part): Trace[] => {
    const { core } = part;
    if (core.kind === "builtin") return [core.args[index]?.get() ?? []];
    if (core.kind === "tuple") return [core.elements.flatMap(({ value }) => value.get())];
    if (core.kind === "lost") return [[{ ...part, sources: [] }]];
    if (core.kind !== "object" || depth > deepestHeritage) return [];
    return basesOf(tracer, core)
      .flat()
      .map((base) => contentOf(tracer, base, index, depth + 1));
  });
  return asGuess(intersectAll(tracer, found), shape.guess);
}

export function spreadElements(tracer: Tracer, trace: Trace): readonly TracedElement[] {
  const [only] = trace;
  if (trace.length === 1 && only?.core.kind === "tuple") return only.core.elements;
  return [{ value: tracer.known(trace.flatMap((shape) => contentOf(tracer, shape))), rest: true }];
}
