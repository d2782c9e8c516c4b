// The time from starting Node to a program's first request, and the size of a program with one tool.
import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { rolldown } from "rolldown";
import { call, lastResults, scriptedServer } from "ts-chat/testing";
import { breakdown, compare, elapsed } from "../compare.js";
import { benchProject, contenders, sample } from "../turn/project.js";

const variants = [
  ["chat", 1],
  ["chat", 20],
  ["chat", 200],
];

const program = (file, count) => `
import create from "./${file}-chat-${count}.js";
console.log(await create({ baseURL: process.argv[2], run: (args) => args.place.city })());
`;

const each = (measure) =>
  Object.fromEntries(Object.entries(contenders).map(([name, file]) => [name, () => measure(file)]));

const gzipped = (code) => gzipSync(code, { level: 9 }).length / 1000;

/** Lite's client, with each layer minified and compressed on its own. */
async function liteLayers() {
  const input = fileURLToPath(new URL("../../src/lite.ts", import.meta.url));
  const build = await rolldown({
    input: "client",
    plugins: [
      {
        resolveId: (id) => (id === "client" ? id : null),
        load: (id) => (id === "client" ? `export { ChatClient } from ${JSON.stringify(input)};` : null),
      },
    ],
  });
  const groups = ["core", "schema", "tool", "providers", "chat"].map((name, index) => ({
    name,
    test: RegExp(`src.${name}\\b`),
    priority: -index,
  }));
  const { output } = await build.generate({ minify: true, codeSplitting: { groups } });
  const sizes = output.filter(({ isEntry }) => !isEntry).map(({ name, code }) => [name, gzipped(code)]);
  return breakdown("Lite's layers", "gzipped kB", Object.fromEntries(sizes));
}

export default async function suite() {
  const programs = variants.flatMap(([, count]) =>
    Object.values(contenders).map((file) => [`main-${file}-${count}.js`, program(file, count)]),
  );
  const project = await benchProject(variants, { "bare.js": "", ...Object.fromEntries(programs) });
  let arrived;
  const server = await scriptedServer((request) => {
    arrived ??= performance.now();
    return lastResults(request)[0] ?? call("find0", sample);
  });

  /** Runs a program to the end of its chat, and gives the milliseconds until its first request. */
  async function firstRequest(file) {
    arrived = undefined;
    const started = performance.now();
    assert.match((await project.run(process.execPath, [file, server.baseURL])).stdout, /Paris/);
    return arrived - started;
  }

  async function bundleSize(file) {
    const build = await rolldown({ input: project.path(`main-${file}-1.js`), platform: "node", logLevel: "silent" });
    const [{ code }] = (await build.generate({ minify: true, codeSplitting: false, comments: false })).output;
    project.write({ "bundle.js": code });
    await firstRequest("bundle.js");
    return { "gzipped kB": gzipped(code) };
  }

  try {
    const nothing = async () => ({ ms: await elapsed(() => project.run(process.execPath, ["bare.js"])) });
    const [
      {
        figures: [bare],
      },
    ] = await compare("", { nothing }, { rounds: 9 });
    const start = (count, rounds) =>
      compare(
        `Start to first request with ${count} tools, less bare Node`,
        each(async (file) => ({ ms: (await firstRequest(`main-${file}-${count}.js`)) - bare.value })),
        { rounds },
      );
    return [
      ...(await start(20, 15)),
      ...(await start(200, 3)),
      ...(await compare("A bundle with one tool", each(bundleSize), { rounds: 1, warmups: 0 })),
      await liteLayers(),
    ];
  } finally {
    await server.close();
  }
}
