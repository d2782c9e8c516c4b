// A guarded function that is assigned to a tool, or to what a tool calls, must stop the build.
import assert from "node:assert/strict";
import { test } from "node:test";
import { buildCases } from "./cases.js";

const functions = "/** @confirm */ function guarded() {} function plain() {}";
const files = {
  "shared.ts": `${functions} export const kept = { f: plain }; export const changed = { f: plain }; changed.f = guarded;`,
};

const lost = [
  "let f = plain; f = guarded; tools({ f });",
  "let f: (() => void) | undefined; f ??= guarded; tools({ f });",
  "let f = plain; ({ f } = { f: guarded }); tools({ f });",
  "let f = plain; [f] = [guarded]; tools({ f });",
  "let f = plain, g = plain; [, [g, f]] = [plain, [plain, guarded]]; tools({ f });",
  "let f = plain, g = plain; [g, f] = [...[plain], guarded]; tools({ f });",
  "let f = plain; [f = guarded] = [] as (() => void)[]; tools({ f });",
  "let f = plain; f = guarded; tools({ run: () => f() });",
  "let f = plain; f = guarded; tools({ run: () => (f satisfies () => void)() });",
  "tools({ run: () => (guarded satisfies () => void)() });",
  "tools({ run: () => (<() => void>guarded)() });",
  "let o = { f: plain }; o = { f: guarded }; tools(o);",
  "const o = { f: plain }; o.f = guarded; tools(o);",
  'const o = { f: plain }; o["f"] = guarded; tools({ ...o });',
  "const o = { f: plain }; const alias = o; alias.f = guarded; tools({ g: o.f });",
  "const o = { f: plain }; (o as any).f = guarded; const { f } = o; tools({ f });",
  "const o = { f: plain }; o.f = guarded; tools({ run: () => o.f() });",
  "const o = { f: plain }; Object.assign(o, { f: guarded }); tools(o);",
  'const o = { f: plain }; for (const key of ["f"] as const) o[key] = guarded; tools({ ...o });',
  "const o = { inner: { f: plain } }; o.inner.f = guarded; tools(o.inner);",
  "const o = { f: { f: plain } }; o.f = { f: plain }; o.f.f = guarded; tools(o.f);",
  "const o = { f: { f: plain } }; o.f.f = guarded; tools({ run: () => o.f.f() });",
  "function offer(o: { f(): void }) { o.f = guarded; return tools(o); }",
  "class A { f = plain; constructor() { this.f = guarded; } } class B extends A {} tools(new B());",
  "class A { #f = plain; arm() { this.#f = guarded; } run() { this.#f(); } } tools(new A());",
  "class A { static f = plain } A.f = guarded; tools({ f: A.f });",
  "class A { f() {} } A.prototype.f = guarded; tools(new A());",
  "namespace N { export let f = plain } N.f = guarded; tools(N);",
  "/** @confirm */ class Vault { open() {} } let f = plain; f = new Vault().open; tools({ f });",
  "let f = (pin: string) => {}; f = (/** @human */ pin: string) => {}; tools({ f });",
  'import { kept } from "./shared.js"; kept.f = guarded; tools(kept);',
  'import { changed } from "./shared.js"; tools(changed);',
];

const chain = (link, length = 40) => Array.from({ length }, (_, at) => link(`f${at + 1}`, `f${at}`)).join(" ");

// [source, whether `f` needs approval]
const sound = [
  ["let f = plain, g = plain; [f, g] = [plain, guarded]; tools({ f });", undefined],
  [
    "declare const two: [typeof plain, typeof guarded]; let f = plain, g = plain; [f, g] = two; tools({ f });",
    undefined,
  ],
  // A trace that doubled at each link would never end.
  [
    `const f0 = plain; ${chain((next, last) => `let ${next} = ${last}; ${next} = ${last};`)} tools({ f: f40 });`,
    undefined,
  ],
  [
    `const f0 = { f: plain }; ${chain((next, last) => `const ${next} = { f: ${last}.f }; ${next}.f = ${last}.f;`, 25)} tools(f25);`,
    undefined,
  ],
  ["/** @confirm */ let f = plain; f = guarded; tools({ f });", true],
  ["let f = plain; { let f = plain; f = guarded; } tools({ f });", undefined],
  ["const o = { f: plain }, other = { f: plain }; other.f = guarded; tools(o);", undefined],
  [
    "const log = (f: () => void) => () => f(); let f = plain; f = log(f); const o = { f }; o.f = log(o.f); tools(o);",
    undefined,
  ],
  ["class A { f() {} constructor() { this.f = this.f.bind(this); } } tools(new A());", undefined],
  ['import { kept } from "./shared.js"; tools(kept);', undefined],
];

const built = await buildCases(
  [...lost, ...sound.map(([source]) => source)].map((source) => `${functions} ${source}`),
  files,
);

test("a guard that is lost by assignment stops the build", () => {
  for (const [index, source] of lost.entries())
    assert.match(built[index].compiled[0].error ?? "", /^ts-chat\(lost-guard\)/, source);
});

test("an assignment that loses no guard builds", () => {
  for (const [index, [source, confirm]] of sound.entries()) {
    const { errors, compiled } = built[lost.length + index];
    assert.deepEqual([errors, compiled[0].members.f.confirm], [[], confirm], source);
  }
});
