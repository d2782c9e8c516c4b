import type { Node } from "../../compilers/syntax.js";
import { contentOf } from "./elements.js";
import { basesOf, deepestHeritage } from "./heritage.js";
import { mappedValue, renamed, sourceKeys } from "./mapped-members.js";
import { lookUp } from "./members.js";
import {
  asGuess,
  familyOf,
  literalIn,
  literalShape,
  partsOf,
  plain,
  type Shape,
  type Trace,
  unique,
  type Written,
  withSources,
} from "./shape.js";
import type { Tracer } from "./tracer.js";

/** The keys and values of the index signatures of an object, or of what stands for them in a mapped type. */
export function indexesOf(tracer: Tracer, shape: Shape, depth = 0): { key: Trace; value: Trace }[] {
  const { checker } = tracer;
  return partsOf(shape).flatMap((part) => {
    const { core } = part;
    if (core.kind === "lost") return [{ key: [], value: [{ ...part, sources: [] }] }];
    if (core.kind === "builtin" && core.name === "Record")
      return [{ key: contentOf(tracer, part), value: contentOf(tracer, part, 1) }];
    if (core.kind === "mapped") {
      return sourceKeys(tracer, core)
        .filter((key) => literalIn(key) === undefined)
        .map((key) => ({ key: renamed(tracer, core, key), value: mappedValue(tracer, core, key) }));
    }
    if (core.kind !== "object" || depth > deepestHeritage) return [];
    const own = core.declarations
      .flatMap((declaration) => [...checker.members(declaration)])
      .filter((member) => checker.kind(member) === "IndexSignature")
      .map((member) => ({
        key: tracer.declaration(member.parameters[0] as Node, core.scope),
        value: withSources(tracer.type(member.type, core.scope), [tracer.sources.of(member)]),
      }));
    return own.length > 0
      ? own
      : basesOf(tracer, core)
          .flat()
          .flatMap((base) => indexesOf(tracer, base, depth + 1));
  });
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

/** `T[K]` */
export function indexInto(tracer: Tracer, objects: Trace, keys: Trace, { node, scope }: Written): Trace {
  return objects.flatMap((object) =>
    keys.flatMap((key) => {
      if (key.core.kind === "lost") return tracer.lost(node, scope);
      const name = literalIn(key);
      const named = name === undefined ? undefined : lookUp(tracer, [object], String(name));
      const isNumber = familyOf(key) === "number" || /^\d+$/.test(String(name));
      const items = isNumber ? contentOf(tracer, object) : [];
      const found = named ?? (items.length > 0 ? items : indexesOf(tracer, object).flatMap(({ value }) => value));
      return asGuess(found, object.guess || key.guess);
    }),
  );
}
