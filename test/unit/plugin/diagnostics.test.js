import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { buildCases } from "./cases.js";

// name: [source, with ▸ where each diagnostic must point, then [code, path, part of the text] for each]
const table = {
  "a callback": ["tools({ f: (▸cb: () => void) => 0 });", ["no-json-form", "f.cb", "can only send JSON"]],
  "every problem at once, each with its path": [
    "interface O { list: { ▸s: symbol }[];\n ▸p: Promise<string>;\n ▸r?: RegExp } tools({ f: (o: O) => 0 });",
    ["no-json-form", "f.o.list[].s", "symbol"],
    ["no-json-form", "f.o.p", "Promise<string>"],
    ["no-json-form", "f.o.r", "RegExp"],
  ],
  "a class with methods": [
    "class Db { query() {} } tools({ f: (▸db: Db) => 0 });",
    ["no-json-form", "f.db", '"query"'],
  ],
  "a constructor": [
    "tools({ f: (▸make: { new (): object; size: number }) => 0 });",
    ["no-json-form", "f.make", "can only send JSON"],
  ],
  "a constructor type": [
    "tools({ f: (▸make: new () => object) => 0 });",
    ["no-json-form", "f.make", "can only send JSON"],
  ],
  "a class with private state": ["class Id { #n = 1 } tools({ f: (▸id: Id) => 0 });", ["no-json-form", "f.id", '"#n"']],
  "a platform object": ["tools({ f: (▸signal: AbortSignal) => 0 });", ["no-json-form", "f.signal", "AbortSignal"]],
  "an async generator": ["tools({ async *▸f() {} });", ["no-json-form", "f", "gathers"]],
  "a boxed string": ["tools({ f: (▸s: String) => 0 });", ["no-json-form", "f.s", "String"]],
  "keys that cannot be worked out": [
    "type Head<K> = K extends `${infer H extends string}_x` ? H : never; type Cut<O> = { [K in keyof O as Head<K>]: O[K] }; tools({ f: (▸o: Cut<{ a_x: nat }>) => 0 });",
    ["lost-constraint", "f.o.a", "@min"],
  ],
  never: ["tools({ f: (▸n: never) => 0 });", ["no-json-form", "f.n", "No JSON value"]],
  "a problem in a package points at the user's code": [
    `import type { Options } from "vendor"; tools({ f: (▸o: Options) => 0 });`,
    ["no-json-form", "f.o.onDone", "Omit"],
  ],
  "a generic wrapper around the call": [
    "const ask = <F extends Record<string, () => void>>(f: F) => new ChatClient().chat(▸f, { messages: [] });",
    ["open-type-parameter", "", "tools()"],
  ],
  "a generic spread": [
    "const add = <F extends object>(f: F) => tools(▸{ ...f, g: () => 1 });",
    ["open-type-parameter", "", "tools()"],
  ],
  "an open schema": ["const make = <V>() => schema<▸V[]>();", ["open-type-parameter", "schema[]", "V is not known"]],
  "a schema with no type": ["▸schema();", ["open-type-parameter", "", "schema<T>()"]],
  "a generic tool": ["tools({ f: <V>(▸v: V) => v });", ["open-type-parameter", "f.v", "fn<Order>"]],
  "a type parameter that ties two parameters": [
    "tools({ f: <V extends string>(▸a: V, ▸b: V) => a });",
    ["open-type-parameter", "f.a", "V"],
    ["open-type-parameter", "f.b", "V"],
  ],
  "a growing object": [
    "type Grow<V> = { ▸next?: Grow<V[]>; other?: Grow<[V, V]> }; tools({ f: (g: Grow<1>) => 0 });",
    ["growing-type", /^f\.g\./, "without end"],
  ],
  "a growing tuple": [
    "type Grow<V> = [Grow<V[]>?, Grow<Set<V>>?]; tools({ f: (▸g: Grow<1>) => 0 });",
    ["growing-type", /^f\.g\[0\]/, "without end"],
  ],
  "an unresolved type": [
    `// @ts-ignore\nimport type { Gone } from "./gone.js"; tools({ f: (▸g: Gone) => 0 });`,
    ["unresolved-type", "f.g", "import"],
  ],
  "a rest in the middle of a tuple": [
    "tools({ f: (▸t: [...string[], number]) => 0 });",
    ["unsupported-type", "f.t", "rest"],
  ],
  "an array narrowed by an intersection": [
    "tools({ f: (▸t: string[] & { 0: string }) => 0 });",
    ["unsupported-type", "f.t", "@minItems"],
  ],
  "bounds inside a template": [
    "/** @max 9 */ type D = int; tools({ f: (▸t: `v${D}`) => 0 });",
    ["unsupported-type", "f.t", "@pattern"],
  ],
  "misspelt tags": [
    "tools({ /** ▸@comfirm */ f: (/** ▸@mni 1 */ a: number, /** ▸@maxlength 3 */ b: string, /** ▸@minLen 1 */ c: string) => 0 });",
    ["unknown-tag", "f", "@confirm"],
    ["unknown-tag", "f.a", "@min"],
    ["unknown-tag", "f.b", "@maxLength"],
    ["unknown-tag", "f.c", "@minLength"],
  ],
  "tags that fit nothing": [
    "/** ▸@minItems 1 */ type N = number; tools({ /** ▸@min 1 */ f: (n: N, /** ▸@min 1 */ s: string[], /** ▸@confirm */ b: boolean) => 0 });",
    ["misplaced-tag", "f.n", "arrays"],
    ["misplaced-tag", "f", "a parameter"],
    ["misplaced-tag", "f.s", "numbers"],
    ["misplaced-tag", "f.b", "functions"],
  ],
  "bad tag values": [
    `tools({ f: (/** ▸@pattern ([ */ a: string, /** ▸@min 1,5 */ b: number, /** ▸@minItems -1 */ c: 1[], /** ▸@format mail */ d: string,
      /** ▸@type intt */ e: number, /** ▸@pattern /^a$/i */ g: string, /** ▸@max 1 000 */ h: number) => 0 });`,
    ["bad-tag-value", "f.a", "regular expression"],
    ["bad-tag-value", "f.b", '"1,5"'],
    ["bad-tag-value", "f.c", "whole number"],
    ["bad-tag-value", "f.d", "email"],
    ["bad-tag-value", "f.e", "int32"],
    ["bad-tag-value", "f.g", "slashes"],
    ["bad-tag-value", "f.h", '"1 000"'],
  ],
  "bounds that contradict": [
    "tools({ f: (/** ▸@max 0 */ a: nat, /** @min 1.2 ▸@max 1.8 */ b: int, /** @minLength 3 ▸@maxLength 2 */ c: string, /** ▸@minItems 3 */ d: [1, 2]) => 0 });",
    ["contradictory-bounds", "f.a", "@min 1, @max 0"],
    ["contradictory-bounds", "f.b", "@type int"],
    ["contradictory-bounds", "f.c", "@minLength 3"],
    ["contradictory-bounds", "f.d", "its type"],
  ],
  "defaults that break their constraints": [
    `tools({ f: (a: nat = ▸0, /** ▸@default 11 @max 10 */ b?: number, /** ▸@default fats */ c?: "fast" | "slow") => 0 });`,
    ["bad-default", "f.a", "default 0"],
    ["bad-default", "f.b", "default 11"],
    ["bad-default", "f.c", "default fats"],
  ],
  "a @param for no parameter": [
    "tools({ /** ▸@param cuont many\n ▸@param o.z gone */ f: (count: number, o: { x: 1 }) => 0 });",
    ["unknown-parameter", "f", "count, o"],
    ["unknown-parameter", "f", "o.z"],
  ],
  "a constraint that cannot be followed": [
    'type Pick1<S> = S extends `a${string}` ? nat : int; type Via<S extends string> = Pick1<`${S}${number}`>; tools({ f: (▸n: Via<"a">) => 0 });',
    ["lost-constraint", "f.n", "Write this value's type out"],
  ],
  "@confirm lost through wrappers and annotations": [
    `/** @confirm */ function drop(id: string) {}
     const logged = <A extends unknown[]>(f: (...args: A) => void) => (...args: A) => f(...args);
     const typed: (id: string) => void = drop; const kit = tools({ drop });
     tools({ ▸a: logged(drop), ▸b: (id: string) => drop(id), ▸typed, ▸c: drop as (id: string) => void, ▸d: (id: string) => kit.drop(id) });`,
    ...["a", "b", "typed", "c", "d"].map((name) => ["lost-guard", name, '@confirm of "drop"']),
  ],
  "@confirm lost through an annotated object": [
    `interface Api { ▸drop(): void } const api: Api = { /** @confirm */ drop() {} }; tools(api);
     interface Other { ▸wipe(): void } class Impl { /** @confirm */ wipe() {} } const make = (): Other => new Impl(); tools(make());`,
    ["lost-guard", "drop", "@confirm"],
    ["lost-guard", "wipe", "@confirm"],
  ],
  "a member that its record's tags rule out": [
    "tools({ f: (o: { /** @max 0 */ x: number } & Record<string, Big>) => 0 });\n/** @min 10 */ type ▸Big = number;",
    ["contradictory-bounds", "f.o.x", "@max 0"],
  ],
  "@human lost through a wrapper": [
    "const pay = (/** @human */ card: string) => 0; const wrap = (f: (c: string) => void) => (c: string) => f(c); tools({ ▸pay: wrap(pay) });",
    ["lost-guard", "pay", "@human"],
  ],
  "@human on a type, or one of several, lost through a wrapper or an override": [
    `interface Card { /** @human */ pin: string } const pay = (card: Card) => 0; declare const ask: (/** @human */ a: string, /** @human */ b: string) => void;
     const wrap = (f: typeof pay) => (card: { pin: string }) => f(card); const half = (f: typeof ask) => (/** @human */ a: string, b: string) => f(a, b);
     class A { m(card: Card) {} } class B extends A { override ▸m(card: { pin: string }) {} } tools(new B());
     tools({ ▸pay: wrap(pay), ▸ask: half(ask) });`,
    ...["m", "pay", "ask"].map((name) => ["lost-guard", name, "@human"]),
  ],
  "@confirm lost through a callback or a cast": [
    "/** @confirm */ function drop(id: string) {} tools({ ▸a: (ids: string[]) => ids.map(drop), ▸b: () => (drop as () => void)() });",
    ["lost-guard", "a", "@confirm"],
    ["lost-guard", "b", "@confirm"],
  ],
  "tags behind their declarations": [
    "tools({ f: (pin: string /** ▸@human */, o: { card: string; // ▸@human\n note: string }) => 0 });",
    ["misplaced-tag", "f.pin", "in front"],
    ["misplaced-tag", "f.o.card", "in front"],
  ],
  "a tag written like a decorator": [
    "tools({ f: (/** ▸@min(1) */ n: number) => 0 });",
    ["bad-tag-value", "f.n", "a number"],
  ],
  "two templates at once": [
    "tools({ f: (▸s: `a${string}` & `${string}z`) => 0 });",
    ["unsupported-type", "f.s", "@pattern"],
  ],
  "a trail that ends in nothing": [
    "class Box { set size(n: nat) {} } tools({ f: (▸n: Box['size']) => 0 });",
    ["lost-constraint", "f.n", "@min"],
  ],
  "a hidden parameter that is required": [
    "tools({ f: (/** @internal */ ▸key: string) => 0 });",
    ["hidden-required", "f.key", "optional"],
  ],
  "functions with no names": [
    "declare const fns: Record<string, () => void>; tools(▸fns);",
    ["unreadable-tools", "", "index signature"],
  ],
  "an array of functions": [
    "tools(▸[() => 1] as (() => 1)[]);",
    ["unreadable-tools", "", "not an object of functions"],
  ],
};

const rows = Object.entries(table);
const built = await buildCases(
  [
    ...rows.map(([, [source]]) => `\n${source.replaceAll("▸", "")}`),
    "export const kit = tools({ f: (cb: () => void) => 0 });",
  ],
  {
    "node_modules/vendor/package.json": { name: "vendor", types: "index.d.ts" },
    "node_modules/vendor/index.d.ts": "export interface Options { onDone?: () => void }",
  },
);

function markedPositions(source) {
  return source
    .split("\n")
    .flatMap((text, line) => [...text.matchAll(/▸/g)].map(({ index }, before) => `${line + 2},${index - before + 1}`));
}

for (const [index, [name, [source, ...expected]]] of rows.entries()) {
  test(name, () => {
    const { errors, compiled } = built[index];
    const found = errors.map(
      (line) => /\((\d+,\d+)\): error TS91\d{3}: ts-chat\(([\w-]+)\): (?:(\S+): )?(.*)/.exec(line) ?? assert.fail(line),
    );
    assert.deepEqual(
      found.map(([, position, code]) => [position, code]),
      markedPositions(source).map((position, at) => [position, expected[at][0]]),
      errors.join("\n"),
    );
    for (const [at, [, , , path = "", text]] of found.entries()) {
      assert.match(
        path,
        typeof expected[at][1] === "string"
          ? new RegExp(`^${expected[at][1].replace(/\W/g, "\\$&")}$`)
          : expected[at][1],
      );
      assert.ok(text.includes(expected[at][2]), text);
    }
    assert.ok(compiled.at(-1).error);
  });
}

test("output that is emitted despite an error throws the true reason", async () => {
  await assert.rejects(built.at(-1).load(), /no-json-form\): f\.cb: This is a function/);
});

test("the manual explains every code under its number", () => {
  const page = readFileSync(new URL("../../../docs/diagnostics.md", import.meta.url), "utf8");
  const codes = new Map(
    [...built[0].output.matchAll(/TS(91\d{3}): ts-chat\(([\w-]+)\)/g)].map(([, number, code]) => [number, code]),
  );
  assert.equal(codes.size, 15);
  for (const [number, code] of codes) assert.ok(page.includes(`| \`${code}\` | ${number} |`), code);
});
