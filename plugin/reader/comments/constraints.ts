import { attempt } from "../../../src/core/attempt.js";
import { compilePattern, formatNames } from "../../../src/schema/formats.js";
import { inTime } from "../time-limit.js";

/** The kind of value that a constraint is for. */
export type Target = "number" | "string" | "array" | "object";

export interface Constraint {
  /** A JSON Schema keyword. For "type", the value names one of `numberTypes`. */
  keyword: string;
  value: string | number | boolean;
  target: Target;
  /** As the user spelt it. */
  tag: string;
}

interface NumberType {
  integer: boolean;
  minimum?: number;
  maximum?: number;
}

export const numberTypes = new Map<string, NumberType>([
  ["int", { integer: true }],
  ["integer", { integer: true }],
  ["int32", { integer: true, minimum: -(2 ** 31), maximum: 2 ** 31 - 1 }],
  ["uint32", { integer: true, minimum: 0, maximum: 2 ** 32 - 1 }],
  ["int64", { integer: true }],
  ["uint64", { integer: true, minimum: 0 }],
  ["float", { integer: false }],
  ["double", { integer: false }],
  ["number", { integer: false }],
]);

interface ValueRule {
  expected: string;
  read(text: string): Constraint["value"] | undefined;
}

const firstLine = (text: string): string => text.split("\n", 1)[0]?.trim() ?? "";
// A remark may follow the value, as in "@min 1 - at least one".
const firstWord = (text: string): string => text.split(/\s/, 1)[0] ?? "";

function numeric(expected: string, allowed: (value: number) => boolean): ValueRule {
  return {
    expected,
    read(text) {
      // A second number means digits in groups or a sum, which must not be read as its first part.
      if (/^\S+[ \t]+(?:[-+*/^]+[ \t]*)?\d\S*$/.test(firstLine(text))) return undefined;
      const value = text === "" ? Number.NaN : Number(firstWord(text).replace(/(?<=\d)_(?=\d)/g, ""));
      return Number.isFinite(value) && allowed(value) ? value : undefined;
    },
  };
}

function oneOf(names: readonly string[]): ValueRule {
  return {
    expected: `one of ${names.join(", ")}`,
    read: (text) =>
      names.find(
        (name) =>
          name ===
          firstWord(text)
            .replace(/^\{(.*)\}$/, "$1")
            .toLowerCase(),
      ),
  };
}

// A regex is compiled when it is first used, and only then is it found too large. None this short is.
const shortPattern = 500;

function isRunnable(source: string): boolean {
  const pattern = compilePattern(source);
  return source.length <= shortPattern || inTime(() => ["", "\u0100"].map((text) => pattern.test(text))) !== undefined;
}

const bound = numeric("a number", () => true);
const count = numeric("a whole number from 0", (value) => Number.isInteger(value) && value >= 0);
const flag: ValueRule = { expected: "no value", read: (text) => firstWord(text) !== "false" };
const regex: ValueRule = {
  expected: "a valid regular expression on one line, without slashes or flags around it",
  read(text) {
    const source = firstLine(text);
    // With a literal's slashes kept, an anchor beside one of them could never match.
    const isLiteral = /^\/(\^.*|.*[^\\]\$)\/[a-z]*$/.test(source);
    return source !== "" && !isLiteral && attempt(() => isRunnable(source)) ? source : undefined;
  },
};

const rules = new Map<string, [Target, ValueRule, keyword?: string]>([
  ["type", ["number", oneOf([...numberTypes.keys()]), "type"]],
  ["min", ["number", bound, "minimum"]],
  ["max", ["number", bound, "maximum"]],
  ["minimum", ["number", bound]],
  ["maximum", ["number", bound]],
  ["exclusiveMinimum", ["number", bound]],
  ["exclusiveMaximum", ["number", bound]],
  ["multipleOf", ["number", numeric("a number above 0", (value) => value > 0)]],
  ["pattern", ["string", regex]],
  ["format", ["string", oneOf(formatNames)]],
  ["minLength", ["string", count]],
  ["maxLength", ["string", count]],
  ["minItems", ["array", count]],
  ["maxItems", ["array", count]],
  ["uniqueItems", ["array", flag]],
  ["minProperties", ["object", count]],
  ["maxProperties", ["object", count]],
]);

export const constraintTags: string[] = [...rules.keys()];

/** Reads a constraint tag. A value that it cannot take gives what was expected; any other tag gives undefined. */
export function readConstraint(tag: string, text: string): Constraint | { expected: string } | undefined {
  // OpenAPI generators write a number's type as its format.
  const rule = rules.get(tag === "format" && numberTypes.has(firstWord(text)) ? "type" : tag);
  if (!rule) return undefined;
  const [target, { read, expected }, keyword = tag] = rule;
  const value = read(text);
  return value === undefined ? { expected } : { keyword, value, target, tag };
}
