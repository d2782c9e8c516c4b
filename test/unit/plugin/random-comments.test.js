import assert from "node:assert/strict";
import { test } from "node:test";
import Ajv from "ajv/dist/2020.js";
import fc from "fast-check";
import { defineTool, dispatch } from "ts-chat";
import { buildCases } from "./cases.js";

const settings = { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 300) };

const fragments = [
  ..."@min @max @pattern @param @default @example @type @format @human @returns @remarks @typedef @mni @".split(" "),
  ..."@confirm @internal @private @callback @overload @module , ; @min(".split(" "),
  ...["{@link", "{@", "{", "}", "[", "]", "(", "\\", "`", "```", "*", "*\\/", "|", "=", ".", "-", "'", '"', "<a", ">"],
  ..."@minLength @maxItems @multipleOf @uniqueItems @deprecated @property \ufeff \r \0 \u202e / $ ^ + ?".split(" "),
  ...["1", "-2", "1e999", "int", "n", "o.x", "__proto__", "é😀", "\u2028", " ", " ", " ", "\n * ", "\r\n", "\t"],
];
const wellFormed = [
  "Text with {@link A | a label}.\n * @min 1\n * @max 9\n * @default 3\n * @example 4",
  "@pattern ^[a-z]{2,}(-\\d+)?$\n * @minLength 2 @maxLength 9\n * @default ab",
  "@format date-time @deprecated use `other`\n * @example\n * ```\n * 1\n * ```",
  "@minItems 1 @uniqueItems @type int32 @multipleOf 0.5 @default [1, 2]",
  'Does it.\n * @param {number} [n=2] - a count @exclusiveMinimum 0\n * @param o.x text @human\n * @returns "it"',
  '@minProperties 1 @default {"x": "a"} @example {"x": 1e999}',
];
const fragment = fc.oneof(
  { weight: 9, arbitrary: fc.constantFrom(...fragments) },
  fc.string({ unit: "binary", maxLength: 3 }),
);
const random = fc.array(fragment, { maxLength: 14 }).map((parts) => parts.join(""));
const edit = fc.tuple(fc.nat(120), fc.nat(6), fragment, fc.constantFrom(1, 1, 1, 1, 2, 40));
const mutated = fc
  .tuple(fc.constantFrom(...wellFormed), fc.array(edit, { maxLength: 3 }))
  .map(([text, edits]) =>
    edits.reduce((all, [at, cut, put, times]) => all.slice(0, at) + put.repeat(times) + all.slice(at + cut), text),
  );

const positions = [
  (comment) => `tools({ ${comment} f: (n: number, o: { x: string }) => 0 });`,
  (comment, type) => `tools({ f: (${comment} n: ${type}) => 0 });`,
  (comment, type) => `tools({ f: (n: ${type} ${comment}) => 0 });`,
  (comment, type) => `tools({ f: (o: { ${comment} x?: ${type} }) => 0 });`,
  (comment, type) => `tools({ f: (o: { x: ${type}; ${comment} [key: string]: ${type} }) => 0 });`,
  (comment, type) => `{ ${comment} type A = ${type}; tools({ f: (a: A, b: A[]) => 0 }); }`,
  (comment) => `{ enum E { ${comment} A, B } tools({ f: (e: E) => 0 }); }`,
];
const types = ["number", "string", "number[]", "{ x: string }", "unknown", '"ab" | 3', "Date", "bigint", "Set<string>"];
const noise = fc.sample(
  fc
    .tuple(fc.oneof(random, mutated), fc.constantFrom(...positions), fc.constantFrom(...types))
    .map(([text, place, type]) => place(`/** ${text.toWellFormed().replaceAll("*/", "* /")} */`, type)),
  settings,
);

const many = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("\n * ");
// name: [the comment of a parameter, or else of a function, the code of its diagnostic]
const extremes = {
  "thousands of patterns": [many(3000, (index) => `@pattern a${index}`)],
  "a regex too long to run": [`@pattern ${"a".repeat(100_000)}`, "bad-tag-value"],
  "a regex too deep to run": [`@pattern ${"(".repeat(20_000)}${")".repeat(20_000)}`, "bad-tag-value"],
  "a regex that backtracks on its default": [`@pattern ^(a+)+$\n * @default ${"a".repeat(60)}b`, "bad-tag-value"],
  "a very long name": [`@param ${"a".repeat(100_000)}`, "unknown-parameter"],
};
const extreme = ([text]) =>
  text.startsWith("@param") ? `tools({ /** ${text} */ f() {} });` : `tools({ f: (/** ${text} */ s: string) => 0 });`;

const atoms = [
  "a",
  "\\d",
  "[a-z @]",
  "[@min ]",
  "\\.",
  "\\\\",
  "x{2}",
  "(b|c)",
  "@",
  " @x",
  "\\/",
  "\\{",
  "`",
  "'",
  '"',
  "é",
  "\\p{L}",
];
const patterns = fc.sample(
  fc.array(fc.constantFrom(...atoms), { minLength: 1, maxLength: 8 }).map((parts) => `^${parts.join("")}$`),
  settings,
);

const [noisy, patterned, ...strained] = await buildCases([
  noise.join("\n"),
  patterns.map((pattern) => `schema<{ /** Text. @pattern ${pattern} @minLength 1 */ s: string }>();`).join("\n"),
  ...Object.values(extremes).map(extreme),
]);

const ajv = new Ajv({ strict: false });

test("any comment gives a schema that can be enforced or a diagnostic of ours, the same on every compiler", async () => {
  assert.equal(noisy.compiled.length, noise.length);
  for (const [index, { members, error }] of noisy.compiled.entries()) {
    assert.ok(members?.f || error.startsWith("ts-chat("), noise[index]);
    const parameters = members?.f.parameters;
    if (!parameters) continue;
    assert.ok(ajv.validateSchema(parameters), noise[index]);
    // `defineTool` refuses a schema that the decoder cannot enforce.
    const f = defineTool({ parameters, run: () => 0 });
    await dispatch({ f }, { name: "f", arguments: { n: "ab", o: { x: "a" }, a: 3 } }, { review: () => true });
  }
  assert.ok(noisy.compiled.some(({ members }) => members) && noisy.compiled.some(({ error }) => error));
});

for (const [index, [name, [, code]]] of Object.entries(extremes).entries()) {
  test(name, () => assert.equal(strained[index].compiled[0].error?.match(/^ts-chat\(([\w-]+)/)[1], code));
}

test("any regex passes through untouched", () => {
  assert.deepEqual(
    patterned.compiled.map(({ schema, error }) => error ?? schema.properties.s),
    patterns.map((pattern) => ({ type: "string", pattern, minLength: 1, description: "Text." })),
  );
});
