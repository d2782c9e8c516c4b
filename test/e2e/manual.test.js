import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { call, lastResults, scriptedServer } from "ts-chat/testing";
import { checkout, installProject } from "../support/project.js";
import { frameworkPeers, mcpPeers } from "./interop/project.js";

const pages = ["README.md", "CHANGELOG.md", ...readdirSync(join(checkout, "docs")).map((page) => `docs/${page}`)];
const read = (page) => readFileSync(join(checkout, page), "utf8");
const blocksOf = (page, language) =>
  [...read(page).matchAll(new RegExp(`^\`\`\`${language}\\n([\\s\\S]*?)^\`\`\``, "gm"))].map(([, code]) => code);

const peers = {
  ...mcpPeers,
  ...frameworkPeers,
  "@temporalio/workflow": "1.28.0",
  "@temporalio/activity": "1.28.0",
  "@opentelemetry/api": "1.9.0",
};

test("every code sample compiles against the packed package", async () => {
  const samples = pages.flatMap((page) =>
    blocksOf(page, "ts").map((code, index) => [
      `${page}/${/^\/\/ (\S+\.[cm]?ts)\n/.exec(code)?.[1] ?? `sample${index}.ts`}`,
      code,
    ]),
  );
  assert.ok(samples.length > 30);
  const compilerOptions = {
    strict: true,
    target: "es2022",
    module: "nodenext",
    types: ["node"],
    skipLibCheck: true,
    noEmit: true,
  };
  const project = await installProject("manual-samples", {
    dependencies: { typescript: "7.1.2", "@types/node": "20.19.43", ...peers },
    files: { "tsconfig.json": { compilerOptions }, ...Object.fromEntries(samples) },
  });
  await project.run("ts-chat", ["check"]);
});

test("every link inside the manual leads somewhere, and the README lists every page", () => {
  const anchorsOf = (page) =>
    [...read(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  for (const page of pages) {
    const prose = read(page).replace(/```[\s\S]*?```|`[^`\n]*`/g, "");
    for (const [link, path, anchor] of prose.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)) {
      const target = path ? join(dirname(page), path) : page;
      assert.ok(
        existsSync(join(checkout, target)) && (!anchor || anchorsOf(target).includes(anchor)),
        `${page}: ${link}`,
      );
    }
    assert.ok(page === "README.md" || read("README.md").includes(`](${page}) |`), page);
  }
});

for (const typescript of [undefined, "6.0.3", "7.1.2"]) {
  test(`the README's steps work in an empty folder, with ${typescript ? `TypeScript ${typescript}` : "no TypeScript"}`, async (t) => {
    const server = await scriptedServer([
      call("split", { total: 81, people: 3 }),
      (request) => `Each pays ${lastResults(request)}.`,
    ]);
    t.after(() => server.close());
    const project = await installProject("manual-readme", {
      dependencies: typescript ? { typescript } : {},
      manifest: { type: "commonjs" },
      files: { "agent.mts": blocksOf("README.md", "ts")[0] },
      fresh: true,
    });
    const steps = blocksOf("README.md", "sh")[1]
      .split("\n")
      .filter((line) => line.startsWith("npx "));
    const { stdout } = await project.run("sh", ["-ec", steps.join("\n")], { env: { OPENAI_BASE_URL: server.baseURL } });
    assert.match(stdout, /Each pays 27\.\n$/);
    assert.deepEqual(server.requests[0].tools[0].parameters.properties.people, {
      type: "integer",
      minimum: 1,
      description: "how many are paying",
    });
  });
}
