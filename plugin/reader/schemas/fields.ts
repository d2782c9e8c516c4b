import { setOwn } from "../../../src/core/json.js";
import type { JsonSchema, Subschema } from "../../../src/core/json-schema.js";
import { problems } from "../problems.js";
import { contentOf } from "../trace/elements.js";
import { indexesOf } from "../trace/keys.js";
import { allSources, type Trace } from "../trace/shape.js";
import type { Tracer } from "../trace/tracer.js";
import { viewsOf } from "../type-view.js";
import type { SchemaBuilder, Slot } from "./builder.js";

/** A property or a parameter. */
export interface Field extends Slot {
  name: string;
  optional: boolean;
  isParameter?: boolean;
}

export interface Fields {
  properties: Record<string, Subschema>;
  required: string[];
}

/** A `@human` on items or record values makes the whole property a person's, since only properties can be split off. */
export function isHuman(tracer: Tracer, trace: Trace, seen = new Set<string>()): boolean {
  return trace.some((shape) => {
    if (allSources(shape).some(({ doc }) => doc.human)) return true;
    if (shape.core.kind === "plain" || seen.size > 100 || seen.size === seen.add(shape.core.id).size) return false;
    const inner = [
      ...contentOf(tracer, shape),
      ...contentOf(tracer, shape, 1),
      ...indexesOf(tracer, shape).flatMap(({ value }) => value),
    ];
    return isHuman(tracer, inner, seen);
  });
}

/** Adds a field unless it is hidden or has no JSON value. Says whether it was added. */
export function addField(builder: SchemaBuilder, fields: Fields, field: Field): boolean {
  const { checker, tracer } = builder;
  const own = field.own ?? [];
  const hiding = own.find(({ doc }) => doc.hidden);
  if (hiding) {
    const isOptional = field.optional || viewsOf(checker, field.type).some(({ kind }) => kind === "undefined");
    if (isOptional || builder.describesResults) return false;
    if (!hiding.lenient) builder.report(problems.hiddenRequired(), field.place);
  }
  const { schema, optional } = builder.value(field);
  if (!schema) {
    if (!field.optional && !optional) builder.report(problems.noValue(), field.place);
    return false;
  }
  if (!builder.describesResults && (own.some(({ doc }) => doc.human) || isHuman(tracer, field.trace)))
    schema["x-human"] = true;
  setOwn(fields.properties, field.name, schema);
  // `name: T | undefined` can be left out of a call. In an object the key must be there, except that JSON drops it from a result.
  const mayBeAbsent = optional && (field.isParameter === true || builder.describesResults);
  if (!field.optional && !mayBeAbsent) fields.required.push(field.name);
  return true;
}

export function fieldsSchema({ properties, required }: Fields): JsonSchema {
  return { type: "object", properties, ...(required.length > 0 ? { required } : {}) };
}
