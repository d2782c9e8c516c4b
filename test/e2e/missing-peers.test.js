// The packed package with none of its optional peers.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { checkout, installProject } from "../support/project.js";

/** For each subpath, a first use of `m`, and the package that its error must tell the user to install. */
const uses = [
  ["anthropic", "chat({ provider: m.anthropic({ apiKey: 'test', baseURL, model }) })", "@anthropic-ai/sdk"],
  [
    "gemini",
    "chat({ provider: m.gemini({ apiKey: 'test', httpOptions: { baseUrl: baseURL }, model }) })",
    "@google/genai",
  ],
  ["opentelemetry", "chat({ apiKey: 'test', baseURL, model, telemetry: m.openTelemetry() })", "@opentelemetry/api"],
  ["mcp", "m.mcpServer({})", "@modelcontextprotocol/server"],
  ["mcp", "m.connectMcp({ url: baseURL })", "@modelcontextprotocol/client"],
  [
    "typia",
    "m.fromTypia({ protocol: 'http', application: { functions: [{ name: 'f', parameters: {} }] } }).f({})",
    "@typia/utils",
  ],
  ["toolbox/sql", "m.sql('empty.db').listTables()", "sql.js"],
  ["toolbox/sql", "m.sql(baseURL.replace('http', 'postgres')).listTables()", "pg"],
  ["toolbox/javascript", "m.javascript().runJavaScript('1')", "quickjs-emscripten"],
  ["toolbox/web-page", "m.webPage({ allow: ['127.0.0.1'] }).readPage(baseURL)", "@mozilla/readability"],
];

/** These have synchronous functions that need their peer, so they import it as they load, and the error is Node's. */
const imported = {
  langchain: "@langchain/core",
  temporal: "@temporalio/workflow",
  "temporal/activities": "@temporalio/activity",
};

const { exports } = JSON.parse(readFileSync(join(checkout, "package.json"), "utf8"));
const subpaths = Object.keys(exports)
  .filter((key) => exports[key].import?.includes("/src/") && key !== "." && !key.includes("*"))
  .map((key) => key.slice(2));

const program = (load) => `(async () => {
  const { ChatClient, user } = await ${load}("ts-chat");
  const server = (await import("node:http")).createServer((_, response) => response.end("A page.")).unref();
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const [baseURL, model] = ["http://127.0.0.1:" + server.address().port, "test"];
  const chat = (options) => new ChatClient(options).chat({}, { messages: [user\`Hi\`] });
  const failure = (name, use) => (async () => void (await use(await ${load}("ts-chat/" + name))))().catch((error) => error.message);
  const loading = {};
  for (const name of ${JSON.stringify(subpaths)}) loading[name] = await failure(name, () => {});
  const using = [${uses.map(([name, use]) => `await failure("${name}", (m) => ${use})`)}];
  console.log(JSON.stringify({ loading, using }));
})();`;

const files = { "all.mjs": program("import"), "all.cjs": program("require"), "empty.db": "" };
const project = await installProject("missing-peers", { files });

for (const file of ["all.mjs", "all.cjs"]) {
  test(`${file}: each subpath names the peer that it lacks`, async () => {
    const { loading, using } = JSON.parse((await project.run("node", [file])).stdout);
    assert.deepEqual(Object.keys(loading), Object.keys(imported));
    for (const [name, peer] of Object.entries(imported)) assert.ok(loading[name].includes(peer), loading[name]);
    for (const [index, [name, , peer]] of uses.entries())
      assert.ok(using[index]?.includes(`npm install ${peer}`), `${name}: ${using[index]}`);
  });
}
