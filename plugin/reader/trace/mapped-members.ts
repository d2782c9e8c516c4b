import type { Node } from "../../compilers/syntax.js";
import {
  asGuess,
  type Core,
  gather,
  groupBy,
  literalIn,
  literalShape,
  plain,
  type Scope,
  type Shape,
  type Trace,
} from "./shape.js";
import type { Tracer } from "./tracer.js";

type MappedCore = Extract<Core, { kind: "mapped" }>;

const keyScope = (tracer: Tracer, { node, scope }: MappedCore, key: Shape): Scope =>
  tracer.bind(scope, [[node.typeParameter.name?.text ?? "", tracer.known([key])]]);

export const sourceKeys = (tracer: Tracer, { node, scope }: MappedCore): Trace =>
  tracer.type(node.typeParameter.constraint as Node, scope);

/** The keys that a mapped type makes of one source key. */
export const renamed = (tracer: Tracer, core: MappedCore, key: Shape): Trace =>
  core.node.nameType && key.core.kind !== "lost" ? tracer.type(core.node.nameType, keyScope(tracer, core, key)) : [key];

export const mappedValue = (tracer: Tracer, core: MappedCore, key: Shape): Trace =>
  core.node.type ? tracer.type(core.node.type, keyScope(tracer, core, key)) : [plain("any")];

const keyIndexes = new WeakMap<MappedCore, Map<string | undefined, Shape[]>>();

/** The source keys behind each name. Those whose new name is lost stand under `undefined`. */
function keyIndex(tracer: Tracer, core: MappedCore): Map<string | undefined, Shape[]> {
  let index = keyIndexes.get(core);
  if (!index) {
    index = groupBy(sourceKeys(tracer, core), (key) =>
      renamed(tracer, core, key).flatMap((made) =>
        made.core.kind === "lost" ? [undefined] : (literalIn(made)?.toString() ?? []),
      ),
    );
    keyIndexes.set(core, index);
  }
  return index;
}

export function mappedProperty(tracer: Tracer, core: MappedCore, name: string): Trace | undefined {
  const index = keyIndex(tracer, core);
  const giving = index.get(name);
  if (giving) return gather(giving, (key) => asGuess(mappedValue(tracer, core, key), key.guess));
  if (!index.has(undefined)) return undefined;
  return core.node.nameType
    ? tracer.lost(core.node, core.scope)
    : asGuess(mappedValue(tracer, core, literalShape(name)));
}
