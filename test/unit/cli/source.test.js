// What `chat`, `inspect` and `mcp` make of the file that they are given.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { scriptedServer } from "ts-chat/testing";
import { cli, linkProject } from "../../support/compile.js";
import { document } from "../openapi/support.js";

const project = linkProject(7, {
  "api.json": document({ "/pets": { get: { operationId: "list" }, post: { operationId: "add" } } }),
  "wrapper.ts": `export * from "./api.js";`,
  "loaded.ts": `import { openapi } from "ts-chat/openapi";
    export const { tools } = await openapi(new URL("api.json", import.meta.url));`,
  "plain.ts": `export const prompt = "Private."; export const list = () => 1;`,
  "stuck.ts": `import "./waits.js"; export const one = () => 1;`,
  "waits.ts": "await new Promise(() => {}); export {};",
});
await project.cli(["openapi", "--input", "api.json", "--output", "api.ts"]);

async function served(file) {
  const client = new Client({ name: "test", version: "1" });
  const args = [cli, "mcp", file];
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args, cwd: project.dir, stderr: "ignore" }),
  );
  const { tools } = await client.listTools();
  const instructions = client.getInstructions();
  await client.close();
  return { instructions, readOnly: tools.filter((tool) => tool.annotations?.readOnlyHint).map(({ name }) => name) };
}

test("mcp marks the operations that only read, however they come", async () => {
  for (const file of ["api.json", "api.ts", "loaded.ts"])
    assert.deepEqual((await served(file)).readOnly, ["list"], file);
  assert.deepEqual(await served("plain.ts"), { instructions: undefined, readOnly: [] });
});

test("a generated module gives its prompt, as the document does", async (t) => {
  const { instructions } = await served("api.json");
  assert.match(instructions, /"Test"/);
  for (const file of ["api.ts", "wrapper.ts"])
    assert.deepEqual(await served(file), { instructions, readOnly: ["list"] });
  const server = await scriptedServer(["Hello."]);
  t.after(server.close);
  await project.cli(["chat", "api.ts", "--system", "Be brief.", "--model-url", server.baseURL], { input: "Hi" });
  assert.equal(server.requests[0].messages[0].content, `${instructions}\n\nBe brief.`);
});

test("run ends as Node does on a top-level await that never settles", async () => {
  const { stderr, status } = await project.cli(["run", "waits.ts"]);
  assert.deepEqual([status, /top-level await/.test(stderr), stderr.includes("waits.ts")], [13, true, true], stderr);
  project.write({ "leaves.ts": "await 0; (globalThis as any).process.exit(); export {};" });
  const left = await project.cli(["run", "leaves.ts"]);
  assert.deepEqual([left.status, left.output], [0, ""]);
});

for (const command of ["inspect", "mcp", "chat"]) {
  test(`${command} names a module whose top-level await never settles`, async () => {
    const { stderr, status } = await project.cli([command, "stuck.ts"], { env: { OPENAI_API_KEY: "test" } });
    assert.equal(status, 1);
    assert.match(stderr, /^error: stuck\.ts never finished loading: a top-level await .*\n$/);
  });
}
