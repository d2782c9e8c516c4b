import { cached } from "../../../src/core/cached.js";
import type { Checker } from "../../compilers/checker.js";
import type { Node, SourceFile } from "../../compilers/syntax.js";
import { lastName, literalOf, nameOf, walk, withoutCasts } from "../nodes.js";
import { elementAt, spreadElements } from "./elements.js";
import { propertyOf } from "./members.js";
import { gather, type Scope, type Trace } from "./shape.js";
import type { Tracer } from "./tracer.js";

export interface Assignment {
  /** A variable's name, or the object whose member is set. */
  target: Node;
  /** `member` is the one that is asked about. */
  value(tracer: Tracer, scope: Scope, member: string): Trace;
}

/** Under `name` for a variable, `.name` for a member, and `name.` for any member of the object of that name. */
type Assignments = Map<string, Assignment[]>;

const holdsNoFunction = /Literal$|^(True|False|Null)Keyword$|^(Template|PrefixUnary)Expression$/;

export function spelling(checker: Checker, reference: Node): string {
  const name = lastName(checker, withoutCasts(checker, reference));
  return checker.kind(name) === "ThisKeyword" ? "this" : checker.kind(name) === "Identifier" ? name.text : "";
}

/** The elements of an array literal that spreads nothing. */
function fixedElements(checker: Checker, written: Node): Node[] | undefined {
  const node = withoutCasts(checker, written);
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
    const node = withoutCasts(checker, written);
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
export const assignmentsBy = cached((checker: Checker) => cached((file: SourceFile) => findAssignments(checker, file)));
