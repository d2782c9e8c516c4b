// A value may be any of those that are assigned to it, wherever in the file and in whatever order.

import { cached } from "../../../src/core/cached.js";
import type { Checker } from "../../compilers/checker.js";
import type { Node, SourceFile } from "../../compilers/syntax.js";
import { declarationsNamed, lastName, literalOf, nameOf, walk } from "../nodes.js";
import { elementAt, spreadElements } from "./elements.js";
import { withBases } from "./heritage.js";
import { propertyOf } from "./members.js";
import { asGuess, emptyScope, gather, partsOf, type Scope, type Shape, type Trace, unique } from "./shape.js";
import type { Tracer } from "./tracer.js";

interface Assignment {
  /** A variable's name, or the object whose member is set. */
  target: Node;
  /** `member` is the one that is asked about. */
  value(tracer: Tracer, scope: Scope, member: string): Trace;
}

/** Under `name` for a variable, `.name` for a member, and `name.` for any member of the object of that name. */
type Assignments = Map<string, Assignment[]>;

const holdsNoFunction = /Literal$|^(True|False|Null)Keyword$|^(Template|PrefixUnary)Expression$/;

function bare(checker: Checker, node: Node): Node {
  return /^(Parenthesized|NonNull|As|TypeAssertion|Satisfies)Expression$/.test(checker.kind(node))
    ? bare(checker, node.expression)
    : node;
}

function spelling(checker: Checker, reference: Node): string {
  const name = lastName(checker, bare(checker, reference));
  return checker.kind(name) === "ThisKeyword" ? "this" : checker.kind(name) === "Identifier" ? name.text : "";
}

/** The elements of an array literal that spreads nothing. */
function fixedElements(checker: Checker, written: Node): Node[] | undefined {
  const node = bare(checker, written);
  const elements = checker.kind(node) === "ArrayLiteralExpression" ? [...node.elements] : undefined;
  return elements?.some((each) => checker.kind(each) === "SpreadElement") ? undefined : elements;
}

function isAssignment(checker: Checker, { operatorToken }: Node): boolean {
  const { end } = operatorToken;
  const kind = checker.kind(operatorToken);
  return (
    kind === "EqualsToken" ||
    (kind === "Other" && /[?|&]{2}=/.test(operatorToken.getSourceFile().text.slice(end - 3, end)))
  );
}

/** Reads the syntax alone, so a file in which no tool is assigned costs no question. */
function findAssignments(checker: Checker, file: SourceFile): Assignments {
  const found: Assignments = new Map();
  const keep = (key: string, target: Node, value: Assignment["value"]): void => {
    if (!found.get(key)?.push({ target, value })) found.set(key, [{ target, value }]);
  };
  function note(written: Node, value: Assignment["value"]): void {
    const node = bare(checker, written);
    const kind = checker.kind(node);
    if (kind === "Identifier") keep(node.text, node, value);
    else if (kind === "ShorthandPropertyAssignment") keep(node.name?.text ?? "", node, value);
    else if (kind === "PropertyAccessExpression") keep(`.${node.name?.text}`, node.expression, value);
    else if (kind === "ElementAccessExpression") {
      const key = literalOf(checker, node.argumentExpression);
      keep(key === undefined ? `${spelling(checker, node.expression)}.` : `.${key}`, node.expression, value);
    } else if (kind === "BinaryExpression") note(node.left, value);
    else if (kind === "ObjectLiteralExpression") {
      for (const part of node.properties)
        note(part.initializer ?? part, (tracer, ...rest) =>
          propertyOf(tracer, value(tracer, ...rest), nameOf(checker, part) ?? ""),
        );
    } else if (kind === "ArrayLiteralExpression") {
      for (const [index, part] of [...node.elements].entries())
        note(part, (tracer, ...rest) => elementAt(spreadElements(tracer, value(tracer, ...rest)), index) ?? []);
    }
  }
  /** The trace of an array literal has no positions, so `[a, b] = [c, d]` is paired here. */
  function pair(left: Node, right: Node): void {
    const [targets, values] = [left, right].map((side) => fixedElements(checker, side));
    if (targets && values) {
      for (const [index, target] of targets.entries()) if (values[index]) pair(target, values[index]);
    } else if (!holdsNoFunction.test(checker.kind(right)))
      note(left, (tracer, scope) => tracer.expression(right, scope));
  }
  walk(file, (node): undefined => {
    const kind = checker.kind(node);
    if (kind === "BinaryExpression" && isAssignment(checker, node)) pair(node.left, node.right);
    else if (kind === "CallExpression" && node.expression.name?.text === "assign") {
      const [target, ...sources] = node.arguments ?? [];
      if (target)
        keep(`${spelling(checker, target)}.`, target, (tracer, scope, member) =>
          gather(sources, (source) => propertyOf(tracer, tracer.expression(source, scope), member)),
        );
    }
  });
  return found;
}

// What is found holds on to its checker, and in watch mode a file outlives many of those.
const assignmentsBy = cached((checker: Checker) => cached((file: SourceFile) => findAssignments(checker, file)));

/** The assignments under `key` in the files of these nodes. */
function assignmentsNear(checker: Checker, nodes: readonly Node[], key: string): Assignment[] {
  return [...new Set(nodes.map((node) => node.getSourceFile()))].flatMap((file) =>
    file.isDeclarationFile ? [] : (assignmentsBy(checker)(file).get(key) ?? []),
  );
}

/** What is assigned to a variable or a parameter after its declaration. */
function assignedToVariable(tracer: Tracer, declaration: Node, scope: Scope): Trace {
  const { checker } = tracer;
  if (!/^(VariableDeclaration|Parameter|BindingElement|FunctionDeclaration)$/.test(checker.kind(declaration)))
    return [];
  const name = nameOf(checker, declaration) ?? "";
  return gather(assignmentsNear(checker, [declaration], name), ({ target, value }) =>
    declarationsNamed(checker, target).includes(declaration) ? value(tracer, scope, name) : [],
  );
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
    .filter(({ target }) =>
      nodesOf(tracer.expression(target, scope).flatMap(partsOf)).some((each) => holders.includes(each)),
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
