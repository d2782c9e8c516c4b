import type { Node } from "../../compilers/syntax.js";
import { nameOf, parametersOf, resolveName } from "../nodes.js";
import { contentOf, spreadElements } from "./elements.js";
import { tupleOf } from "./forms.js";
import { indexesOf } from "./keys.js";
import { callablesOf, lookUp } from "./members.js";
import {
  asGuess,
  familyOf,
  literalIn,
  literalShape,
  partsOf,
  type Shape,
  type Trace,
  type TracedElement,
  type Written,
} from "./shape.js";
import { matchTemplate } from "./strings.js";
import type { Tracer } from "./tracer.js";

/** What each type parameter was found to stand for. Only the names already in the map are inferred. */
export type Inferences = Map<string, Trace | undefined>;

const deepestAlias = 5;

/** A function's parameters as the elements of a tuple. */
export function parameterElements(tracer: Tracer, { node, scope }: Written): TracedElement[] {
  return parametersOf(tracer.checker, node).flatMap((parameter) => {
    const trace = tracer.declaration(parameter, scope);
    return parameter.dotDotDotToken ? spreadElements(tracer, trace) : [{ value: tracer.known(trace), rest: false }];
  });
}

/** Matches parameters or tuple members against elements, giving a rest whatever the others leave. */
export function inferElements(
  tracer: Tracer,
  patterns: readonly Node[],
  elements: readonly TracedElement[],
  inferences: Inferences,
  depth = 0,
): void {
  const { checker } = tracer;
  let shift = 0;
  for (const [index, pattern] of patterns.entries()) {
    const type = checker.kind(pattern) === "Parameter" ? checker.annotation(pattern) : pattern;
    const isRest = pattern.dotDotDotToken !== undefined || checker.kind(pattern) === "RestType";
    if (isRest) shift = elements.length - patterns.length;
    const found = isRest ? [tupleOf(elements.slice(index, index + shift + 1))] : elements[index + shift]?.value.get();
    if (type && found) infer(tracer, type, found, inferences, depth);
  }
}

function inferFromReference(tracer: Tracer, pattern: Node, trace: Trace, inferences: Inferences, depth: number): void {
  const { checker } = tracer;
  const name = pattern.typeName as Node;
  if (inferences.has(name.text)) {
    inferences.set(name.text, [...(inferences.get(name.text) ?? []), ...trace]);
    return;
  }
  const args = [...(pattern.typeArguments ?? [])];
  const symbol = args.length > 0 ? resolveName(checker, name) : undefined;
  if (!symbol) return;
  const [declaration] = checker.declarations(symbol).filter((each) => checker.typeParameters(each).length > 0);
  const parameters = declaration ? [...checker.typeParameters(declaration)].map((each) => each.name?.text ?? "") : [];
  const body =
    declaration && checker.kind(declaration) === "TypeAliasDeclaration" ? checker.annotation(declaration) : undefined;
  const inner: Inferences = new Map(parameters.map((parameter) => [parameter, undefined]));
  if (body && depth < deepestAlias) infer(tracer, body, trace, inner, depth + 1);

  const argumentOf = (shape: Shape, index: number): Trace => {
    const { core } = shape;
    if (core.kind !== "object") return contentOf(tracer, shape, index);
    return core.declarations.includes(declaration as Node)
      ? (core.scope.bound.get(parameters[index] ?? "")?.get() ?? [])
      : [];
  };
  for (const [index, argument] of args.entries()) {
    const found = body
      ? (inner.get(parameters[index] ?? "") ?? [])
      : trace.flatMap(partsOf).flatMap((shape) => argumentOf(shape, index));
    if (found.length > 0) infer(tracer, argument, found, inferences, depth);
  }
}

/** Finds what the type parameters in a written pattern stand for, by laying it over a trace. */
export function infer(tracer: Tracer, pattern: Node, trace: Trace, inferences: Inferences, depth = 0): void {
  const { checker } = tracer;
  const into = (inner: Node | undefined, found: Trace | undefined): void => {
    if (inner && found?.length) infer(tracer, inner, found, inferences, depth);
  };
  switch (checker.kind(pattern)) {
    case "InferType":
      inferences.set(pattern.typeParameter.name?.text ?? "", trace);
      return;
    case "TypeReference":
      inferFromReference(tracer, pattern, trace, inferences, depth);
      return;
    case "ParenthesizedType":
    case "TypeOperator":
    case "NamedTupleMember":
    case "OptionalType":
    case "RestType":
      into(pattern.type, trace);
      return;
    case "UnionType":
    case "IntersectionType":
      for (const member of pattern.types) into(member, trace);
      return;
    case "ArrayType":
      into(
        pattern.elementType,
        trace.filter((shape) => familyOf(shape) === "array").flatMap((shape) => contentOf(tracer, shape)),
      );
      return;
    case "TupleType":
      for (const shape of trace)
        inferElements(tracer, [...pattern.elements], spreadElements(tracer, [shape]), inferences, depth);
      return;
    case "MappedType":
      into(
        pattern.type,
        trace.flatMap((shape) => indexesOf(tracer, shape).flatMap(({ value }) => value)),
      );
      return;
    case "TypeLiteral":
      for (const member of checker.members(pattern))
        into(checker.annotation(member), lookUp(tracer, trace, nameOf(checker, member) ?? ""));
      return;
    case "FunctionType":
      for (const found of callablesOf(tracer, trace).slice(-1)) {
        inferElements(tracer, parametersOf(checker, pattern), parameterElements(tracer, found), inferences, depth);
        into(pattern.type, tracer.result(found.node, found.scope));
      }
      return;
    default:
  }
}

/** Finds what the `infer` holes of a template stand for, where it is laid over literals. */
export function inferFromText(tracer: Tracer, template: Written, trace: Trace, inferences: Inferences): void {
  const [only, other] = trace;
  const text = only && !other ? literalIn(only) : undefined;
  for (const [hole, taken] of (typeof text === "string" && matchTemplate(tracer, template, text)) || [])
    infer(tracer, hole, asGuess([literalShape(taken)], only?.guess), inferences);
}
