// Types are drawn together with the schema that they should have, then disguised by types that change nothing.
import assert from "node:assert/strict";
import { test } from "node:test";
import Ajv from "ajv/dist/2020.js";
import fc from "fast-check";
import { array, boolean, buildCases, constant, int, nat, number, object, record, string, tuple } from "./cases.js";

const seed = Number(process.env.SEED ?? 1);

const declarations = `
  /** @max 2 */ type Low = int;
  /** @minLength 2 */ type Long = string;
  /** @pattern ^a */ type A = string;
  type Same<V> = V;
  interface Box<V> { v: V; other: string }
  interface Child<V> extends Box<V> { more: nat }
  type Item<V> = V extends readonly (infer I)[] ? I : never;
  type Copy<V> = { [K in keyof V]: V[K] };
  type Deep<V> = V extends object ? { [K in keyof V]: Deep<V[K]> } : V;
  type Each<V> = V extends unknown ? V : never;
  type Second<V> = V extends [unknown, infer S] ? S : never;
  enum Key { A = "a" }
  interface Keyed<V> { [Key.A]: V; ["b-c"]: string }
  interface Call<V> { (first: V): V[] }
  type Renamed<V> = { [K in keyof V as \`get\${Capitalize<K & string>}\`]: V[K] };
  type Held<V> = V extends Map<string, infer H> ? H : never;
  declare function make<V>(): { made: V };`;

const disguises = [
  (type) => `Same<${type}>`,
  (type) => `Box<${type}>["v"]`,
  (type) => `Required<Partial<Child<${type}>>>["v"]`,
  (type) => `Omit<Box<${type}>, "other">["v"]`,
  (type) => `Item<(${type})[]>`,
  (type) => `Copy<${type}>`,
  (type) => `Deep<${type}>`,
  (type) => `Each<${type}>`,
  (type) => `Second<[string, ${type}]>`,
  (type) => `Exclude<${type} | symbol, symbol>`,
  (type) => `Parameters<(a: ${type}) => void>[0]`,
  (type) => `Awaited<Promise<${type}>>`,
  (type) => `Record<"k", ${type}>["k"]`,
  (type) => `ReturnType<typeof make<${type}>>["made"]`,
  (type) => `Readonly<${type}>`,
  (type) => `Keyed<${type}>[Key.A]`,
  (type) => `Parameters<Call<${type}>>[0]`,
  (type) => `ReturnType<Call<${type}>>[number]`,
  (type) => `Renamed<Box<${type}>>["getV"]`,
  (type) => `Held<Map<string, ${type}>>`,
  (type) => `Extract<{ k: 1; v: ${type} } | { k: 2; v: Low }, { k: 1 }>["v"]`,
];

const leaves = [
  ["nat", nat],
  ["int", int],
  ["Low", { ...int, maximum: 2 }],
  ["number", number],
  ["string", string],
  ["Long", { ...string, minLength: 2 }],
  ["A", { ...string, pattern: "^a" }],
  ["boolean", boolean],
  ["null", { type: "null" }],
  ["0", constant(0)],
  [`"b"`, constant("b")],
];
const scalars = [-1, 0, 1, 2, 3, 1.5, "a", "b", "ab", "bb", true, null];

// Each draw is [source, schema, an arbitrary of values that come close to it].
const { type: types } = fc.letrec((tie) => ({
  type: fc.oneof(
    { maxDepth: 5, depthSize: "large" },
    fc.constantFrom(...leaves).map((leaf) => [...leaf, fc.constantFrom(...scalars)]),
    tie("type").map(([source, schema, values]) => [`(${source})[]`, array(schema), fc.array(values, { maxLength: 2 })]),
    tie("type").map(([source, schema, values]) => [
      `Record<string, ${source}>`,
      record(schema),
      fc.record({ x: values }),
    ]),
    fc
      .tuple(tie("type"), tie("type"))
      .chain(([a, b]) =>
        fc.constantFrom(
          [`[${a[0]}, ${b[0]}]`, tuple(a[1], b[1]), fc.tuple(a[2], b[2])],
          [
            `{ a: ${a[0]}; b?: ${b[0]} }`,
            object({ a: a[1], "b?": b[1] }),
            fc.record({ a: a[2], b: b[2] }, { requiredKeys: ["a"] }),
          ],
          [`({ a: ${a[0]} } & { b: ${b[0]} })`, object({ a: a[1], b: b[1] }), fc.record({ a: a[2], b: b[2] })],
          [
            `(({ a: ${a[0]} } | { b: ${b[0]} }) & ({ c: ${b[0]} } | {}))`,
            { anyOf: [{ a: a[1] }, { b: b[1] }].flatMap((one) => [object(one), object({ ...one, c: b[1] })]) },
            fc.record({ a: a[2], b: b[2], c: b[2] }, { requiredKeys: [] }),
          ],
          [`(${a[0]} | ${b[0]})`, { anyOf: [a[1], b[1]] }, fc.oneof(a[2], b[2])],
        ),
      ),
    {
      weight: 3,
      arbitrary: fc
        .tuple(tie("type"), fc.constantFrom(...disguises))
        .map(([[source, ...rest], hide]) => [hide(source), ...rest]),
    },
  ),
}));

const drawn = fc.sample(types, { seed, numRuns: Number(process.env.RUNS ?? 150) });
const sites = drawn.map(([source]) => `schema<${source}>();`).join("\n");
const [{ compiled, errors }] = await buildCases([`${declarations}\n${sites}`]);

test("a disguised type takes exactly the values that the plain one takes", () => {
  const ajv = new Ajv({ strict: false });
  const verdicts = new Set();
  for (const [index, [source, expected, values]] of drawn.entries()) {
    assert.ok(compiled[index].schema, `${source}\n${compiled[index].error}`);
    const [ours, theirs] = [ajv.compile(compiled[index].schema), ajv.compile(expected)];
    for (const value of fc.sample(values, { seed, numRuns: 60 })) {
      assert.equal(
        ours(value),
        theirs(value),
        `${source}\n${JSON.stringify(value)}\n${JSON.stringify(compiled[index].schema)}`,
      );
      verdicts.add(ours(value));
    }
  }
  assert.deepEqual(errors, []);
  assert.equal(verdicts.size, 2);
});
