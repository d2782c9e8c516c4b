import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { definitions, dispatch } from "ts-chat";
import { cli, linkProject } from "../../support/compile.js";
import { start } from "../../support/project.js";
import { body, document, integer, load, object, ref, string } from "../openapi/support.js";

const replies = (schema, type = "application/json") => ({ responses: { 200: { content: { [type]: { schema } } } } });
const id = { name: "id", in: "path", required: true, schema: { ...integer, minimum: 1 } };
const source = document(
  {
    "/pets": {
      get: {
        operationId: "list-pets",
        parameters: [
          { name: "page[size]", in: "query", schema: { ...integer, maximum: 50 } },
          { name: "X-Tenant", in: "header", required: true, schema: string },
        ],
        ...replies({ type: "array", items: ref("Pet") }),
      },
      post: { operationId: "add", summary: "Adds a pet. */ @internal", ...body(ref("Pet")), ...replies(ref("Pet")) },
    },
    "/pets/{id}": {
      parameters: [id],
      get: { operationId: "photo", ...replies({ ...string, format: "binary" }, "image/png") },
      delete: { operationId: "delete", responses: { 204: {} } },
      put: body(object({}), "application/xml"),
    },
  },
  {
    info: { title: 'Pets `${"x"}`' },
    security: [{ key: [] }],
    components: {
      securitySchemes: { key: { type: "apiKey", in: "header", name: "X-Key" } },
      schemas: {
        Pet: object(
          { id: { ...integer, readOnly: true }, name: { ...string, not: { const: "x" } }, mother: ref("Pet") },
          { required: ["id", "name"] },
        ),
      },
    },
  },
);

async function generate(output, args = [], files = {}, compiler = 7) {
  const project = linkProject(
    compiler,
    { "api.json": source, ...files },
    { noUnusedLocals: true, noUnusedParameters: true },
  );
  return { ...project, ...(await project.cli(["openapi", "--input", "api.json", "--output", output, ...args])) };
}

for (const keyword of [true, false]) {
  test(`a converted file loads as the same tools (keyword ${keyword})`, async () => {
    const project = await generate("new/api.json", ["--keyword", `${keyword}`]);
    assert.equal(JSON.parse(project.read("new/api.json")).operations[0].parameters.type, keyword ? "object" : "array");
    const [original, stored] = [await load(source), await load(pathToFileURL(join(project.dir, "new/api.json")))];
    assert.deepEqual(
      [definitions(stored.tools), stored.prompt, stored.skipped],
      [definitions(original.tools), original.prompt, original.skipped],
    );
  });

  test(`a module has typed functions, and a toolset that checks and calls (keyword ${keyword})`, async () => {
    const [add, photo] = keyword ? ['{ body: { name: "Rex" } }', "{ id: 1 }"] : ['{ name: "Rex" }', "1"];
    const use = `import * as api from "./api.js";
      export const id: Promise<number> = api.add(${add}).then((pet) => pet.id);
      export const bytes: Promise<Uint8Array> = api.photo(${photo});
      // @ts-expect-error
      export const wrong: Promise<string> = api.add(${add});`;
    const project = await generate("api.ts", ["--keyword", `${keyword}`], { "use.ts": use }, keyword ? 7 : 5);
    assert.match(project.output, /Skipped PUT \/pets\/\{id\}: .*xml/);
    assert.equal((await project.cli(["build"])).output, "");

    const { toolset, prompt, configure } = await project.load("out/api.js");
    const sent = [];
    const fetch = async (url, { method, headers, body }) => {
      sent.push([method, url, headers.get("x-key"), headers.get("x-tenant"), body]);
      return new Response("PNG", { headers: { "content-type": "image/png" } });
    };
    const shown = () => JSON.stringify(definitions(toolset));
    assert.match(shown(), /Tenant/);
    configure({ fetch, auth: { apiKey: ({ context }) => context }, headers: { "x-tenant": "acme" } });
    assert.doesNotMatch(shown(), /Tenant/);
    const call = async (name, args) => (await dispatch(toolset, { name, arguments: args }, { context: "k" })).content;
    const size = keyword ? "page[size]" : "pageSize";
    assert.match(await call("listPets", { [size]: 51 }), /Invalid arguments/);
    assert.match(await call("delete2", { id: 1 }), /approval/);
    await call("listPets", { [size]: 5 });
    await call("add", { body: { name: "Rex" } });
    assert.match(await call("add", { body: { name: "Rex", mother: { name: "x" } } }), /Invalid.*body.mother.name/s);
    assert.equal(await call("photo", { id: 1 }), "HTTP 200: image/png, 3 bytes");
    assert.deepEqual(sent, [
      ["GET", "http://127.0.0.1/v1/pets?page%5Bsize%5D=5", "k", "acme", null],
      ["POST", "http://127.0.0.1/v1/pets", "k", "acme", '{"name":"Rex"}'],
      ["GET", "http://127.0.0.1/v1/pets/1", "k", "acme", null],
    ]);
    assert.equal(definitions(toolset)[1].description, "Adds a pet. */ @internal");
    assert.equal(prompt, (await load(source)).prompt.replace("list-pets", "listPets").replace("delete", "delete2"));
  });
}

for (const keyword of [true, false]) {
  test(`a merge patch can remove members, from a module or a converted file (keyword ${keyword})`, async () => {
    const Pet = object({ name: { ...string, not: { const: "x" } }, mother: ref("Pet") });
    const operations = {
      patch: { operationId: "change", ...body(ref("Pet"), "application/merge-patch+json") },
      post: { operationId: "add", ...body(ref("Pet")) },
    };
    const argument = keyword ? "{ body: { mother: { name: null } } }" : "{ mother: { name: null } }";
    const files = {
      "api.json": document({ "/pet": operations }, { components: { schemas: { Pet } } }),
      "use.ts": `import { add, change } from "./api.js";
        change(${argument});
        // @ts-expect-error
        add(${argument});`,
    };
    const project = await generate("api.ts", ["--keyword", `${keyword}`], files);
    assert.equal((await project.cli(["build"])).output, "");
    await project.cli(["openapi", "-i", "api.json", "-o", "stored.json", "--keyword", `${keyword}`]);
    const sent = [];
    const fetch = async (_, init) => Response.json(sent.push(init.body));
    const { toolset, configure } = await project.load("out/api.js");
    configure({ fetch });
    for (const tools of [toolset, (await load(project.read("stored.json"), { fetch })).tools]) {
      const change = (remove) =>
        dispatch(tools, { name: "change", arguments: { body: { mother: { name: null } }, remove } });
      assert.match((await change()).content, /Nothing was sent/);
      await change(["/mother/name"]);
      assert.deepEqual(sent.splice(0), ['{"mother":{"name":null}}']);
    }
  });
}

test("the command replaces only its own output, and names what is missing", async () => {
  const project = await generate("api.ts", ["--methods", "get"], { "mine.ts": "// mine" });
  assert.match(project.output, /Wrote 2 operations/);
  const run = async (...args) => (await project.cli(["openapi", "--input", "api.json", ...args])).output;
  assert.match(await run("--output", "api.ts"), /Wrote 4 operations/);
  for (const output of ["mine.ts", "api.json"])
    assert.match(await run("--output", output), /was not made by this command/);
  assert.match(await run(), /--output is missing/);
  assert.match(await run("--output", "api.js"), /must end in .json or .ts/);
  assert.match(await run("--output", "api.ts", "--keyword", "maybe"), /true or false/);
});

test("on a terminal, the command asks for what is missing", async () => {
  const project = linkProject(7, { "api.json": source });
  // The pipe passes for a terminal, and each question gets the next answer.
  const child = start(process.execPath, ["--import=data:text/javascript,process.stdin.isTTY=true", cli, "openapi"], {
    cwd: project.dir,
  });
  const answers = ["api.json", "", "out.json", "false"];
  let output = "";
  for await (const text of child.stdout.setEncoding("utf8")) {
    output += text;
    if (output.endsWith(": ")) child.stdin.write(`${answers.shift()}\n`);
    if (answers.length === 0) child.stdin.end();
  }
  assert.match(output, /OpenAPI document: File to write.*File to write.*positional.*Wrote 4/s);
  assert.equal(JSON.parse(project.read("out.json")).keyword, false);
});

test("an edited file is never replaced, though a reformatted one is", async () => {
  for (const output of ["api.ts", "out.json"]) {
    const project = await generate(output);
    const again = async () => (await project.cli(["openapi", "--input", "api.json", "--output", output])).output;
    project.write({ [output]: `\uFEFF${project.read(output).replaceAll("\n", "\r\n").replaceAll("  ", "\t")}` });
    assert.match(await again(), /Wrote 4/);
    const edited = project.read(output).replace("Adds a pet.", "Adds a pet. @confirm");
    project.write({ [output]: edited });
    assert.match(await again(), /has been edited/);
    assert.equal(project.read(output), edited);
  }
});

test("the commands that load a module see each operation once, and not configure", async () => {
  const { output, status } = await (await generate("api.ts")).cli(["inspect", "api.ts"]);
  assert.equal(status, 0, output);
  assert.match(output, /listPets/);
  assert.doesNotMatch(output, /configure|list-pets/);
});
