import type { Node } from "../../compilers/syntax.js";
import { hasModifier, isFunction, nameOf, parametersOf, walk } from "../nodes.js";
import { withAssigned, withReassigned } from "./assignments.js";
import { elementAt, spreadElements } from "./elements.js";
import { builtinOf, tupleOf } from "./forms.js";
import { parameterElements } from "./infer.js";
import { callablesOf, propertyOf } from "./members.js";
import { instantiate, valueNamed } from "./references.js";
import { gather, type Scope, type Trace, withSources } from "./shape.js";
import type { Tracer } from "./tracer.js";

/** The written type that an expression is expected to have. */
function expectedAt(tracer: Tracer, node: Node, scope: Scope): Trace {
  const { checker } = tracer;
  const { parent } = node;
  switch (checker.kind(parent)) {
    case "ParenthesizedExpression":
      return expectedAt(tracer, parent, scope);
    case "AsExpression":
    case "SatisfiesExpression":
    case "VariableDeclaration":
    case "PropertyDeclaration": {
      const annotation = checker.annotation(parent);
      return annotation ? tracer.type(annotation, scope) : [];
    }
    case "PropertyAssignment":
      return expectedAt(tracer, parent, scope);
    case "ObjectLiteralExpression":
      return propertyOf(tracer, expectedAt(tracer, parent, scope), nameOf(checker, node) ?? "");
    case "CallExpression":
      return tracer.expression(parent.expression, scope).flatMap(({ core }) => {
        if (core.kind !== "function") return tracer.lost(parent, scope);
        // What is inferred here would come from the very argument that we are asking about.
        const inner = instantiate(tracer, core.node, core.scope, (index) => {
          const written = parent.typeArguments?.[index];
          return written ? tracer.argument(written, scope) : tracer.known(tracer.lost(parent, scope));
        });
        const position = [...(parent.arguments ?? [])].indexOf(node);
        return elementAt(parameterElements(tracer, { node: core.node, scope: inner }), position) ?? [];
      });
    default:
      return tracer.lost(parent, scope);
  }
}

/** A parameter with no written type takes one from where its function stands. */
function contextualParameter(tracer: Tracer, parameter: Node, scope: Scope): Trace {
  const owner = parameter.parent;
  const kind = tracer.checker.kind(owner);
  const isExpression = kind === "ArrowFunction" || kind === "FunctionExpression";
  if (!isExpression && tracer.checker.kind(owner.parent) !== "ObjectLiteralExpression") return [];
  const position = parametersOf(tracer.checker, owner).indexOf(parameter);
  return expectedAt(tracer, owner, scope).flatMap((shape) => {
    const [expected] = callablesOf(tracer, [shape]);
    if (!expected) return shape.core.kind === "lost" ? [shape] : [];
    const elements = parameterElements(tracer, expected);
    return parameter.dotDotDotToken ? [tupleOf(elements.slice(position))] : (elementAt(elements, position) ?? []);
  });
}

function traceBinding(tracer: Tracer, node: Node, scope: Scope): Trace {
  const pattern = node.parent;
  const whole = tracer.declaration(pattern.parent, scope);
  if (node.dotDotDotToken) return whole;
  if (tracer.checker.kind(pattern) === "ObjectBindingPattern") {
    const name = (node.propertyName ?? node.name)?.text ?? "";
    const { initializer } = pattern.parent;
    const trace = propertyOf(tracer, whole, name);
    return initializer ? withAssigned(tracer, trace, initializer, name, scope) : trace;
  }
  return elementAt(spreadElements(tracer, whole), [...pattern.elements].indexOf(node)) ?? [];
}

function traceValue(tracer: Tracer, node: Node, scope: Scope): Trace {
  const { checker } = tracer;
  if (isFunction(checker, node)) return [tracer.written("function", node, scope)];
  switch (checker.kind(node)) {
    case "ShorthandPropertyAssignment":
      return valueNamed(tracer, node, scope);
    case "ExportAssignment":
      return tracer.expression(node.expression, scope);
    case "BindingElement":
      return traceBinding(tracer, node, scope);
    // JavaScript declares by assignment, as in `exports.add = ...`. The compilers point at the whole or at its left side.
    case "BinaryExpression":
      return tracer.expression(node.right, scope);
    case "PropertyAccessExpression":
      return node.parent.left === node ? tracer.expression(node.parent.right, scope) : [];
    case "GetAccessor":
      return tracer.result(node, scope);
    case "VariableDeclaration":
    case "Parameter":
    case "PropertySignature":
    case "PropertyDeclaration":
    case "PropertyAssignment": {
      const annotation = tracer.followsValues && node.initializer ? undefined : checker.annotation(node);
      if (annotation) return tracer.type(annotation, scope);
      if (checker.kind(node.parent.parent ?? node) === "ForOfStatement")
        return tracer.lost(node.parent.parent.expression, scope);
      const contextual = checker.kind(node) === "Parameter" ? contextualParameter(tracer, node, scope) : [];
      const isKnown = contextual.some(({ core }) => core.kind !== "lost");
      return node.initializer && !isKnown ? tracer.expression(node.initializer, scope) : contextual;
    }
    default:
      return [];
  }
}

export function traceDeclaration(tracer: Tracer, node: Node, scope: Scope): Trace {
  const trace = withReassigned(tracer, traceValue(tracer, node, scope), node, scope);
  return trace.length > 0 ? withSources(trace, [tracer.sources.of(node)]) : trace;
}

/** What a function returns, as written or else as its `return` statements say. */
export function traceResult(tracer: Tracer, node: Node, scope: Scope): Trace {
  const { checker } = tracer;
  const { body } = node;
  const annotation = tracer.followsValues && body ? undefined : checker.annotation(node);
  if (annotation) return tracer.type(annotation, scope);
  if (!body) return [];
  const returned = checker.kind(body) === "Block" ? [] : [body];
  if (returned.length === 0) {
    walk(body, (child) => {
      if (checker.kind(child) === "ReturnStatement" && child.expression) returned.push(child.expression);
      return !isFunction(checker, child);
    });
  }
  const trace = gather(returned, (expression) => tracer.expression(expression, scope));
  return hasModifier(checker, node, "AsyncKeyword") ? [builtinOf("Promise", [tracer.known(trace)])] : trace;
}
