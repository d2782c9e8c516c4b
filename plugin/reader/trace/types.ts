import type { Kind, Node } from "../../compilers/syntax.js";
import { commentsAfter } from "../comments/find.js";
import { literalOf } from "../nodes.js";
import { traceConditional } from "./conditional.js";
import { spreadElements } from "./elements.js";
import { arrayOf, objectOf } from "./forms.js";
import { intersect } from "./intersect.js";
import { indexInto, keysOf } from "./keys.js";
import { traceMapped } from "./mapped.js";
import { traceReference, traceThis, valueNamed, withTypeArguments } from "./references.js";
import {
  emptyScope,
  literalShape,
  type PlainFamily,
  plain,
  type Scope,
  shapeOf,
  type Trace,
  type TracedElement,
  unique,
  withSources,
} from "./shape.js";
import { traceTemplate } from "./strings.js";
import type { Tracer } from "./tracer.js";

const keywords: Partial<Record<Kind, PlainFamily>> = {
  StringKeyword: "string",
  NumberKeyword: "number",
  BigIntKeyword: "bigint",
  BooleanKeyword: "boolean",
  NullKeyword: "null",
  UndefinedKeyword: "undefined",
  VoidKeyword: "undefined",
  SymbolKeyword: "symbol",
  AnyKeyword: "any",
  UnknownKeyword: "any",
};

function traceUnion(tracer: Tracer, node: Node, scope: Scope): Trace {
  const { text } = node.getSourceFile();
  let previousEnd = node.pos;
  return [...node.types].flatMap((member) => {
    // A member's comment usually stands before its bar.
    const from = previousEnd < member.pos && commentsAfter(text, previousEnd).length > 0 ? previousEnd : undefined;
    previousEnd = member.end;
    return withSources(tracer.type(member, scope), [tracer.sources.of(member, from)]);
  });
}

function traceTuple(tracer: Tracer, node: Node, scope: Scope): Trace {
  const elements = [...node.elements].flatMap((element): readonly TracedElement[] => {
    const isRest = tracer.checker.kind(element) === "RestType" || element.dotDotDotToken !== undefined;
    return isRest
      ? spreadElements(tracer, tracer.type(element, scope))
      : [{ value: tracer.lazy(element, scope), rest: false }];
  });
  return [shapeOf(`tuple${tracer.id(node)}:${scope.id}`, { kind: "tuple", elements })];
}

function traceBare(tracer: Tracer, node: Node, scope: Scope): Trace {
  const { checker } = tracer;
  const kind = checker.kind(node);
  switch (kind) {
    case "TypeReference":
    case "ExpressionWithTypeArguments":
    case "ImportType":
      return traceReference(tracer, node, scope);
    case "LiteralType": {
      const value = literalOf(checker, node.literal);
      return [value === null || value === undefined ? plain("null") : literalShape(value)];
    }
    case "ThisType":
      return traceThis(tracer, node, scope);
    case "NeverKeyword":
      return [];
    case "ObjectKeyword":
      return [shapeOf("object", { kind: "builtin", name: "object", args: [] })];
    case "ArrayType":
      return [arrayOf(tracer.lazy(node.elementType, scope))];
    case "JSDocVariadicType":
      return [arrayOf(tracer.lazy(node.type, scope))];
    case "TupleType":
      return traceTuple(tracer, node, scope);
    case "UnionType":
      return traceUnion(tracer, node, scope);
    case "IntersectionType":
      return [...node.types].map((part) => tracer.type(part, scope)).reduce((a, b) => intersect(tracer, a, b));
    case "ParenthesizedType":
    case "NamedTupleMember":
    case "OptionalType":
    case "RestType":
    case "JSDocOptionalType":
    case "JSDocNonNullableType":
      return tracer.type(node.type, scope);
    case "JSDocNullableType":
      return [...tracer.type(node.type, scope), plain("null")];
    case "TypeOperator": {
      const operator = checker.kind({ kind: node.operator });
      if (operator === "KeyOfKeyword") return keysOf(tracer, tracer.type(node.type, scope));
      return tracer.type(node.type, scope);
    }
    case "TypeLiteral":
      return [objectOf(tracer, [node], scope)];
    case "FunctionType":
      return [tracer.written("function", node, scope)];
    case "MappedType":
      return traceMapped(tracer, node, scope);
    case "IndexedAccessType":
      return indexInto(tracer, tracer.type(node.objectType, scope), tracer.type(node.indexType, scope), {
        node,
        scope,
      });
    case "ConditionalType":
      return traceConditional(tracer, node, scope);
    case "InferType":
      return scope.bound.get(node.typeParameter.name?.text ?? "")?.get() ?? tracer.lost(node, scope);
    case "TemplateLiteralType":
      return traceTemplate(tracer, node, scope);
    case "TypeQuery":
      return withTypeArguments(tracer, valueNamed(tracer, node.exprName, scope), node, scope);
    default: {
      const family = keywords[kind];
      return family ? tracer.shared(family, () => [plain(family)]) : tracer.lost(node, scope);
    }
  }
}

export function traceType(tracer: Tracer, node: Node, scope: Scope): Trace {
  const trace = unique(traceBare(tracer, node, scope));
  const only = trace.length === 1 && scope === emptyScope ? trace[0] : undefined;
  if (only && !only.guess) only.core.origin ??= node;
  // A comment where its parent starts is the parent's, and a union sees to its own members.
  const ownsComment = node.parent.pos !== node.pos && tracer.checker.kind(node.parent) !== "UnionType";
  return ownsComment && tracer.checker.kind(node) !== "UnionType"
    ? withSources(trace, [tracer.sources.of(node)])
    : trace;
}
