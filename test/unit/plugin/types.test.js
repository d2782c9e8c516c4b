import {
  array,
  boolean,
  constant,
  int,
  nat,
  number,
  object,
  oneOf,
  record,
  ref,
  string,
  testSchemas,
  tuple,
} from "./cases.js";

const date = { type: "string", format: "date-time", "x-native": "Date" };
const row = "interface Row { id: string; /** @max 9 */ rank: nat }";
const rank = { ...nat, maximum: 9 };
const text = (pattern) => ({ type: "string", pattern });

const files = {
  "whole.ts": "/** @type int */ export type Whole = number;\n/** @min 1 */ export type Qty = Whole;",
  "barrel.ts": `export type { Qty as Amount } from "./whole.js"; export * as units from "./whole.js";`,
  "node_modules/vendor/package.json": { name: "vendor", types: "index.d.ts" },
  "node_modules/vendor/index.d.ts": `
    /** @min 0 */ export type Cents = number;
    export interface Sloppy {
      /** The size. @min small @maximun 3 @minLength 2 @default huge */ size: number;
      /** @pattern ([ @format int64 @default 5 @confirm */ list: boolean[];
      /** @min 5 @max 1 */ level: number;
      /** @internal */ wanted: string;
    }
    /** Flattens a type, and has a long story to tell about it. */
    export type Simplify<T> = { [K in keyof T]: T[K] } & {};`,
};

await testSchemas(
  {
    "an interface that mentions this": [
      "interface T { next?: this; n: nat }",
      { ...object({ "next?": ref("T"), n: nat }), $defs: { T: object({ "next?": ref("T"), n: nat }) } },
    ],
    "a numeric name is read as the number": [
      `type T = { __a: string; "b-c"?: nat; 0x10: boolean }`,
      object({ __a: string, "b-c?": nat, 16: boolean }, { required: ["__a", "16"] }),
    ],
    "a type literal keeps its quoted and underscored names": [
      `type T = { __a: string; "b-c"?: nat; readonly "\\u0064": boolean }`,
      object({ __a: string, "b-c?": nat, d: boolean }),
    ],
    "each instance of a type literal has its own members": [
      "type Box<V> = { v: V }; type T = { a: Box<string>; b: Box<nat> }",
      object({ a: object({ v: string }), b: object({ v: nat }) }),
    ],
    // Structure
    primitives: [
      "type T = { a: string; b?: number; c: boolean; d: null }",
      object({ a: string, "b?": number, c: boolean, d: { type: "null" } }),
    ],
    "literals keep their written order": [`type T = "z" | "a" | "m"`, oneOf("z", "a", "m")],
    "mixed literals": [
      `type T = "a" | 1 | -2 | true | null`,
      { anyOf: [constant("a"), oneOf(1, -2), constant(true), { type: "null" }] },
    ],
    "a union of bare types": ["type T = string | number | boolean", { type: ["string", "number", "boolean"] }],
    "a nullable bounded number": ["type T = nat | null", { type: ["integer", "null"], minimum: 1 }],
    "a key that takes undefined is still required": [
      "type T = { a: string | undefined; b?: never }",
      object({ a: string }),
    ],
    "any and unknown": [
      "type T = { a: any; b: unknown[]; c: object; d: Record<string, unknown> }",
      object({ a: {}, b: { type: "array" }, c: { type: "object" }, d: { type: "object" } }),
    ],
    "extends, with generics": [
      "interface A<V> { a: V } interface B { b: string } interface T extends A<nat>, B { c: boolean }",
      object({ a: nat, b: string, c: boolean }),
    ],
    "merged interfaces": ["interface T { a: nat } interface T { b: int }", object({ a: nat, b: int })],
    "an intersection": ["type T = { a: nat } & { b: string }", object({ a: nat, b: string })],
    "an intersection over a union": [
      `type T = ({ k: "a"; v: nat } | { k: "b"; v: int }) & { id: string }`,
      { anyOf: [object({ k: constant("a"), v: nat, id: string }), object({ k: constant("b"), v: int, id: string })] },
    ],
    "impossible intersections drop out": [
      `type T = ({ k: "a"; v: nat } | { k: "b"; v: int }) & { k: "b" }`,
      object({ k: constant("b"), v: int }),
    ],
    "enum members show their names and comments": [
      "enum T { /** next week */ Slow = 1, /** today */ Fast = 2, /** @internal */ Warp = 3 }",
      {
        anyOf: [
          { ...constant(1), description: "Slow: next week" },
          { ...constant(2), description: "Fast: today" },
        ],
      },
    ],
    "a plain string enum": [`enum T { Up = "up", DownLeft = "down_left" }`, oneOf("up", "down_left")],
    "comments on union members": [
      `type T =\n /** first */\n | "a"\n | /** second */ "b"`,
      {
        anyOf: [
          { ...constant("a"), description: "first" },
          { ...constant("b"), description: "second" },
        ],
      },
    ],
    tuples: [
      "type T = readonly [at: nat, label?: string, ...rest: int[]]",
      {
        type: "array",
        prefixItems: [
          { ...nat, title: "at" },
          { ...string, title: "label" },
        ],
        minItems: 1,
        items: { ...int, title: "rest" },
      },
    ],
    "spread tuples": ["type P = [nat, string]; type T = [...P, int]", tuple(nat, string, int)],
    "the empty tuple": ["type T = []", { type: "array", maxItems: 0 }],
    "an index signature beside properties": [
      "interface T { a: nat; [key: string]: int }",
      object({ a: nat }, { additionalProperties: int }),
    ],
    "records with literal keys": [`type T = Partial<Record<"a" | "b", nat>>`, object({ "a?": nat, "b?": nat })],
    "records with number keys": [
      "type T = Record<nat, string>",
      { ...record(false), patternProperties: { "^[1-9]\\d*$": string } },
    ],
    "records with template keys": [
      "type T = { [key: `x-${string}`]: nat }",
      { ...record(false), patternProperties: { "^x-": nat } },
    ],
    "records with bounded keys": [
      "/** @minLength 2 */ type Key = string; type T = Record<Key, nat>",
      { ...record(nat), propertyNames: { minLength: 2 } },
    ],
    "templates escape their text": ["type T = `v${nat}.${int}`", text("^v[1-9]\\d*\\.-?(?:0|[1-9]\\d*)$")],
    "templates with text holes": ["type T = `${string}@${string}.com`", text("^[^@]*@[\\s\\S]*\\.com$")],
    "finite templates": ['type T = `${"b" | "a"}-${1 | 2}`', oneOf("b-1", "b-2", "a-1", "a-2")],
    "case types": ["type T = Uppercase<string>", text("^\\P{Changes_When_Uppercased}*$")],
    brands: [
      `declare const tag: unique symbol; type T = [string & { readonly __tag: "sku" }, nat & { [tag]: 1 }, { a: nat } & { [tag]: 1 }]`,
      tuple(string, nat, object({ a: nat })),
    ],
    "open string unions": [`type T = "a" | "b" | (string & {})`, { anyOf: [oneOf("a", "b"), string] }],
    "readonly forms": [
      "type T = Readonly<{ a: readonly nat[]; b: ReadonlyArray<int> }>",
      object({ a: array(nat), b: array(int) }),
    ],
    "an interface that extends Array": ["interface T extends Array<nat> {}", array(nat)],
    "data-only classes": [
      "class T { static x = 1; a: nat = 1; constructor(public b: int, c: string) {} }",
      object({ a: nat, b: int }),
    ],
    "native values": [
      "type T = { d: Date; u: URL; b: Uint8Array; /** @min 0 */ n: bigint; s: ReadonlySet<nat>; m: Map<string, nat>; p: Map<nat, Date> }",
      object({
        d: date,
        u: { type: "string", format: "uri", "x-native": "URL" },
        b: { type: "string", contentEncoding: "base64", "x-native": "Uint8Array" },
        n: { type: ["integer", "string"], pattern: "^-?\\d+$", "x-native": "bigint", minimum: 0 },
        s: array(nat, { uniqueItems: true, "x-native": "Set" }),
        m: { ...record(nat), "x-native": "Map" },
        p: array(tuple(nat, date), { "x-native": "Map" }),
      }),
    ],
    "a type of the user's that is named like a native one": [
      "interface Date { day: nat } type T = Date",
      object({ day: nat }),
    ],
    "odd keys": [
      `type T = { __proto__: nat; "a-b": int; 0: string; constructor: string }`,
      object(
        { ["__proto__"]: nat, "a-b": int, 0: string, constructor: string },
        { required: ["__proto__", "a-b", "0", "constructor"] },
      ),
    ],

    // Sharing
    "a recursive union": [
      "type Rule = { eq: string } | { all: Rule[] }; type T = { rules: Rule[] }",
      object(
        { rules: array(ref("Rule")) },
        { $defs: { Rule: { anyOf: [object({ eq: string }), object({ all: array(ref("Rule")) })] } } },
      ),
    ],
    "mutual recursion": [
      "interface A { b?: B } interface B { a: A; n: nat } type T = A[]",
      array(ref("A"), { $defs: { A: object({ "b?": object({ a: ref("A"), n: nat }) }) } }),
    ],
    "a recursive generic": [
      "interface Tree<V> { v: V; kids: Tree<V>[] } type T = [Tree<nat>, Tree<int>]",
      {
        ...tuple(ref("Tree"), ref("Tree2")),
        $defs: {
          Tree: object({ v: nat, kids: array(ref("Tree")) }),
          Tree2: object({ v: int, kids: array(ref("Tree2")) }),
        },
      },
    ],
    "recursion through arrays alone": [
      "type Nested = nat | Nested[]; type T = { n: Nested }",
      object({ n: ref("Nested") }, { $defs: { Nested: { anyOf: [nat, array(ref("Nested"))] } } }),
    ],
    "large repeated types are shared, with their comment once": [
      "/** A place. */ interface Address { street: string; city: string; country: string } type T = { from: Address; /** Where to. */ to: Address }",
      object(
        { from: ref("Address"), to: { ...ref("Address"), description: "Where to." } },
        { $defs: { Address: object({ street: string, city: string, country: string }, { description: "A place." }) } },
      ),
    ],
    "small repeated types stay inline": [
      "interface Id { id?: int } type T = [Id, Id]",
      tuple(object({ "id?": int }), object({ "id?": int })),
    ],

    // Constraints on aliases
    "alias chains across files": [
      `import type { Qty } from "./whole.js"; type T = { xs: Qty[]; /** @min 5 */ n?: Qty; t: [Qty] }`,
      object({ xs: array(nat), "n?": { ...int, minimum: 5 }, t: tuple(nat) }),
    ],
    "re-exports, namespaces and import types": [
      `import type { Amount, units } from "./barrel.js"; type T = [Amount, units.Qty, import("./whole.js").Whole]`,
      tuple(nat, nat, int),
    ],
    "the nearest tag wins, even when looser": ["/** @min 0 */ type T = nat", { ...int, minimum: 0 }],
    "both sides of an intersection hold": [
      "/** @multipleOf 2 @min -4 */ type Even = number; type T = nat & Even",
      { ...nat, multipleOf: 2 },
    ],
    "two patterns both hold": [
      "/** @pattern a */ type A = string; /** @pattern b */ type B = string; type T = A & B",
      { ...text("a"), allOf: [{ pattern: "b" }] },
    ],
    "aliases of one primitive stay apart": [
      "/** @max -1 */ type Debt = number; type T = nat | Debt | 0",
      { anyOf: [nat, { ...number, maximum: -1 }, constant(0)] },
    ],
    "a bare member absorbs a bounded one": ["type T = nat | number", number],
    "arrays of different aliases": [
      "/** @format email */ type Email = string; type T = nat[] | Email[] | int[]",
      { anyOf: [array(nat), array({ ...string, format: "email" }), array(int)] },
    ],
    "instances of one generic": [
      "interface Box<V> { v: V } type T = Box<nat> | Box<string>",
      { anyOf: [object({ v: nat }), object({ v: string })] },
    ],
    "generic defaults": ["type Page<V = nat, W = V[]> = { w: W }; type T = Page", object({ w: array(nat) })],
    "Partial and Omit": [
      `${row} /** Edit */ type T = Partial<Omit<Row, "id">>`,
      object({ "rank?": rank }, { description: "Edit" }),
    ],
    "Pick and Required": [`${row} type T = Required<Pick<Partial<Row>, "rank">>`, object({ rank })],
    "a property that is omitted and added again": [
      `${row} type T = Omit<Row, "rank"> & { rank: number }`,
      object({ id: string, rank: number }),
    ],
    "the standard library's comments never show": ["type T = Record<string, number>", record(number)],
    "indexed access": [
      `${row} type L = { list: Row[]; pair: [int, nat] }; type T = [Row["rank"], L["list"][number]["rank"], L["pair"][1]]`,
      tuple(rank, rank, nat),
    ],
    "values of an object": [`${row} type T = Row[keyof Row]`, { anyOf: [string, rank] }],
    "NonNullable, Exclude and Extract": [
      `type U = nat | string | null; type S = { k: "a"; v: nat } | { k: "b"; v: int }; type T = [NonNullable<nat | null>, Exclude<U, string | null>, Extract<S, { k: "b" }>["v"]]`,
      tuple(nat, nat, int),
    ],
    "conditional types take their branch": [
      `type If<V> = V extends string ? nat : int; type T = [If<"a">, If<1>]`,
      tuple(nat, int),
    ],
    infer: [
      "type Item<V> = V extends (infer I)[] ? I : never; type Inner<V> = V extends Promise<infer I> ? I : V; type T = [Item<nat[]>, Inner<Promise<int>>]",
      tuple(nat, int),
    ],
    "Parameters, ReturnType and Awaited": [
      "declare function f(a: string, b: nat): Promise<int>; type T = { p: Parameters<typeof f>[1]; r: Awaited<ReturnType<typeof f>> }",
      object({ p: nat, r: int }),
    ],
    "a recursive mapped type": [
      `type Deep<V> = V extends (infer I)[] ? Deep<I>[] : V extends Date ? V : V extends object ? { [K in keyof V]?: Deep<V[K]> } : V;
       interface Order { /** @minItems 1 */ lines: { n: nat }[]; at: Date } type T = Deep<Order>`,
      object({ "lines?": array(object({ "n?": nat }), { minItems: 1 }), "at?": date }),
    ],
    "a recursive mapped type over a recursive type": [
      "type Deep<V> = { [K in keyof V]?: Deep<V[K]> }; interface Node { n: nat; left: Node; right: Node } type T = { root: Deep<Node> }",
      object(
        { root: ref("Root") },
        { $defs: { Root: object({ "n?": nat, "left?": ref("Root"), "right?": ref("Root") }) } },
      ),
    ],
    "renamed keys": [
      `${row} type T = { [K in keyof Row as \`get\${Capitalize<K>}\`]: Row[K] }`,
      object({ getId: string, getRank: rank }),
    ],
    "keys renamed through an intersection": [
      `${row} type T = { [K in keyof Row as \`x\${Capitalize<string & K>}\`]: Row[K] }`,
      object({ xId: string, xRank: rank }),
    ],
    "keys picked by their values": [
      `${row} type By<O, V> = { [K in keyof O as O[K] extends V ? K : never]: O[K] }; type T = By<Row, number>`,
      object({ rank }),
    ],
    "a union turned into an intersection": [
      "type All<U> = (U extends any ? (k: U) => void : never) extends (k: infer I) => void ? I : never; type T = All<{ a: nat } | { b: int }>",
      object({ a: nat, b: int }),
    ],
    "two bases that declare one property": [
      "interface A { /** A count. @min 1 */ n: number } interface B { /** @max 9 */ n: number } interface T extends A, B {}",
      object({ n: { ...number, minimum: 1, maximum: 9, description: "A count." } }),
    ],
    "the this type": [
      "interface List { n: nat; next?: this } type T = List[]",
      array(ref("List"), { $defs: { List: object({ n: nat, "next?": ref("List") }) } }),
    ],
    "a recursive type behind a lost trail": [
      `interface Link<V> { v: V; next?: Link<V> } const links = ["a"].map((v) => ({ v }) as Link<string>); type T = typeof links`,
      array(ref("Link"), { $defs: { Link: object({ v: string, "next?": ref("Link") }) } }),
    ],
    "computed keys": [
      'enum K { A = "a" } interface O { [K.A]: nat; ["b-c"]: int } type T = [O[K.A], O["b-c"]]',
      tuple(nat, int),
    ],
    "a call signature": ["interface F { (n: nat): int } type T = [Parameters<F>[0], ReturnType<F>]", tuple(nat, int)],
    "records that must both hold": ["type T = Record<string, nat> & Record<string, int>", record(nat)],
    "a condition on an optional property": [
      "type If<V> = { a?: V } extends { a: string } ? number : nat; type T = If<string>",
      nat,
    ],
    "a comment on several members is sent once": [
      '/** Colour. */ type C = "r" | "g"; type T = C | number',
      { anyOf: [{ ...oneOf("r", "g"), description: "Colour." }, number] },
    ],
    "other tools' habits": [
      "/** @format */\n\ntype T = { /** @format int64 */ n: number; /** @default null */ s?: string; o: Object }",
      object({ n: int, "s?": string, o: { type: "object" } }),
    ],
    "arrays that the checker merges": [
      "type Copy<V> = { [K in keyof V]: V[K] }; type T = Copy<nat[] | Array</** @max 0 */ int>>",
      { anyOf: [array(nat), array({ ...int, maximum: 0 })] },
    ],
    "a readonly Date": ["type T = Readonly<Date>", date],
    "a mapped type that changes the value": [
      `${row} type T = { [K in keyof Row]: boolean }`,
      object({ id: boolean, rank: boolean }),
    ],
    "a mapped union": [
      `type S = { k: "a"; v: nat } | { k: "b"; v: int }; type T = Readonly<S>`,
      { anyOf: [object({ k: constant("a"), v: nat }), object({ k: constant("b"), v: int })] },
    ],
    "a mapped tuple": [
      "type Wrap<V> = { [K in keyof V]: V[K][] }; type T = Wrap<[nat, int]>",
      tuple(array(nat), array(int)),
    ],
    typeof: [
      "declare const n: nat; const o = { n, list: [n], cast: 2 as int, sum: n + 1 }; type T = typeof o",
      object({ n: nat, list: array(nat), cast: int, sum: number }),
    ],
    "what a generic function returns": [
      "declare const n: nat; const box = <V>(v: V) => ({ v }); const made = box(n); type T = typeof made",
      object({ v: nat }),
    ],
    "values of a constant list": [
      `const sizes = ["s", "m"] as const; type T = (typeof sizes)[number]`,
      oneOf("m", "s"),
    ],
    "a property that is declared again": [
      "interface A { /** The count. @max 9 */ n: number } interface T extends A { /** @min 2 */ n: int }",
      object({ n: { ...int, minimum: 2, maximum: 9, description: "The count." } }),
    ],

    // Comments
    "every constraint tag": [
      `type T = {
        /** @type uint32 @exclusiveMinimum 0 @exclusiveMaximum 1_000 @multipleOf 5 */ n: number;
        /** @format uuid @minLength 1 @maxLength 40 */ s: string;
        /** @minItems 1 @maxItems 3 @uniqueItems */ a: string[];
        /** @minProperties 1 */ r: Record<string, string> }`,
      object({
        n: { ...int, minimum: 0, maximum: 4294967295, exclusiveMinimum: 0, exclusiveMaximum: 1000, multipleOf: 5 },
        s: { ...string, format: "uuid", minLength: 1, maxLength: 40 },
        a: array(string, { minItems: 1, maxItems: 3, uniqueItems: true }),
        r: { ...record(string), minProperties: 1 },
      }),
    ],
    "a regex passes through untouched": [
      String.raw`/** A handle. @pattern ^[a-z @min ]+\.\d{2} @x$ @minLength 3 */ type T = string`,
      { ...text(String.raw`^[a-z @min ]+\.\d{2} @x$`), minLength: 3, description: "A handle." },
    ],
    "a tag goes to the member or items that it fits": [
      "type T = { /** @min 2 @minLength 1 */ u: nat | string; /** @min 2 @minItems 1 */ a: nat[][] }",
      object({
        u: {
          anyOf: [
            { ...int, minimum: 2 },
            { ...string, minLength: 1 },
          ],
        },
        a: array(array({ ...int, minimum: 2 }), { minItems: 1 }),
      }),
    ],
    "bounds filter literals": ["/** @min 1 */ type T = 0 | 1 | 2", oneOf(1, 2)],
    "a tag in a type position": ["type T = Array</** @min 3 */ int>", array({ ...int, minimum: 3 })],
    "stacked comments": [
      "/** A licence. */\n\n/** @min 1 */\n/** @max 2 */ type T = number",
      { ...number, minimum: 1, maximum: 2 },
    ],
    "defaults and examples are read by type": [
      `type T = { /** @default 5 @example 7 */ n?: nat; /** @default 5 */ s?: string; /** @default fast */ m?: "fast" | "slow";
        /** @default [1] @example not data */ a?: nat[]; /** When. @default the current time */ d?: Date }`,
      object({
        "n?": { ...nat, default: 5, examples: [7] },
        "s?": { ...string, default: "5" },
        "m?": { ...oneOf("fast", "slow"), default: "fast" },
        "a?": array(nat, { default: [1] }),
        "d?": { ...date, description: "When. Default: the current time" },
      }),
    ],
    "deprecated, hidden and human": [
      "/** @human */ type Secret = string; type T = { /** @deprecated use b */ a: string; /** @internal */ b?: () => void; /** @human */ card: string; keys: Record<string, Secret[]> }",
      object({
        a: { ...string, description: "Deprecated: use b", deprecated: true },
        card: { ...string, "x-human": true },
        keys: { ...record(array(string)), "x-human": true },
      }),
    ],
    prose: [
      "/**\n * See {@link T} and {@link https://example.com | the site}, ask @sam or sam@example.com.\n *\n * - C:\\dir, \\@min, `@max 1`, a < b\n * @remarks More.\n * @openapi other tools' tags\n */ type T = string",
      {
        ...string,
        description:
          "See T and the site (https://example.com), ask @sam or sam@example.com.\n\n- C:\\dir, @min, `@max 1`, a < b\n\nMore.",
      },
    ],
    "CRLF line ends": [
      "/**\r\n * One.\r\n * Two.\r\n * @pattern ^a$\r\n */\r\ntype T = string",
      { ...text("^a$"), description: "One.\nTwo." },
    ],
    "quotes and separators stay text": [
      '/** It\'s "é😀" \\n ${x} \u2028 </script> */ type T = string',
      { ...string, description: 'It\'s "é😀" \\n ${x} \u2028 </script>' },
    ],

    // Packages
    "tags in a package's declarations": [
      `import type { Cents, Simplify } from "vendor"; type T = Simplify<{ c: Cents }>`,
      object({ c: { ...number, minimum: 0 } }),
    ],
    "a package's sloppy comments are passed over": [
      `import type { Sloppy } from "vendor"; type T = Sloppy`,
      object({ size: { ...number, description: "The size." }, list: array(boolean), level: number, wanted: string }),
    ],
  },
  files,
);
