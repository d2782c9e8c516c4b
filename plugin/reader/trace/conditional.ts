import type { Node } from "../../compilers/syntax.js";
import { walk } from "../nodes.js";
import { type Inferences, infer, inferFromText } from "./infer.js";
import { extendsAny } from "./relate.js";
import {
  asGuess,
  familyOf,
  type Lazy,
  plain,
  primary,
  type Scope,
  type Shape,
  type Trace,
  withSources,
} from "./shape.js";
import type { Tracer } from "./tracer.js";

function inferredNames(tracer: Tracer, pattern: Node): string[] {
  const names: string[] = [];
  const note = (node: Node): undefined => {
    if (tracer.checker.kind(node) === "InferType") names.push(node.typeParameter.name?.text ?? "");
  };
  note(pattern);
  walk(pattern, note);
  return names;
}

/** Takes the branch that `checked` selects, or both as guesses. */
function choose(tracer: Tracer, node: Node, scope: Scope, checked: Trace, names: readonly string[]): Trace {
  const having = (value: (name: string) => Trace): Scope =>
    tracer.bind(
      scope,
      names.map((name) => [name, tracer.known(value(name))] as const),
    );
  const pattern = tracer.type(
    node.extendsType,
    having(() => [plain("any")]),
  );
  // A trace does not hold the `undefined` of an optional property, so its absence proves nothing.
  const asksOptional = tracer.checker.kind(node.checkType) === "UndefinedKeyword";
  const verdicts = checked.map((shape) => {
    const verdict = extendsAny(tracer, shape, pattern);
    return asksOptional ? verdict || undefined : verdict;
  });
  if (verdicts.includes(false)) return tracer.type(node.falseType, scope);

  const inferences: Inferences = new Map(names.map((name) => [name, undefined]));
  if (tracer.checker.kind(node.extendsType) === "TemplateLiteralType")
    inferFromText(tracer, { node: node.extendsType, scope }, checked, inferences);
  else if (names.length > 0) infer(tracer, node.extendsType, checked, inferences);
  const whenTrue = tracer.type(
    node.trueType,
    having((name) => inferences.get(name) ?? tracer.lost(node.checkType, scope)),
  );
  return verdicts.includes(undefined) ? asGuess([...whenTrue, ...tracer.type(node.falseType, scope)]) : whenTrue;
}

/** When `T[]` turns into `DeepPartial<T>[]`, the array's own tags still hold. */
function keepContainerTags(tracer: Tracer, result: Trace, from: Shape): Trace {
  const sources = from.sources.map((source) => tracer.sources.unnamed(source));
  return result.flatMap((shape) =>
    shape.core !== from.core && primary(shape).core.kind !== "plain" && familyOf(shape) === familyOf(from)
      ? withSources([shape], sources)
      : [shape],
  );
}

export function traceConditional(tracer: Tracer, node: Node, scope: Scope): Trace {
  const names = inferredNames(tracer, node.extendsType);
  const parameter = node.checkType.typeName?.text ?? "";
  const distributed: Lazy | undefined = scope.bound.get(parameter);
  if (!distributed) return choose(tracer, node, scope, tracer.type(node.checkType, scope), names);

  return distributed.get().flatMap((shape) => {
    const result = choose(tracer, node, tracer.bind(scope, [[parameter, tracer.known([shape])]]), [shape], names);
    return asGuess(keepContainerTags(tracer, result, shape), shape.guess);
  });
}
