import type { JsonSchema } from "../../../src/core/json-schema.js";
import type { Checker, Type } from "../../compilers/checker.js";
import { type Constraint, numberTypes, type Target } from "../comments/constraints.js";
import type { Source } from "../comments/sources.js";
import type { Shape } from "../trace/shape.js";
import { type TypeView, viewsOf } from "../type-view.js";

/** A constraint and the comment that set it. One from a typia tag has no comment. */
export interface Bound extends Constraint {
  source?: Source;
}

/** The nearest comment wins for each keyword. The parts of an intersection must all hold. */
export function boundsOf(shape: Shape): Bound[] {
  const inner = shape.core.kind === "intersection" ? shape.core.parts.flatMap(boundsOf) : [];
  return shape.sources.reduceRight((further: Bound[], source) => {
    const own = source.doc.constraints;
    if (own.length === 0) return further;
    const replaced = new Set(own.map(({ keyword }) => keyword));
    const kept = further.filter(({ keyword }) => !replaced.has(keyword));
    return [...kept, ...own.map((constraint) => ({ ...constraint, source }))];
  }, inner);
}

export const boundsKey = (bounds: readonly Bound[]): string =>
  bounds
    .map(({ keyword, value }) => `${keyword}=${value}`)
    .sort()
    .join("\n");

/** A Map with such keys travels as an object, and any other as pairs. */
export const hasTextKeys = (checker: Checker, [key]: readonly Type[]): boolean =>
  key !== undefined &&
  viewsOf(checker, key).every(
    (view) =>
      view.kind === "string" || view.kind === "template" || (view.kind === "literal" && typeof view.value === "string"),
  );

/** Which constraints are for a value itself, rather than for its items. */
export function targetOf(checker: Checker, view: TypeView): Target | "any" | undefined {
  switch (view.kind) {
    case "literal":
      return typeof view.value === "boolean" ? undefined : typeof view.value === "string" ? "string" : "number";
    case "number":
    case "bigint":
      return "number";
    case "string":
    case "template":
      return "string";
    case "array":
    case "tuple":
      return "array";
    case "native":
      return view.name === "Set"
        ? "array"
        : view.name !== "Map"
          ? "string"
          : hasTextKeys(checker, view.args)
            ? "object"
            : "array";
    case "object":
    case "anyObject":
      return "object";
    case "any":
      return "any";
    default:
      return undefined;
  }
}

/** A second value that cannot be merged with the first goes to `further`. */
function tighten(schema: JsonSchema, keyword: string, value: Constraint["value"], further: JsonSchema[]): void {
  const present = schema[keyword];
  if (present === undefined || present === value) schema[keyword] = value;
  else if (/^(min|exclusiveMin)/.test(keyword)) schema[keyword] = Math.max(present as number, value as number);
  else if (/^(max|exclusiveMax)/.test(keyword)) schema[keyword] = Math.min(present as number, value as number);
  else further.push({ [keyword]: value });
}

const saysNothing = ({ keyword, value }: Bound): boolean =>
  value === false || (value === 0 && /^min[A-Z]/.test(keyword));

/** A copy of the schema that also meets the bounds. */
export function constrain(base: JsonSchema, bounds: readonly Bound[]): JsonSchema {
  const schema = { ...base };
  const further: JsonSchema[] = [];
  for (const bound of bounds) {
    const { keyword, value } = bound;
    const range = keyword === "type" ? numberTypes.get(String(value)) : undefined;
    if (range) {
      if (range.integer && (schema.type ?? "number") === "number") schema.type = "integer";
      if (range.minimum !== undefined) tighten(schema, "minimum", range.minimum, further);
      if (range.maximum !== undefined) tighten(schema, "maximum", range.maximum, further);
    } else if (keyword === "format" && base["x-native"]) schema.format = String(value);
    else if (!saysNothing(bound)) tighten(schema, keyword, value, further);
  }
  if (further.length > 0) schema.allOf = [...(schema.allOf ?? []), ...further];
  return schema;
}

function hasNumber(schema: JsonSchema): boolean {
  const { minimum = -Infinity, maximum = Infinity, exclusiveMinimum = -Infinity, exclusiveMaximum = Infinity } = schema;
  const [low, high] = [Math.max(minimum, exclusiveMinimum), Math.min(maximum, exclusiveMaximum)];
  if (low === -Infinity || high === Infinity) return true;
  const isWhole = schema.type === "integer" || schema["x-native"] === "bigint";
  // A fractional step cannot be judged in floating point, and a wrong refusal would break a good build.
  const step = Number.isInteger(schema.multipleOf) ? schema.multipleOf : isWhole ? 1 : undefined;
  if (step === undefined) return low < high || (low === high && low > exclusiveMinimum && high < exclusiveMaximum);
  const first = Math.ceil(low / step) * step;
  const least = first > exclusiveMinimum ? first : first + step;
  return least <= maximum && least < exclusiveMaximum;
}

export function isSatisfiable(schema: JsonSchema): boolean {
  const sizes = ["Length", "Items", "Properties"];
  return (
    hasNumber(schema) &&
    sizes.every((size) => Number(schema[`min${size}`] ?? 0) <= Number(schema[`max${size}`] ?? Infinity))
  );
}
