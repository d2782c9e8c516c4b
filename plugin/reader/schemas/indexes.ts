import type { JsonSchema } from "../../../src/core/json-schema.js";
import type { IndexInfo } from "../../compilers/checker.js";
import { within } from "../diagnostics.js";
import { intersectAll } from "../trace/intersect.js";
import { indexesOf } from "../trace/keys.js";
import { familyOf, partsOf, type Trace } from "../trace/shape.js";
import { type ObjectView, viewsOf } from "../type-view.js";
import { boundsOf } from "./bounds.js";
import type { SchemaBuilder, Slot } from "./builder.js";
import { unlessOpen } from "./collections.js";
import { familyOfView } from "./likeness.js";
import { numberPattern } from "./templates.js";

/** The pattern or schema that an index signature's keys must meet. Undefined when any text will do. */
function keySchema(builder: SchemaBuilder, slot: Slot, { key }: IndexInfo, trace: Trace): JsonSchema | undefined {
  const place = within(builder.checker, slot.place, "<key>");
  const [view] = viewsOf(builder.checker, key);
  if (view?.kind === "number") {
    const bounds = builder.describesResults
      ? []
      : [...trace.flatMap(boundsOf), ...builder.typiaTags(view.intersection, place).constraints];
    return { pattern: `^${numberPattern(builder, bounds, place)}$` };
  }
  const { type: _, ...schema } = builder.value({ type: key, trace, place }).schema ?? {};
  return Object.keys(schema).length > 0 ? schema : undefined;
}

/** What an object says of keys other than its own properties. */
export function indexKeywords(
  builder: SchemaBuilder,
  slot: Slot,
  view: ObjectView,
  shapes: Trace,
  names: readonly string[],
): JsonSchema {
  const { checker, tracer } = builder;
  if (view.indexes.length === 0) return builder.describesResults ? {} : { additionalProperties: false };
  const written = shapes.map((shape) => partsOf(shape).map((part) => indexesOf(tracer, part)));
  const indexes = view.indexes.flatMap((index) => {
    const [keyView] = viewsOf(checker, index.key);
    if (!keyView || keyView.kind === "notJson") return [];
    const isTemplate = ({ core }: Trace[number]): boolean =>
      (core.kind === "plain" && core.template !== undefined) === (keyView.kind === "template");
    const fits = ({ key }: { key: Trace }): boolean =>
      key.length === 0 ||
      key.some((shape) => [undefined, familyOfView(keyView)].includes(familyOf(shape)) && isTemplate(shape));
    // The parts of an intersection must all hold.
    const traceOf = (side: "key" | "value"): Trace =>
      written.flatMap((parts) =>
        intersectAll(
          tracer,
          parts.map((part) => part.filter(fits).flatMap((each) => each[side])),
        ),
      );
    const key = keySchema(builder, slot, index, traceOf("key"));
    const place = within(checker, slot.place, "[]");
    const value = builder.value({ type: index.value, trace: traceOf("value"), place }).schema ?? false;
    return [{ key, value, isText: keyView.kind === "string" }];
  });

  const text = indexes.find(({ isText }) => isText);
  const patterned = indexes
    .filter(({ isText }) => !isText)
    .sort((a, b) => String(a.key?.pattern).localeCompare(String(b.key?.pattern), "en"));
  const keywords: JsonSchema = unlessOpen(
    "additionalProperties",
    text ? text.value : builder.describesResults ? {} : false,
  );
  if (patterned.length > 0)
    keywords.patternProperties = Object.fromEntries(patterned.map(({ key, value }) => [key?.pattern ?? "", value]));
  if (text?.key) keywords.propertyNames = names.length > 0 ? { anyOf: [{ enum: [...names] }, text.key] } : text.key;
  return keywords;
}
