import type { Node } from "../../compilers/syntax.js";
import type { Core, Trace } from "./shape.js";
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

export const spreadsOf = (tracer: Tracer, literal: Node): Node[] =>
  [...literal.properties].filter((member) => tracer.checker.kind(member) === "SpreadAssignment").reverse();
