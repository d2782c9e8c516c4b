import type { Node } from "../../compilers/syntax.js";
import { literalOf, parametersOf, resolveName } from "../nodes.js";
import { builtinName } from "../type-view.js";
import { withAssigned } from "./assignments.js";
import { contentOf, spreadElements } from "./elements.js";
import { arrayOf, builtinOf, objectOf } from "./forms.js";
import { type Inferences, inferElements } from "./infer.js";
import { indexInto } from "./keys.js";
import { callablesOf } from "./members.js";
import { awaited, instantiate, scopeAround, traceThis, valueNamed, withTypeArguments } from "./references.js";
import {
  asGuess,
  gather,
  literalShape,
  type PlainFamily,
  plain,
  type Scope,
  type Trace,
  type TracedElement,
} from "./shape.js";
import type { Tracer } from "./tracer.js";

/** What an operator makes is a new value, whatever its operands were tagged with. */
const computed = (): Trace => [plain("number"), plain("string"), plain("bigint")];

function argumentElements(tracer: Tracer, call: Node, scope: Scope): TracedElement[] {
  return [...(call.arguments ?? [])].flatMap((argument) =>
    tracer.checker.kind(argument) === "SpreadElement"
      ? spreadElements(tracer, tracer.expression(argument.expression, scope))
      : [{ value: tracer.known(tracer.expression(argument, scope)), rest: false }],
  );
}

/** The type arguments of a call: those written, or else those that its arguments imply. */
function callScope(
  tracer: Tracer,
  call: Node,
  scope: Scope,
  generic: Node,
  outer: Scope,
  takesArguments: Node | undefined,
): Scope {
  const { checker } = tracer;
  const written = [...(call.typeArguments ?? [])].map((argument) => tracer.argument(argument, scope));
  if (written.length > 0) return instantiate(tracer, generic, outer, (index) => written[index]);
  const inferences: Inferences = new Map(
    [...checker.typeParameters(generic)].map(({ name }) => [name?.text ?? "", undefined]),
  );
  if (takesArguments && inferences.size > 0) {
    inferElements(tracer, parametersOf(checker, takesArguments), argumentElements(tracer, call, scope), inferences);
  }
  return instantiate(tracer, generic, outer, (index, name) => {
    const inferred = inferences.get(name);
    const hasDefault = checker.defaultType(checker.typeParameters(generic)[index] as Node) !== undefined;
    return inferred || !hasDefault ? tracer.known(inferred ?? tracer.lost(call, scope)) : undefined;
  });
}

function traceCall(tracer: Tracer, call: Node, scope: Scope): Trace {
  const callee = call.expression;
  if (tracer.checker.kind(callee) === "PropertyAccessExpression") {
    if (callee.name?.text === "bind") return tracer.expression(callee.expression, scope);
    const [frozen] = callee.name?.text === "freeze" ? (call.arguments ?? []) : [];
    if (frozen) return tracer.expression(frozen, scope);
  }
  const functions = callablesOf(tracer, tracer.expression(callee, scope));
  const results = functions.flatMap((found) =>
    tracer.result(found.node, callScope(tracer, call, scope, found.node, found.scope, found.node)),
  );
  const trace = functions.length > 0 ? asGuess(results, functions.length > 1) : tracer.lost(call, scope);
  if (!tracer.followsValues) return trace;
  // Whatever a call was given may be behind its result.
  return [...trace, ...asGuess(argumentElements(tracer, call, scope).flatMap(({ value }) => value.get()))];
}

function traceNew(tracer: Tracer, node: Node, scope: Scope): Trace {
  const { checker } = tracer;
  const symbol = resolveName(checker, node.expression);
  const builtin = symbol && builtinName(checker, symbol);
  if (builtin && node.typeArguments)
    return [
      builtinOf(
        builtin,
        [...node.typeArguments].map((each) => tracer.argument(each, scope)),
      ),
    ];
  const [declaration] =
    symbol && !builtin ? checker.declarations(symbol).filter((each) => checker.kind(each) === "ClassDeclaration") : [];
  if (!declaration) return tracer.lost(node, scope);
  const constructs = [...checker.members(declaration)].find((member) => checker.kind(member) === "Constructor");
  return [
    objectOf(
      tracer,
      [declaration],
      callScope(tracer, node, scope, declaration, scopeAround(tracer, declaration, scope), constructs),
    ),
  ];
}

/** The trace of an expression's inferred type. */
export function traceExpression(tracer: Tracer, node: Node, scope: Scope): Trace {
  const { checker } = tracer;
  const of = (inner: Node): Trace => tracer.expression(inner, scope);
  switch (checker.kind(node)) {
    case "Identifier":
      return node.text === "undefined" ? [plain("undefined")] : valueNamed(tracer, node, scope);
    case "QualifiedName":
      return valueNamed(tracer, node, scope);
    case "PropertyAccessExpression":
      return withAssigned(tracer, valueNamed(tracer, node, scope), node.expression, node.name?.text ?? "", scope);
    case "ElementAccessExpression": {
      const key = literalOf(checker, node.argumentExpression) ?? undefined;
      const trace = indexInto(
        tracer,
        of(node.expression),
        key === undefined ? of(node.argumentExpression) : [literalShape(key)],
        { node, scope },
      );
      return withAssigned(tracer, trace, node.expression, String(key), scope);
    }
    case "AsExpression":
    case "TypeAssertionExpression":
      return tracer.followsValues || node.type.typeName?.text === "const"
        ? of(node.expression)
        : tracer.type(node.type, scope);
    case "ParenthesizedExpression": {
      // JavaScript casts with `/** @type {T} */ (value)`.
      const cast = tracer.followsValues ? undefined : checker.annotation(node);
      return cast ? tracer.type(cast, scope) : of(node.expression);
    }
    case "SatisfiesExpression":
    case "NonNullExpression":
      return of(node.expression);
    case "AwaitExpression":
      return awaited(of(node.expression));
    case "ConditionalExpression":
      return gather([node.whenTrue, node.whenFalse], of);
    case "BinaryExpression": {
      const operator = checker.kind(node.operatorToken);
      if (operator === "CommaToken" || operator === "EqualsToken") return of(node.right);
      const isChoice =
        operator === "QuestionQuestionToken" || operator === "BarBarToken" || operator === "AmpersandAmpersandToken";
      return isChoice ? gather([node.left, node.right], of) : computed();
    }
    case "TemplateExpression":
      return [plain("string")];
    case "ArrowFunction":
    case "FunctionExpression":
      return tracer.declaration(node, scope);
    case "ExpressionWithTypeArguments":
      return withTypeArguments(tracer, of(node.expression), node, scope);
    case "ObjectLiteralExpression":
      return [objectOf(tracer, [node], scope)];
    case "ArrayLiteralExpression":
      return [arrayOf(tracer.known(gather([...node.elements], of)))];
    case "SpreadElement":
      return of(node.expression).flatMap((shape) => contentOf(tracer, shape));
    case "CallExpression":
      return traceCall(tracer, node, scope);
    case "NewExpression":
      return traceNew(tracer, node, scope);
    case "ThisKeyword":
      return traceThis(tracer, node, scope);
    default: {
      const literal = literalOf(checker, node);
      if (literal === undefined) return checker.kind(node) === "PrefixUnaryExpression" ? computed() : [];
      if (literal === null) return [];
      return [plain(typeof literal as PlainFamily)];
    }
  }
}
