import type { JsonValue } from "../../core/json.js";
import type { JsonSchema, JsonType } from "../../core/json-schema.js";
import { isTrue, type Node, record, text, texts } from "../document/loose.js";

/** JSON Schema's type names, and those of programming languages that hand-written schemas use for them. */
const TYPES = new Map<string, JsonType>(
  Object.entries({
    string: ["str", "text", "file"],
    number: ["float", "double", "decimal"],
    integer: ["int", "long"],
    boolean: ["bool"],
    null: ["none"],
    array: ["list", "tuple"],
    object: ["dict", "map"],
  }).flatMap(([type, others]) => [type, ...others].map((name): [string, JsonType] => [name, type as JsonType])),
);

/** The keywords whose subschemas describe the same value as the schema that holds them. */
export const SAME_VALUE = /^(anyOf|oneOf|allOf|then|else|dependentSchemas)$/;

const MAX_LITERAL_SIZE = 1_000_000;
const MAX_EXAMPLE_SIZE = 500;

/** Copies one keyword that holds no subschema, from any OpenAPI version's dialect into JSON Schema 2020-12. */
export function copyKeyword(keyword: string, raw: Node, schema: JsonSchema): void {
  const value = raw[keyword];
  switch (keyword) {
    case "type":
      copyType(value, schema);
      break;
    case "title":
    case "description":
    case "format":
    case "contentEncoding":
    case "contentMediaType":
      if (typeof value === "string" && value !== "") schema[keyword] = value;
      break;
    case "pattern":
      // Some documents write the slashes of a regex literal.
      if ((typeof value === "string" && value !== "") || typeof value === "number")
        schema.pattern = String(value).replace(/^\/(\^.*\$)\/$/, "$1");
      break;
    case "minimum":
    case "maximum":
      if (!isTrue(raw[EXCLUSIVE[keyword]])) copyNumber(keyword, value, schema);
      else copyNumber(EXCLUSIVE[keyword], value, schema);
      break;
    case "exclusiveMinimum":
    case "exclusiveMaximum":
      if (!isTrue(value) && value !== false && value !== "false") copyNumber(keyword, value, schema);
      break;
    case "multipleOf":
    case "minLength":
    case "maxLength":
    case "minItems":
    case "maxItems":
    case "minContains":
    case "maxContains":
    case "minProperties":
    case "maxProperties":
      copyNumber(keyword, value, schema);
      break;
    case "uniqueItems":
    case "deprecated":
    case "writeOnly":
      if (isTrue(value)) schema[keyword] = true;
      break;
    case "x-native":
      if (value === "Uint8Array") schema[keyword] = value;
      break;
    case "const":
      schema.const = literal(keyword, value);
      break;
    case "enum":
      if (Array.isArray(value) && value.length > 0) schema.enum = choices(literal(keyword, value) as JsonValue[], raw);
      break;
    case "default":
      if (fits(value, MAX_EXAMPLE_SIZE)) schema.default = value;
      break;
    case "example":
    case "examples": {
      const all = keyword === "example" ? [value] : value;
      if (Array.isArray(all) && all.length > 0 && fits(all, MAX_EXAMPLE_SIZE)) schema.examples = all;
      break;
    }
    case "dependentRequired":
      schema.dependentRequired = Object.fromEntries(
        Object.entries(record(value)).map(([key, names]) => [key, texts(names)]),
      );
      break;
    case "$dynamicRef":
    case "$recursiveRef":
      throw new Error(`${keyword} is not supported.`);
  }
}

const EXCLUSIVE = { minimum: "exclusiveMinimum", maximum: "exclusiveMaximum" } as const;

function copyType(value: unknown, schema: JsonSchema): void {
  const known = typeof value === "string" && TYPES.get(value);
  if (known) schema.type = known;
  else if (value !== null) {
    // YAML reads the unquoted type `null` as a null.
    const names = [value].flat().map((name) => (name === null ? "null" : (text(name) ?? "").toLowerCase()));
    if (names.length === 0 || names.includes("any")) return;
    const types = names.map((name) => {
      const type = TYPES.get(name);
      if (!type) throw new Error(`${JSON.stringify(name)} is not a type of JSON Schema.`);
      return type;
    });
    schema.type = types.length === 1 ? (types[0] as JsonType) : [...new Set(types)];
  }
}

function copyNumber(keyword: string, value: unknown, schema: JsonSchema): void {
  if (value === null) return;
  const number = Number(text(value));
  if (Number.isNaN(number)) throw new Error(`${keyword} must be a number.`);
  if (Number.isFinite(number)) schema[keyword] = number;
}

/** The values of an enum, with the quotes that a list of strings lost, or a list of numbers gained, put right. */
function choices(values: JsonValue[], raw: Node): JsonValue[] {
  const type = TYPES.get(text(raw.type)?.toLowerCase() ?? "");
  const mended = values.map((value) => {
    if (type === "string") return typeof value === "number" || typeof value === "boolean" ? String(value) : value;
    const numeric = (type === "integer" || type === "number") && String(Number(text(value))) === value;
    return numeric ? Number(value) : value;
  });
  return [...new Set(mended)];
}

function literal(keyword: string, value: unknown): JsonValue {
  if (fits(value, MAX_LITERAL_SIZE)) return value;
  throw new Error(`${keyword} is not JSON of at most ${MAX_LITERAL_SIZE} characters.`);
}

/** Whether a value is JSON of about `size` characters at most. YAML aliases can make a short text huge, or cyclic. */
function fits(value: unknown, size: number): value is JsonValue {
  let left = size;
  const visit = (item: unknown, depth: number): boolean => {
    left -= typeof item === "string" ? item.length + 2 : 2;
    if (left < 0 || depth > 32) return false;
    if (typeof item !== "object") return typeof item === "string" || typeof item === "boolean" || Number.isFinite(item);
    return item === null || Object.values(item).every((member) => visit(member, depth + 1));
  };
  return visit(value, 0);
}

/** Rewrites what earlier OpenAPI versions say in their own words about a schema as a whole. */
export function finishSchema(raw: Node, schema: JsonSchema): JsonSchema {
  if (raw.type === "file" || schema.format === "binary") {
    delete schema.format;
    schema.contentMediaType ??= "application/octet-stream";
  } else if (schema.format === "byte" || schema.format === "base64") {
    delete schema.format;
    schema.contentEncoding = "base64";
  }
  return isTrue(raw.nullable ?? raw["x-nullable"]) ? orNull(schema) : schema;
}

export function orNull(schema: JsonSchema): JsonSchema {
  if (schema.$ref || schema.allOf || schema.oneOf || schema.anyOf || schema.not || "const" in schema) {
    const { description, ...rest } = schema;
    return { ...(description && { description }), anyOf: [rest, { type: "null" }] };
  }
  const wider = { ...schema };
  if (schema.type) wider.type = [...new Set([schema.type, "null" as const].flat())];
  if (schema.enum) wider.enum = [...new Set([...schema.enum, null])];
  return wider;
}
