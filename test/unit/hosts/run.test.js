import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { cli, linkProject } from "../../support/compile.js";
import { run, start } from "../../support/project.js";
import { app, steps, supervise, tsconfig } from "../../support/toolchains.js";

const lean = { lib: ["es2022"] };

const mixed = {
  ...app,
  "tsconfig.json": tsconfig({ ...lean, paths: { "@/*": ["./src/*"] } }),
  "src/kit.js": `throw new Error("an old build");`,
  "src/colour/index.ts": `import { Hue } from "./colour.js";\nexport { Hue };\nexport { Colour, Shade as Tone } from "./colour.js";\n`,
  "src/colour/colour.ts": "export const enum Colour { red = 7 }\nexport type Hue = 1;\nexport interface Shade {}\n",
  "src/old.cts": "export const loader = typeof require.cache;\n",
  "src/late.mts": "export const late = await Promise.resolve(5);\n",
  "scripts/main.ts": `#!/usr/bin/env node
import { tools } from "ts-chat";
import { Colour } from "@/colour";
import { shown } from "../src/kit.js";
import { loader } from "../src/old.cjs";
import("../src/late.mts").then(({ late }) => {
  console.log(shown, Colour.red, loader, late, typeof require, process.argv.slice(2).join());
  if (tools({ id: (n: number) => n })) throw new Error("here");
});
`,
};

for (const [version, type, require] of [
  [7, "module", "undefined"],
  [7, "commonjs", "function"],
  [5, "module", "undefined"],
]) {
  test(`a ${type} package runs, in every form of import, on TypeScript ${version}`, async () => {
    const project = linkProject(version, { ...mixed, "package.json": { type } });
    const { stdout, stderr, status } = await project.cli(["run", "scripts/main.ts", "-p", "--help", "a b"]);
    assert.equal(stdout, `${steps[0].shown} 7 object 5 ${require} -p,--help,a b\n`, stderr);
    assert.match(stderr, /at .*scripts\/main\.ts:8:46\)/);
    assert.equal(status, 1);
  });
}

test("with no tsconfig.json, no package type and no TypeScript, top-level await still runs", async () => {
  const main = `const { shown } = await import("./kit");\nconsole.log(await (String)(shown));\nprocess.exitCode = 7;\n`;
  const project = linkProject(7, { ...app, "src/main.ts": main });
  for (const name of ["tsconfig.json", "package.json", "node_modules/typescript"]) rmSync(join(project.dir, name));
  const args = ["--import", "ts-chat/register", "src/main.ts"];
  const { output, status } = await run(process.execPath, args, { cwd: project.dir, mayFail: true });
  assert.deepEqual([output.trim(), status], [steps[0].shown, 7]);
});

test("the program is the main module, gets its own signals, and can fork TypeScript", async (t) => {
  const project = linkProject(7, {
    "package.json": {},
    "child.ts": "process.send('forked' as string);\n",
    "main.ts": `import { fork } from "node:child_process";
      const alive = setInterval(() => {}, 1000);
      process.on("SIGTERM", () => { clearInterval(alive); process.exitCode = 3; });
      fork("child.ts").on("message", (said) => console.log(said, require.main === module));`,
  });
  const child = start(process.execPath, [cli, "run", "main.ts"], { cwd: project.dir });
  await supervise(t, child).next(/^forked true\n/);
  child.kill("SIGTERM");
  assert.deepEqual(await once(child, "exit"), [3, null]);
});

test("JavaScript that the configuration lists is compiled too", async () => {
  const project = linkProject(
    7,
    {
      "main.js": `import { definitions, tools } from "ts-chat";
        /** @param {number} n */
        const id = (n) => n;
        console.log(definitions(tools({ id }))[0].parameters.properties.n.type);`,
    },
    { ...lean, allowJs: true },
  );
  assert.equal((await project.cli(["run", "main.js"])).output, "number\n");
});

test("a faulty tool, a syntax error and a missing file stop the run, each with its place", async () => {
  const project = linkProject(
    7,
    { ...app, "src/seats.ts": "export type Seats = symbol;\n", "bad.ts": "\nlet a: = 1;" },
    lean,
  );
  for (const [file, reason] of [
    ["src/main.ts", /^src\/booking\.ts\(2,28\): error TS91001.*\n$/],
    ["bad.ts", /^bad\.ts\(2,8\): error TS1110/],
    ["none.ts", /^error: There is no file .*none\.ts\.\n$/],
  ]) {
    const { stdout, stderr, status } = await project.cli(["run", file]);
    assert.deepEqual([stdout, status], ["", 1]);
    assert.match(stderr, reason);
  }
});

test("a program's coverage is the same on a second run", async () => {
  const project = linkProject(7, { "main.ts": "export const taken = Date.now() > 0 ? 1 : 2;" }, lean);
  async function coverage(folder) {
    await project.cli(["run", "main.ts"], { env: { NODE_V8_COVERAGE: folder } });
    return readdirSync(join(project.dir, folder))
      .flatMap((file) => JSON.parse(project.read(join(folder, file))).result)
      .flatMap(({ url, functions }) => (url.endsWith("/main.ts") ? functions : []));
  }
  const first = await coverage("first");
  assert.ok(first[0].isBlockCoverage);
  assert.deepEqual(await coverage("second"), first);
});
