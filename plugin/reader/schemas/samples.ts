import { attempt } from "../../../src/core/attempt.js";
import type { JsonValue } from "../../../src/core/json.js";
import type { JsonSchema } from "../../../src/core/json-schema.js";
import type { Decoded } from "../../../src/schema/decoder.js";
import { formatIssues } from "../../../src/schema/issues.js";
import { type Source, spanOfTag } from "../comments/sources.js";
import type { Place } from "../diagnostics.js";
import { problems } from "../problems.js";
import type { SchemaBuilder } from "./builder.js";
import { checkerFor } from "./checks.js";

const unfenced = (text: string): string => text.replace(/^```\w*\n([\s\S]*?)\n?```$|^`([^`]*)`\.?$/, "$1$2").trim();

/** What a tag's text may mean, the likeliest first. `5` is a number, unless the value is text. */
function readings(written: string): { values: JsonValue[]; isLiteral: boolean } {
  const text = unfenced(written);
  const line = unfenced(text.split("\n", 1)[0] ?? "");
  const parse = (json: string): JsonValue | undefined =>
    attempt(() => JSON.parse(json.replace(/^'([^'"]*)'$/, '"$1"')));
  const [literal] = [parse(text), parse(line)].filter((value) => value !== undefined);
  if (literal === undefined) return { values: /^undefined\b|^$/.test(line) ? [] : [line], isLiteral: false };
  return {
    values: typeof literal === "number" || typeof literal === "boolean" ? [literal, line] : [literal],
    isLiteral: true,
  };
}

function addDefault(
  builder: SchemaBuilder,
  schema: JsonSchema,
  check: (value: unknown) => Decoded,
  source: Source,
  place: Place,
): void {
  const written = source.doc.default ?? "";
  const { values, isLiteral } = readings(written);
  const [first] = values;
  const value = values.find((each) => check(each).ok);
  if (value !== undefined) schema.default = value;
  if (value !== undefined || first === undefined || source.lenient) return;
  // Where the type has no null, `@default null` is how people say that there is no default.
  if (first === null) return;
  const result = check(first);
  // Words such as "the current time" tell the model about a default that is no value.
  const isProse =
    !isLiteral && (/[\s(.]/.test(written) || !/"string"/.test(JSON.stringify(builder.link(schema), ["type", "anyOf"])));
  if (isProse) schema.description = `${schema.description ?? ""} Default: ${written}`.trim();
  else if (!result.ok)
    builder.report(problems.badDefault(written, formatIssues(result.issues)), place, spanOfTag(source, "default"));
}

/** Adds the nearest default and examples to a finished schema. An example that does not fit is a code sample. */
export function addSamples(builder: SchemaBuilder, schema: JsonSchema, sources: readonly Source[], place: Place): void {
  const check = checkerFor(builder, builder.link(schema), place);
  const withDefault = sources.find(({ doc }) => doc.default !== undefined);
  if (withDefault) addDefault(builder, schema, check, withDefault, place);
  const written = sources.find(({ doc }) => doc.examples.length > 0)?.doc.examples ?? [];
  const examples = written.flatMap((text) => {
    const { values, isLiteral } = readings(text);
    return isLiteral || !text.includes("\n") ? values.filter((value) => check(value).ok).slice(0, 1) : [];
  });
  if (examples.length > 0) schema.examples = examples;
}
