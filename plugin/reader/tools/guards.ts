import type { Checker } from "../../compilers/checker.js";
import type { Node } from "../../compilers/syntax.js";
import { declarationsNamed, isFunction, lastName, nameOf, walk, withoutCasts } from "../nodes.js";
import { assignedToName } from "../trace/assignments.js";
import { emptyScope, type Trace } from "../trace/shape.js";
import type { Tracer } from "../trace/tracer.js";

function unwrapped(checker: Checker, written: Node): Node {
  const node = withoutCasts(checker, written);
  const isIndirect = checker.kind(node) === "PropertyAccessExpression" && /^(call|apply)$/.test(node.name?.text ?? "");
  return isIndirect ? unwrapped(checker, node.expression) : node;
}

/** The names of the functions that a call runs: its callee, and the callback of `map`, `then` and their kin. */
export function namesCalled(checker: Checker, call: Node): Node[] {
  const callee = lastName(checker, unwrapped(checker, call.expression));
  if (!checker.kind(callee).endsWith("Identifier")) return [];
  const [first] = /^(map|flatMap|forEach|then|catch|finally)$/.test(callee.text) ? (call.arguments ?? []) : [];
  const callback = first && lastName(checker, unwrapped(checker, first));
  return callback && checker.kind(callback) === "Identifier" ? [callee, callback] : [callee];
}

function calleesOf({ checker }: Tracer, { body }: Node): Node[] {
  const names: Node[] = [];
  const visit = (node: Node): undefined => {
    if (checker.kind(node) === "CallExpression") names.push(...namesCalled(checker, node));
  };
  if (body) {
    visit(body);
    walk(body, visit);
  }
  return names;
}

export const functionsOf = (trace: Trace): Node[] =>
  trace.flatMap(({ core }) => (core.kind === "function" ? [core.node] : []));

/** The functions that a call of the tool is seen to reach: those that it wraps, and those that it calls itself. */
export function reachedFrom(values: Tracer, behind: Trace): Trace {
  const { checker } = values;
  const called = functionsOf(behind).flatMap((owner) =>
    calleesOf(values, owner).flatMap((name) =>
      [
        ...declarationsNamed(checker, name).flatMap((each) => values.declaration(each, emptyScope)),
        ...assignedToName(values, name),
      ].filter(({ guess }) => !guess),
    ),
  );
  return [...behind, ...called].filter(({ core }) => core.kind === "function");
}

const leadsToHolder =
  /^((ObjectLiteral|As|Satisfies|Parenthesized|Call)Expression|VariableStatement|VariableDeclarationList|ModuleBlock)$/;

/** A `@confirm` on a class, an interface, a namespace or an object is for all of its functions. */
export function isInConfirmed(tracer: Tracer, declaration: Node): boolean {
  const { checker, sources } = tracer;
  let holder: Node | undefined = declaration.parent;
  while (holder && leadsToHolder.test(checker.kind(holder))) holder = holder.parent;
  // A function's own tag says nothing of the tools that it makes, nor a file's first comment of the rest.
  if (!holder || isFunction(checker, holder) || /^(SourceFile|Block)$/.test(checker.kind(holder))) return false;
  if (holder.initializer === declaration) return isInConfirmed(tracer, holder);
  return sources.of(holder)?.doc.confirm === true;
}

export function guardedName({ checker }: Tracer, node: Node): string {
  const name = nameOf(checker, node) ?? (isFunction(checker, node) ? nameOf(checker, node.parent) : undefined);
  return name === undefined ? "a function" : `"${name}"`;
}
