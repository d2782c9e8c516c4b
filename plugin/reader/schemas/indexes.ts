import type { JsonSchema } from "../../../src/core/json-schema.js";
import type { IndexInfo } from "../../compilers/checker.js";
import { within } from "../diagnostics.js";
import { intersectAll } from "../trace/intersect.js";
import { indexesOf, type TracedIndex } from "../trace/keys.js";
import { asGuess, familyOf, gather, primary, type Shape, type Trace } from "../trace/shape.js";
import { foldTemplate } from "../trace/strings.js";
import type { Tracer } from "../trace/tracer.js";
import { type ObjectView, type TypeView, viewsOf } from "../type-view.js";
import { boundsOf, constrain } from "./bounds.js";
import type { SchemaBuilder, Slot } from "./builder.js";
import { checkerFor } from "./checks.js";
import { unlessOpen } from "./collections.js";
import { cover } from "./covered.js";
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

/** Whether a written key may be the checker's. Undefined for a template that only looks like it. */
function isKey(tracer: Tracer, shape: Shape, view: TypeView): boolean | undefined {
  const { core } = primary(shape);
  const template = core.kind === "plain" ? core.template : undefined;
  if (core.kind !== "plain" || !template)
    return view.kind !== "template" && [undefined, familyOfView(view)].includes(familyOf(shape));
  if (view.kind !== "template") return false;
  if (core.type) return viewsOf(tracer.checker, core.type).some(({ type }) => type === view.type);
  const [{ texts: written }, { texts = [] }] = [foldTemplate(tracer, template), view.type];
  if (JSON.stringify(written) === JSON.stringify(texts)) return true;
  return texts[0]?.startsWith(written[0] ?? "") && texts.at(-1)?.endsWith(written.at(-1) ?? "") ? undefined : false;
}

/** How one of the checker's index signatures is written. */
function writtenIndex(tracer: Tracer, shapes: Trace, keyView: TypeView): TracedIndex {
  const found = shapes.map((shape) => {
    const indexes = indexesOf(tracer, shape);
    const judged = (verdict: boolean | undefined): TracedIndex[] =>
      indexes.filter(({ key }) => key.some((each) => isKey(tracer, each, keyView) === verdict));
    const sure = [...judged(true), ...indexes.filter(({ key }) => key.length === 0)];
    const alike = judged(undefined);
    const key = gather(sure.length > 0 ? sure : alike, (index) => index.key);
    if (sure.length > 0)
      return {
        key,
        value: intersectAll(
          tracer,
          sure.map(({ value }) => value),
        ),
      };
    return {
      key,
      value: asGuess(
        gather(alike, ({ value }) => value),
        alike.length > 1,
      ),
    };
  });
  return { key: found.flatMap(({ key }) => key), value: found.flatMap(({ value }) => value) };
}

/** Gives the way to add what an object's string index signature asks of a member, named or not. */
export function indexCover(
  builder: SchemaBuilder,
  { place }: Slot,
  view: ObjectView,
  shapes: Trace,
): (trace: Trace, name?: string) => Trace {
  const { checker, tracer } = builder;
  const index = view.indexes.find(({ key }) => key.flags & checker.TypeFlags.String);
  if (!index || builder.describesResults) return (trace) => trace;
  const { key, value } = writtenIndex(tracer, shapes, { kind: "string", type: index.key });
  const isIntersection = shapes.some(({ core }) => core.kind !== "object");
  // A name that the key's own tags rule out is not one of the record's.
  const keyChecks = key.map((shape) => checkerFor(builder, constrain({}, boundsOf(shape)), place));
  return (trace, name) =>
    name === undefined || keyChecks.length === 0 || keyChecks.some((check) => check(name).ok)
      ? cover(builder, trace, { type: index.value, trace: value, place, isIntersection })
      : trace;
}

/** What an object says of keys other than its own properties. */
export function indexKeywords(
  builder: SchemaBuilder,
  slot: Slot,
  view: ObjectView,
  shapes: Trace,
  names: readonly string[],
  covered: (trace: Trace) => Trace,
): JsonSchema {
  const { checker, tracer } = builder;
  if (view.indexes.length === 0) return builder.describesResults ? {} : { additionalProperties: false };
  const indexes = view.indexes.flatMap((index) => {
    const [keyView] = viewsOf(checker, index.key);
    if (!keyView || keyView.kind === "notJson") return [];
    const written = writtenIndex(tracer, shapes, keyView);
    const key = keySchema(builder, slot, index, written.key);
    const place = within(checker, slot.place, "[]");
    const trace = keyView.kind === "string" ? written.value : covered(written.value);
    const value = builder.value({ type: index.value, trace, place }).schema ?? false;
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
