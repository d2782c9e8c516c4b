import type { Node } from "../../compilers/syntax.js";
import { contentOf } from "./elements.js";
import { basesOf, deepestHeritage } from "./heritage.js";
import { intersectAll } from "./intersect.js";
import { mappedValue, renamed, sourceKeys } from "./mapped-members.js";
import { lookUp } from "./members.js";
import {
  asGuess,
  familyOf,
  gather,
  literalIn,
  literalShape,
  partsOf,
  plain,
  primary,
  type Shape,
  type Trace,
  unique,
  type Written,
  withSources,
} from "./shape.js";
import { matchTemplate } from "./strings.js";
import type { Tracer } from "./tracer.js";

/** An index signature, or what stands for one in a mapped type. A lost trail has no key. */
export interface TracedIndex {
  key: Trace;
  value: Trace;
}

/** The same for keys that are one type to the checker. */
function keyType({ key: [first] }: TracedIndex): unknown {
  const core = first?.core;
  return core?.kind === "plain" ? (core.type ?? core.id) : core?.id;
}

/** Where several types have an index signature for the same keys, all of them hold. */
function joinIndexes(tracer: Tracer, lists: readonly TracedIndex[][]): TracedIndex[] {
  if (lists.length < 2) return lists[0] ?? [];
  return [...new Set(lists.flat().map(keyType))].map((type) => {
    const alike = lists.map((list) => list.filter((index) => keyType(index) === type));
    const join = (side: keyof TracedIndex): Trace =>
      intersectAll(
        tracer,
        alike.map((list) => gather(list, (index) => index[side])),
      );
    return { key: join("key"), value: join("value") };
  });
}

function partIndexes(tracer: Tracer, part: Shape, depth: number): TracedIndex[] {
  const { checker } = tracer;
  const { core } = part;
  const forEachKey = (keys: Trace, value: Trace): TracedIndex[] => keys.map((key) => ({ key: [key], value }));
  if (core.kind === "lost") return [{ key: [], value: [{ ...part, sources: [] }] }];
  if (core.kind === "builtin" && core.name === "Record")
    return forEachKey(contentOf(tracer, part), contentOf(tracer, part, 1));
  if (core.kind === "mapped") {
    return sourceKeys(tracer, core)
      .filter((key) => literalIn(key) === undefined)
      .flatMap((key) => forEachKey(renamed(tracer, core, key), mappedValue(tracer, core, key)));
  }
  if (core.kind !== "object" || depth > deepestHeritage) return [];
  const own = core.declarations
    .flatMap((declaration) => [...checker.members(declaration)])
    .filter((member) => checker.kind(member) === "IndexSignature")
    .flatMap((member) =>
      forEachKey(
        tracer.declaration(member.parameters[0] as Node, core.scope),
        withSources(tracer.type(member.type, core.scope), [tracer.sources.of(member)]),
      ),
    );
  const inherited = joinIndexes(
    tracer,
    basesOf(tracer, core).map((base) => base.flatMap((shape) => indexesOf(tracer, shape, depth + 1))),
  );
  const isReplaced = (index: TracedIndex): boolean =>
    own.some((nearer) => index.key.length === 0 || keyType(nearer) === keyType(index));
  return [...own, ...inherited.filter((index) => !isReplaced(index))];
}

export function indexesOf(tracer: Tracer, shape: Shape, depth = 0): TracedIndex[] {
  return joinIndexes(
    tracer,
    partsOf(shape).map((part) => partIndexes(tracer, part, depth)),
  );
}

export function keysOf(tracer: Tracer, trace: Trace, depth = 0): Trace {
  return unique(
    trace.flatMap(partsOf).flatMap((shape): Trace => {
      const { core } = shape;
      if (core.kind === "lost") return [{ ...shape, sources: [] }];
      if (core.kind === "mapped") return sourceKeys(tracer, core).flatMap((key) => renamed(tracer, core, key));
      if (core.kind === "plain" && core.family === "any") return [plain("string"), plain("number"), plain("symbol")];
      if (core.kind !== "object" || depth > deepestHeritage)
        return familyOf(shape) === "array" ? [plain("number")] : [];
      const members = core.declarations.flatMap((declaration) => [...tracer.membersNamed(declaration).keys()]);
      return [
        ...members.map(literalShape),
        ...indexesOf(tracer, shape).flatMap(({ key }) => key),
        ...keysOf(tracer, basesOf(tracer, core).flat(), depth + 1),
      ];
    }),
  );
}

/** What the index signatures give for a key. To the checker, the one for all strings counts only where no other does. */
function valuesAt(tracer: Tracer, object: Shape, key: Shape): Trace {
  const name = literalIn(key);
  const applies = (index: TracedIndex): boolean | undefined => {
    const core = index.key[0] && primary(index.key[0]).core;
    if (core?.kind !== "plain") return undefined;
    if (keyType(index) === keyType({ key: [key], value: [] })) return true;
    if (core.family === "number") return familyOf(key) === "number" || String(Number(name)) === name;
    if (!core.template) return false;
    if (name === undefined) return key.core.id === "string" ? false : undefined;
    const match = matchTemplate(tracer, core.template, String(name));
    return match && true;
  };
  const indexes = indexesOf(tracer, object);
  const valuesOf = (kept: (index: TracedIndex) => boolean): Trace[] => indexes.filter(kept).map(({ value }) => value);
  const sure = valuesOf((index) => applies(index) === true);
  if (sure.length > 0) return intersectAll(tracer, sure);
  const left = valuesOf((index) => applies(index) === undefined || keyType(index) === "string");
  return left.length > 0 ? asGuess(left.flat(), left.length > 1) : valuesOf(() => true).flat();
}

/** `T[K]` */
export function indexInto(tracer: Tracer, objects: Trace, keys: Trace, { node, scope }: Written): Trace {
  return objects.flatMap((object) =>
    keys.flatMap((key) => {
      if (key.core.kind === "lost") return tracer.lost(node, scope);
      const name = literalIn(key);
      const named = name === undefined ? undefined : lookUp(tracer, [object], String(name));
      const isNumber = familyOf(key) === "number" || /^\d+$/.test(String(name));
      const items = isNumber ? contentOf(tracer, object) : [];
      const found = named ?? (items.length > 0 ? items : valuesAt(tracer, object, key));
      return asGuess(found, object.guess || key.guess);
    }),
  );
}

/** type-fest's `Get<T, Path>`, whose own definition is too long a program to follow. Undefined unless the path is plain. */
export function valueAtPath(tracer: Tracer, objects: Trace, [path, other]: Trace, at: Written): Trace | undefined {
  if (!path || other || path.guess) return undefined;
  const text = literalIn(path);
  const steps =
    path.core.kind === "tuple"
      ? path.core.elements.map(({ value }) => value.get())
      : typeof text === "string"
        ? text
            .split(/[.[\]]/)
            .filter(Boolean)
            .map((step) => [literalShape(step)])
        : undefined;
  return steps?.reduce((found, step) => indexInto(tracer, found, step, at), objects);
}
