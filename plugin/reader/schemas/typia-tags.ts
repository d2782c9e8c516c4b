import type { JsonValue } from "../../../src/core/json.js";
import { isRecord } from "../../../src/core/json.js";
import type { JsonSchema } from "../../../src/core/json-schema.js";
import type { Checker, Type } from "../../compilers/checker.js";
import { type Constraint, readConstraint } from "../comments/constraints.js";
import { inWrittenOrder } from "../nodes.js";
import { type Problem, problems } from "../problems.js";
import { viewsOf } from "../type-view.js";

const typiaTagKey = "typia.tag";

/** A symbol key can only be a brand, and so is the key of typia's tags. */
export const isBrandKey = (name: string): boolean => name.startsWith("__@") || name === typiaTagKey;

export interface TypiaTags {
  constraints: Constraint[];
  /** Defaults, examples and the like. */
  annotations: JsonSchema;
  faults: Problem[];
}

export const noTypiaTags: TypiaTags = { constraints: [], annotations: {}, faults: [] };

const deepest = 10;

/** The value that a type of literals spells out. */
function valueOfType(checker: Checker, type: Type, depth = 0): JsonValue | undefined {
  const [view, other] = viewsOf(checker, type).filter(({ kind }) => kind !== "undefined");
  if (!view || other || depth > deepest) return undefined;
  if (view.kind === "literal") return typeof view.value === "bigint" ? Number(view.value) : view.value;
  if (view.kind === "null") return null;
  if (view.kind === "tuple") return view.types.map((item) => valueOfType(checker, item, depth + 1) ?? null);
  if (view.kind !== "object") return undefined;
  const entries = inWrittenOrder(checker, view.properties, (property) => property).map(
    (property) => [property.name, valueOfType(checker, checker.typeOf(property), depth + 1)] as const,
  );
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as JsonValue;
}

function addTag(tags: TypiaTags, { kind, value, schema, validate }: Record<string, unknown>): void {
  const name = String(kind);
  const constraint = readConstraint(name, String(value));
  if (constraint && "keyword" in constraint) {
    // A comment's value is trimmed, but in a type every character of a pattern is meant.
    tags.constraints.push(name === "pattern" ? { ...constraint, value: String(value) } : constraint);
    if (value === "float") tags.constraints.push(...floatRange);
  } else if (constraint) tags.faults.push(problems.badTagValue(name, String(value), constraint.expected));
  else if (validate !== undefined) tags.faults.push(problems.customCheck(name));
  else if (name === "example") tags.annotations.examples = [value as JsonValue];
  else if (name === "examples") tags.annotations.examples = Object.values(value ?? {});
  else if (isRecord(schema)) {
    for (const [keyword, given] of Object.entries(schema))
      if (!keyword.startsWith("x-")) tags.annotations[keyword] = given;
  }
}

const floatRange: Constraint[] = [
  { keyword: "minimum", value: -3.4028235e38, target: "number", tag: "type" },
  { keyword: "maximum", value: 3.4028235e38, target: "number", tag: "type" },
];

/** Reads `number & tags.Minimum<1>` and its kin from the types alone, so typia need not be loaded. */
export function typiaTagsOf(checker: Checker, intersection: Type): TypiaTags {
  const tags: TypiaTags = { constraints: [], annotations: {}, faults: [] };
  const written = checker.parts(intersection).flatMap((part) => {
    const [view] = viewsOf(checker, part);
    const property = view?.kind === "object" ? view.properties.find(({ name }) => name === typiaTagKey) : undefined;
    return property ? [valueOfType(checker, checker.typeOf(property))] : [];
  });
  for (const tag of written) if (isRecord(tag)) addTag(tags, tag);
  return tags;
}
