// Tags must hold where types are put together, and computed types must not stop a build for nothing.
import { array, constant, nat, number, object, record, string, testSchemas, tuple } from "./cases.js";

const sizes = "/** @max 5 */ type Small = number; /** @min 10 */ type Large = number;";
const small = { ...number, maximum: 5 };
const large = { ...number, minimum: 10 };
const smallNat = { ...nat, maximum: 5 };
const either = { anyOf: [small, large] };
const open = (members, others) => object(members, { additionalProperties: others });
const patterned = (patternProperties, others = false) => ({ ...record(others), patternProperties });
const titled = (title, schema) => ({ ...schema, title });
const order = "interface O { a: { n: nat; m: number; list: { s: Small }[]; maybe?: { l: Large } } }";

const table = {
  "a record beside a named member": ["type T = { x: number } & Record<string, nat>", open({ x: nat }, nat)],
  "an index signature beside a named member": [
    "interface T { /** The x. @min 0 */ x: number; /** Another. @max 5 */ [key: string]: nat }",
    open({ x: { ...smallNat, minimum: 0, description: "The x." } }, { ...smallNat, description: "Another." }),
  ],
  "a looser member in an intersection with a record": [
    "type T = { /** @min 0 */ x: number } & Record<string, nat>",
    open({ x: nat }, nat),
  ],
  "records that an interface extends": [
    "interface T extends Record<string, nat>, Record<string, Small> { x: number }",
    open({ x: smallNat }, smallNat),
  ],
  "a record through a mapped type": ["type T = Partial<{ x: number } & Record<string, nat>>", open({ "x?": nat }, nat)],
  "a record of unions": [
    "interface T { a: number; b: Small; /** @max 4 */ c: number; d: string; [key: string]: Small | Large | string }",
    open({ a: either, b: small, c: { ...number, maximum: 4 }, d: string }, { anyOf: [small, large, string] }),
  ],
  "a record with a literal": [
    "interface T { a: number; b: 0; [key: string]: nat | 0 }",
    open({ a: { anyOf: [nat, constant(0)] }, b: constant(0) }, { anyOf: [nat, constant(0)] }),
  ],
  "a record of arrays": [
    "interface T { a: number[]; b: [number]; [key: string]: nat[] }",
    open({ a: array(nat), b: tuple(nat) }, array(nat)),
  ],
  "a record of objects": [
    "/** A dog. */ interface Dog { n: number; name: string } interface T { dog: Dog; [key: string]: { n: nat } }",
    open({ dog: object({ n: nat, name: string }, { description: "A dog." }) }, object({ n: nat })),
  ],
  "a record with a typia tag": [
    `type Big = number & { "typia.tag"?: { target: "number"; kind: "minimum"; value: 10; schema: { minimum: 10 } } };
     type T = { x: number } & Record<string, Big>`,
    open({ x: large }, large),
  ],
  "a member of another kind than the record's": [
    "type T = { x: string } & Record<string, nat>",
    open({ x: string }, nat),
  ],
  "a name that the record's key rules out": [
    "/** @pattern ^x */ type Key = string; type T = { n: number; x: number } & Record<Key, nat>",
    { ...open({ n: number, x: nat }, nat), propertyNames: { anyOf: [{ enum: ["n", "x"] }, { pattern: "^x" }] } },
  ],
  "template keys under a string key": [
    "interface T extends Record<string, nat> { [key: `a${string}`]: Small }",
    patterned({ "^a": smallNat }, nat),
  ],
  "template keys keep their own tags": [
    "interface T { [key: `a${string}`]: Small; [key: `b${string}`]: Large }",
    patterned({ "^a": small, "^b": large }),
  ],
  "generic template keys": [
    'type By<P extends string, V> = Record<`${P}${string}`, V>; type T = By<"a", Small> & By<"b", Large>',
    patterned({ "^a": small, "^b": large }),
  ],
  "indexed access picks its index signature": [
    'interface O { [key: `a${string}`]: Small; [key: number]: nat; [key: string]: number } type T = [O["ab"], O[1], O["z"]]',
    tuple(small, nat, number),
  ],
  "indexed access into two records": ["type T = (Record<string, nat> & Record<string, Small>)[string]", smallNat],
  "a constructor's parameters": [
    "class C { constructor(a: nat, /** @max 5 */ b: number) {} } type T = ConstructorParameters<typeof C>",
    tuple(titled("a", nat), titled("b", small)),
  ],
  "an inherited, overloaded constructor": [
    `class B<V> { constructor(a: nat); constructor(a: V, b: string); constructor(...all: unknown[]) {} }
     class C extends B<Small> {} type T = ConstructorParameters<typeof C>[0]`,
    small,
  ],
  "an instance type": [
    'class C { n: nat = 1; m = 1 } type I = InstanceType<typeof C>; type T = [I["n"], I["m"]]',
    tuple(nat, number),
  ],
  "a dotted path taken apart": [
    `${order} type At<V, P> = P extends \`\${infer H}.\${infer R}\` ? At<V[H & keyof V], R> : V[P & keyof V]; type T = [At<O, "a.n">, At<O, "a.m">]`,
    tuple(nat, number),
  ],
  "type-fest's Get": [
    `import type { Get } from "type-fest"; ${order}
     type T = [Get<O, "a.n">, Get<O, ["a", "m"]>, Get<O, "a.list[0].s">, Get<O, "a.maybe.l">]`,
    tuple(nat, number, small, large),
  ],
  "unions that meet": ["type T = { n: Small | Large } & { n: Small | Large }", object({ n: either })],
  "members of an intersection that look alike": [
    "type T = ({} | { a?: nat }) & { a: Small }",
    { anyOf: [object({ a: small }), object({ a: smallNat })] },
  ],
};

// The reader knows this type by its name and package, so the stand-in only has to give the checker's answer.
const files = {
  "node_modules/type-fest/package.json": { name: "type-fest", types: "index.d.ts" },
  "node_modules/type-fest/index.d.ts": "export type Get<Value, Path> = number;",
};

await testSchemas(
  Object.fromEntries(Object.entries(table).map(([name, [source, schema]]) => [name, [`${sizes} ${source}`, schema]])),
  files,
);
