import type { JsonSchema, Subschema } from "../../../src/core/json-schema.js";
import type { Type } from "../../compilers/checker.js";
import { emptyDoc } from "../comments/doc.js";
import type { Source } from "../comments/sources.js";
import { within } from "../diagnostics.js";
import { nameOf } from "../nodes.js";
import { problems } from "../problems.js";
import { contentOf, elementAt } from "../trace/elements.js";
import { intersectAll } from "../trace/intersect.js";
import { partsOf, type Shape, type Trace, withSources } from "../trace/shape.js";
import { type TypeView, viewsOf } from "../type-view.js";
import { type Bound, boundsKey, hasTextKeys } from "./bounds.js";
import type { SchemaBuilder, Slot } from "./builder.js";

type Collection = Extract<TypeView, { kind: "array" | "tuple" | "native" }>;
type Inner = (type: Type, trace: Trace, step: string) => Subschema;

/** Leaves a keyword out when its schema would take anything. */
export const unlessOpen = (keyword: string, schema: Subschema): JsonSchema =>
  schema !== false && Object.keys(schema).length === 0 ? {} : { [keyword]: schema };

/** Hands the tags that do not fit a collection on to its items, as the nearest ones. */
function handDown(builder: SchemaBuilder, bounds: readonly Bound[]): Source | undefined {
  const source = bounds.at(-1)?.source;
  if (!source) return undefined;
  const doc = { ...emptyDoc(), constraints: [...bounds] };
  const handed = builder.tracer.sources.derive(source, boundsKey(bounds), { doc, name: undefined });
  // The tags were checked where they were written, and need not fit every item.
  builder.isFirst(handed.doc);
  return handed;
}

function tupleSchema(
  builder: SchemaBuilder,
  slot: Slot,
  view: Extract<TypeView, { kind: "tuple" }>,
  shapes: Trace,
  inner: Inner,
): JsonSchema {
  const { checker, tracer } = builder;
  const { ElementFlags: is } = checker;
  const restAt = view.elements.findIndex(({ flags }) => flags & is.Variable);
  if (restAt >= 0 && restAt < view.elements.length - 1) {
    builder.report(
      problems.unsupported("a tuple with members after its rest", "Move the rest to the end, or use an object."),
      slot.place,
    );
  }
  const items = view.elements.map(({ label }, index) => {
    const memberOf = (part: Shape): Trace =>
      part.core.kind === "tuple" ? (elementAt(part.core.elements, index) ?? []) : contentOf(tracer, part);
    const trace = shapes.flatMap((shape) => intersectAll(tracer, partsOf(shape).map(memberOf)));
    const schema = inner(view.types[index] as Type, trace, `[${index}]`);
    const title = label && nameOf(checker, label);
    return title && typeof schema === "object" ? Object.assign(schema, { title }) : schema;
  });
  const fixed = restAt < 0 ? items : items.slice(0, restAt);
  const minItems = view.elements.filter(({ flags }) => !(flags & (is.Optional | is.Variable))).length;
  return {
    type: "array",
    ...(fixed.length > 0 ? { prefixItems: fixed } : {}),
    ...(minItems > 0 ? { minItems } : {}),
    ...(restAt < 0 ? { maxItems: fixed.length } : unlessOpen("items", items[restAt] as Subschema)),
  };
}

function mapSchema(
  builder: SchemaBuilder,
  args: readonly Type[],
  content: (index: number) => Trace,
  inner: Inner,
): JsonSchema {
  const [key, value] = [0, 1].map((index) =>
    inner(args[index] as Type, content(index), index === 0 ? "<key>" : "[]"),
  ) as [Subschema, Subschema];
  if (!hasTextKeys(builder.checker, args)) {
    return {
      type: "array",
      items: { type: "array", prefixItems: [key, value], minItems: 2, maxItems: 2 },
      "x-native": "Map",
    };
  }
  const isAnyText = JSON.stringify(key) === '{"type":"string"}';
  return {
    type: "object",
    ...(isAnyText ? {} : { propertyNames: key }),
    ...unlessOpen("additionalProperties", value),
    "x-native": "Map",
  };
}

/** A brand only names an array. One such as `{ 0: T }` or `{ length: 3 }` says something that must not be dropped. */
function checkBrands(builder: SchemaBuilder, slot: Slot, view: Collection): void {
  const { checker } = builder;
  const others = (view.intersection ? checker.parts(view.intersection) : [])
    .filter((part) => part !== view.type)
    .flatMap((part) => viewsOf(checker, part));
  const narrows = others.some(
    (other) => other.kind !== "object" || other.properties.some(({ name }) => /^(\d+|length)$/.test(name)),
  );
  if (narrows)
    builder.report(
      problems.unsupported(
        "this intersection with an array",
        "Use a tuple such as [T, ...T[]], or @minItems and @maxItems.",
      ),
      slot.place,
    );
}

/** An array, tuple, Set or Map. */
export function collectionSchema(
  builder: SchemaBuilder,
  slot: Slot,
  view: Collection,
  shapes: Trace,
  forItems: readonly Bound[],
): JsonSchema {
  const { checker, tracer } = builder;
  const content = (index: number): Trace => shapes.flatMap((shape) => contentOf(tracer, shape, index));
  const isMap = view.kind === "native" && view.name === "Map";
  const inner: Inner = (type, trace, step) => {
    const { notes } = slot;
    const handed = isMap ? undefined : handDown(builder, forItems);
    const place = within(checker, slot.place, step);
    return (
      builder.value({ type, trace: withSources(trace, [handed]), own: handed ? [handed] : [], place, notes }).schema ??
      false
    );
  };

  checkBrands(builder, slot, view);
  if (view.kind === "tuple") return tupleSchema(builder, slot, view, shapes, inner);
  if (view.kind === "array") return { type: "array", ...unlessOpen("items", inner(view.item, content(0), "[]")) };
  if (isMap) return mapSchema(builder, view.args, content, inner);
  return {
    type: "array",
    ...unlessOpen("items", inner(view.args[0] as Type, content(0), "[]")),
    uniqueItems: true,
    "x-native": "Set",
  };
}
