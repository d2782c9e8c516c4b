// A value may be any of those that are assigned to it, wherever in the file and in whatever order.

import { cached } from "../../../src/core/cached.js";
import type { Checker } from "../../compilers/checker.js";
import type { Node } from "../../compilers/syntax.js";
import { declarationsNamed, nameOf } from "../nodes.js";
import { type Assignment, assignmentsBy, spelling } from "./find-assignments.js";
import { withBases } from "./heritage.js";
import { asGuess, emptyScope, gather, partsOf, type Scope, type Shape, type Trace, unique } from "./shape.js";
import type { Tracer } from "./tracer.js";

/** A list for each of these nodes' files that has assignments under `key`. */
function assignmentsNear(checker: Checker, nodes: readonly Node[], key: string): Assignment[][] {
  return [...new Set(nodes.map((node) => node.getSourceFile()))]
    .map((file) => (file.isDeclarationFile ? undefined : assignmentsBy(checker)(file).get(key)))
    .filter((list) => list !== undefined);
}

interface Index {
  unplaced: Assignment[];
  byOwner: Map<Node, Assignment[]>;
}

// Thousands of assignments may share a name, so each is looked at once rather than once for each tool.
const indexByScope = cached((_: readonly Assignment[]) => new Map<string, Index>());

/** Those of a list that set one of `owners`. `ownersOf` gives undefined for a target that cannot be traced just now. */
function setting(
  list: readonly Assignment[],
  scope: Scope,
  owners: readonly Node[],
  ownersOf: (target: Node) => readonly Node[] | undefined,
): Assignment[] {
  const index: Index = indexByScope(list).get(scope.id) ?? { unplaced: list.toReversed(), byOwner: new Map() };
  indexByScope(list).set(scope.id, index);
  const { unplaced, byOwner } = index;
  const putOff: Assignment[] = [];
  for (let next = unplaced.pop(); next; next = unplaced.pop()) {
    const found = ownersOf(next.target);
    if (!found) putOff.push(next);
    for (const owner of found ?? []) if (!byOwner.get(owner)?.push(next)) byOwner.set(owner, [next]);
  }
  for (const assignment of putOff.reverse()) unplaced.push(assignment);
  return [...new Set(owners.flatMap((owner) => byOwner.get(owner) ?? []))];
}

/** What is assigned to a variable or a parameter after its declaration. */
function assignedToVariable(tracer: Tracer, declaration: Node, scope: Scope): Trace {
  const { checker } = tracer;
  if (!/^(VariableDeclaration|Parameter|BindingElement|FunctionDeclaration)$/.test(checker.kind(declaration)))
    return [];
  const name = nameOf(checker, declaration) ?? "";
  const assignments = assignmentsNear(checker, [declaration], name).flatMap((list) =>
    setting(list, emptyScope, [declaration], (target) => declarationsNamed(checker, target)),
  );
  return gather(assignments, ({ value }) => value(tracer, scope, name));
}

/** The nodes by which two objects are known to be the same. */
function writtenAt(checker: Checker, { core }: Shape): readonly Node[] {
  if (core.kind === "object") return core.declarations;
  if (core.kind === "lost" && core.node.name?.text === "prototype")
    return declarationsNamed(checker, core.node.expression);
  // A class or a namespace has no trace of its own.
  if (core.kind === "lost" && checker.kind(core.node) === "Identifier") return declarationsNamed(checker, core.node);
  return "node" in core ? [core.node] : [];
}

/** The name of the variable or property that an expression is written into. */
function heldAs(checker: Checker, node: Node): string | undefined {
  if (checker.kind(node).startsWith("Class")) return "this";
  if (!node.parent) return undefined;
  return node.parent.expression === node ? heldAs(checker, node.parent) : nameOf(checker, node.parent);
}

/** What is assigned to a member of the object that `owner` gives, in its file or in those that declare the object. */
function assignedToMember(tracer: Tracer, owner: Node, name: string, scope: Scope): Trace {
  const { checker } = tracer;
  const nodesOf = (trace: Trace): Node[] => trace.flatMap((shape) => writtenAt(checker, shape));
  const holders = nodesOf(withBases(tracer, tracer.expression(owner, scope)));
  const spellings = new Set([spelling(checker, owner), ...holders.flatMap((each) => heldAs(checker, each) ?? [])]);
  const assignments = [`.${name}`, ...[...spellings].map((each) => `${each}.`)]
    .flatMap((key) => assignmentsNear(checker, [owner, ...holders], key))
    .flatMap((list) =>
      setting(list, scope, holders, (target) => {
        const trace = tracer.expression(target, scope);
        return tracer.hasTraced(target, scope) ? nodesOf(trace.flatMap(partsOf)) : undefined;
      }),
    );
  return gather(assignments, ({ value }) => value(tracer, scope, name));
}

/** What is assigned to the variable or member that a name stands for. */
export function assignedToName(tracer: Tracer, name: Node): Trace {
  const { checker } = tracer;
  const declarations = declarationsNamed(checker, name);
  const { parent } = name;
  const isAssignedMember =
    parent.name === name && assignmentsNear(checker, [name, ...declarations], `.${name.text}`).length > 0;
  return [
    ...declarations.flatMap((each) => assignedToVariable(tracer, each, emptyScope)),
    ...(isAssignedMember ? assignedToMember(tracer, parent.expression, name.text, emptyScope) : []),
  ];
}

/** Each assignment may bring again what is there already, which would double the trace at each step of a chain. */
const withGuesses = (trace: Trace, assigned: Trace): Trace =>
  assigned.length === 0 ? trace : unique([...trace, ...asGuess(assigned)]);

/** A variable's trace, with what is assigned to it as guesses if the tracer follows values. */
export function withReassigned(tracer: Tracer, trace: Trace, declaration: Node, scope: Scope): Trace {
  return tracer.followsValues ? withGuesses(trace, assignedToVariable(tracer, declaration, scope)) : trace;
}

/** The same for a member's trace. */
export function withAssigned(tracer: Tracer, trace: Trace, owner: Node, name: string, scope: Scope): Trace {
  return tracer.followsValues ? withGuesses(trace, assignedToMember(tracer, owner, name, scope)) : trace;
}
