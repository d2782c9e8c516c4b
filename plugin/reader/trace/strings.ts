import type { Node } from "../../compilers/syntax.js";
import { viewsOf } from "../type-view.js";
import {
  emptyScope,
  type Lazy,
  literalIn,
  literalShape,
  type PlainFamily,
  plain,
  primary,
  type Scope,
  shapeOf,
  type Trace,
  type Written,
} from "./shape.js";
import type { Tracer } from "./tracer.js";

const mostSpellings = 1000;

const caseChanges = new Map<string, (text: string) => string>([
  ["Uppercase", (text) => text.toUpperCase()],
  ["Lowercase", (text) => text.toLowerCase()],
  ["Capitalize", (text) => text.charAt(0).toUpperCase() + text.slice(1)],
  ["Uncapitalize", (text) => text.charAt(0).toLowerCase() + text.slice(1)],
]);

/** Undefined unless `name` is `Uppercase` or one of its kin. */
export function changeCase(name: string, operand: Lazy): Trace | undefined {
  const change = caseChanges.get(name);
  if (!change) return undefined;
  return operand.get().map((shape) => {
    const { core } = primary(shape);
    return core.kind === "plain" && typeof core.value === "string" ? literalShape(change(core.value)) : shape;
  });
}

/** The members of an enum, as the checker knows them. */
export function checkedShapes(tracer: Tracer, node: Node): Trace {
  return viewsOf(tracer.checker, tracer.checker.typeAt(node)).map((view) =>
    view.kind === "literal"
      ? shapeOf(`enum${view.type.id}`, {
          kind: "plain",
          family: typeof view.value as PlainFamily,
          value: view.value,
          type: view.type,
        })
      : plain("number"),
  );
}

/** Spells a template out where every hole is a literal, as it is in renamed keys. */
export function traceTemplate(tracer: Tracer, node: Node, scope: Scope): Trace {
  let spellings: string[] | undefined = [node.head.text];
  for (const span of node.templateSpans) {
    const values = tracer.type(span.type, scope).map(literalIn);
    spellings =
      spellings && !values.includes(undefined) && spellings.length * values.length <= mostSpellings
        ? spellings.flatMap((start) => values.map((value) => `${start}${value}${span.literal.text}`))
        : undefined;
  }
  if (spellings) return spellings.map(literalShape);
  const type = scope === emptyScope ? tracer.checker.typeAt(node) : undefined;
  return [
    shapeOf(`template${tracer.id(node)}:${scope.id}`, {
      kind: "plain",
      family: "string",
      type,
      template: { node, scope },
    }),
  ];
}

/** A template's holes and the texts around them. A hole that is one literal counts as text, as it does to the checker. */
export function foldTemplate(tracer: Tracer, { node, scope }: Written): { texts: string[]; holes: Node[] } {
  const texts = [node.head.text];
  const holes: Node[] = [];
  for (const { type, literal } of node.templateSpans) {
    const [only, other] = tracer.checker.kind(type) === "InferType" ? [] : tracer.type(type, scope);
    const value = only && !other && !only.guess ? literalIn(only) : undefined;
    if (value === undefined) holes.push(type);
    texts.push(value === undefined ? literal.text : `${texts.pop()}${value}${literal.text}`);
  }
  return { texts, holes };
}

/**
 * What each hole of a template takes from a text, by the checker's rule: the least that reaches the next fixed part.
 * False if the text does not fit, and undefined if that depends on a hole that takes less than any string.
 */
export function matchTemplate(tracer: Tracer, template: Written, text: string): Map<Node, string> | false | undefined {
  const { checker } = tracer;
  const { texts, holes } = foldTemplate(tracer, template);
  const [head = "", ...after] = texts;
  const tail = after.at(-1) ?? "";
  if (!text.startsWith(head) || !text.slice(head.length).endsWith(tail)) return false;
  const takesAny = (hole: Node): boolean =>
    checker.kind(hole) === "InferType" ? !hole.typeParameter.constraint : checker.kind(hole) === "StringKeyword";
  if (holes.length === 0 || !holes.every(takesAny)) return undefined;
  let rest = text.slice(head.length, text.length - tail.length);
  const taken = new Map<Node, string>();
  for (const [index, hole] of holes.entries()) {
    const next = after[index] ?? "";
    // With nothing between two holes, the first takes one character.
    const end = index === holes.length - 1 ? rest.length : next ? rest.indexOf(next) : rest ? 1 : -1;
    if (end < 0) return false;
    taken.set(hole, rest.slice(0, end));
    rest = rest.slice(end + next.length);
  }
  return taken;
}
