import type { Node } from "../../compilers/syntax.js";
import { nameOf } from "../nodes.js";
import { elementAt } from "./elements.js";
import { basesOf, deepestHeritage, type ObjectCore, spreadsOf } from "./heritage.js";
import { intersect } from "./intersect.js";
import { mappedProperty } from "./mapped-members.js";
import { asGuess, familyOf, gather, partsOf, type Shape, type Trace, unique, type Written } from "./shape.js";
import type { Tracer } from "./tracer.js";

function ownMembers(tracer: Tracer, { declarations }: ObjectCore, name: string): Node[] {
  const members: Node[] = [];
  for (const declaration of declarations) members.push(...(tracer.membersNamed(declaration).get(name) ?? []));
  return members;
}

function objectProperty(tracer: Tracer, core: ObjectCore, name: string, depth: number): Trace | undefined {
  const members = ownMembers(tracer, core, name);
  const own = gather(members, (member) => tracer.declaration(member, core.scope));
  const bases = depth < deepestHeritage ? basesOf(tracer, core) : [];
  if (bases.length === 0) return members.length > 0 ? own : undefined;
  const [literal] = core.declarations.filter((node) => tracer.checker.kind(node) === "ObjectLiteralExpression");
  const inherited = bases.map((base) => lookUp(tracer, base, name, depth + 1));
  if (members[0] && literal) {
    const { pos } = members[0];
    const later = spreadsOf(tracer, literal).filter((spread) => spread.pos > pos).length;
    return inherited.slice(0, later).find((trace) => trace?.some(({ core }) => core.kind !== "lost")) ?? own;
  }
  const found = inherited.filter((trace) => trace !== undefined);
  if (
    members.length === 0 &&
    !literal &&
    found.length > 1 &&
    found.flat().every((shape) => familyOf(shape) !== "function")
  ) {
    return found.reduce((a, b) => intersect(tracer, a, b));
  }
  if (members.length === 0) return found.find((trace) => trace.some(({ core }) => core.kind !== "lost")) ?? found[0];
  // A member that is declared again keeps the comment of the one that it narrows.
  const above = found
    .flat()
    .flatMap(({ sources }) => sources.filter(({ node }) => nameOf(tracer.checker, node) === name));
  return above.length === 0
    ? own
    : own.map((shape) => ({ ...shape, sources: [...new Set([...shape.sources, ...above])] }));
}

function shapeProperty(tracer: Tracer, shape: Shape, name: string, depth: number): Trace | undefined {
  const { core } = shape;
  switch (core.kind) {
    case "object":
      return objectProperty(tracer, core, name, depth);
    case "mapped":
      return mappedProperty(tracer, core, name);
    case "intersection": {
      const found = core.parts
        .map((part) => shapeProperty(tracer, part, name, depth))
        .filter((trace) => trace !== undefined);
      const sure = found.filter((trace) => trace.some((each) => each.core.kind !== "lost"));
      const [first, ...rest] = sure.length > 0 ? sure : found;
      return first && rest.reduce((a, b) => intersect(tracer, a, b), first);
    }
    case "tuple":
      return /^\d+$/.test(name) ? elementAt(core.elements, Number(name)) : undefined;
    case "lost":
      return [{ ...shape, sources: [] }];
    case "plain":
    case "builtin":
    case "function":
      return undefined;
  }
}

/** Undefined when no shape has the property. */
export function lookUp(tracer: Tracer, trace: Trace, name: string, depth = 0): Trace | undefined {
  let found: Trace | undefined;
  for (const shape of trace) {
    const property = shapeProperty(tracer, shape, name, depth);
    if (property) found = found ? found.concat(asGuess(property, shape.guess)) : asGuess(property, shape.guess);
  }
  return found && unique(found);
}

export const propertyOf = (tracer: Tracer, trace: Trace, name: string): Trace => lookUp(tracer, trace, name) ?? [];

/** The functions in a trace, with the call signatures of interfaces and object types. */
export function callablesOf(tracer: Tracer, trace: Trace, depth = 0): Written[] {
  const { checker } = tracer;
  return trace.flatMap(partsOf).flatMap(({ core }): Written[] => {
    if (core.kind === "function") return [core];
    if (core.kind !== "object" || depth > deepestHeritage) return [];
    const own = core.declarations
      .flatMap((declaration) => [...checker.members(declaration)])
      .filter((member) => checker.kind(member) === "CallSignature")
      .map((node) => ({ node, scope: core.scope }));
    return [...own, ...callablesOf(tracer, basesOf(tracer, core).flat(), depth + 1)];
  });
}
