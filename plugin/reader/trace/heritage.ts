import type { Node } from "../../compilers/syntax.js";
import { type Core, partsOf, type Trace } from "./shape.js";
import type { Tracer } from "./tracer.js";

export type ObjectCore = Extract<Core, { kind: "object" }>;

// Only a broken program has interfaces that extend each other in a ring, but it must not hang us.
export const deepestHeritage = 50;

/** What an object extends or implements, or what an object literal spreads, nearest first. */
export function basesOf(tracer: Tracer, { declarations, scope }: ObjectCore): Trace[] {
  if (!declarations.some((declaration) => declaration.heritageClauses ?? declaration.properties)) return [];
  return declarations.flatMap((declaration) =>
    tracer.checker.kind(declaration) === "ObjectLiteralExpression"
      ? spreadsOf(tracer, declaration).map((spread) => tracer.expression(spread.expression, scope))
      : [...(declaration.heritageClauses ?? [])].flatMap((clause) =>
          [...clause.types].map((base) => tracer.type(base, scope)),
        ),
  );
}

const spreads = new WeakMap<Node, readonly Node[]>();

/** The last comes first. Each member of a literal asks for them, so they are found once. */
export function spreadsOf({ checker }: Tracer, literal: Node): readonly Node[] {
  const found =
    spreads.get(literal) ??
    [...literal.properties].filter((member) => checker.kind(member) === "SpreadAssignment").reverse();
  spreads.set(literal, found);
  return found;
}

/** The objects in a trace, and all that they have members from. */
export function withBases(tracer: Tracer, trace: Trace, depth = 0): Trace {
  return trace.flatMap(partsOf).flatMap((shape) => {
    const bases = shape.core.kind === "object" && depth < deepestHeritage ? basesOf(tracer, shape.core) : [];
    return [shape, ...withBases(tracer, bases.flat(), depth + 1)];
  });
}
