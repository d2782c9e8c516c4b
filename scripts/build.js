// Builds dist/esm and dist/cjs: a bundle for each entry, beside declarations that mirror the source tree.
import { execFileSync } from "node:child_process";
import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { isAbsolute } from "node:path";
import { rolldown } from "rolldown";

const manifest = JSON.parse(readFileSync("package.json", "utf8"));
const sources = ["src", "plugin"].flatMap((folder) =>
  readdirSync(folder, { recursive: true }).map((file) => `${folder}/${file.replaceAll("\\", "/")}`),
);

/** Maps output names to the sources that match any pattern, where `*` stands for one path segment. */
function entries(patterns) {
  const matchers = patterns.map((pattern) => new RegExp(`^${pattern.replaceAll("*", "[^/]+")}\\.ts$`));
  // A `.entry.ts` file is loaded by path at run time, as workers and loader hooks are.
  const chosen = sources.filter((file) => file.endsWith(".entry.ts") || matchers.some((matcher) => matcher.test(file)));
  return Object.fromEntries(chosen.map((file) => [file.slice(0, -".ts".length), file]));
}

// Each file that Node loads delays a program's start, so the run time ships as two chunks.
const layers = {
  tools: /src.(core|schema|tool).[\w-]+\.ts$/,
  chat: /src.(chat.|providers.(dialects.|openai.(?!sdk))?)[\w-]+\.ts$/,
};
const byLayer = { codeSplitting: { groups: Object.entries(layers).map(([name, test]) => ({ name, test })) } };

async function bundle(input, format, dir, plugins = [], output = byLayer) {
  const build = await rolldown({
    input,
    plugins,
    checks: { bundlerTimings: false },
    // Neutral keeps Node's module helpers out of the chunks that browsers and edge hosts load.
    platform: format === "cjs" ? "node" : "neutral",
    external: (id) => !id.startsWith(".") && !isAbsolute(id) && !sources.includes(id),
  });
  await build.write({ dir, format, exports: "named", chunkFileNames: "chunks/[name]-[hash].js", ...output });
  await build.close();
}

/** The toolbox is plain functions, so our own bundler plugin, bundled first, fills in its call sites. */
async function ownPlugin() {
  await bundle({ unplugin: "plugin/hosts/unplugin.ts" }, "esm", ".build");
  const { transform } = (await import("../.build/unplugin.js")).default.rolldown();
  rmSync(".build", { recursive: true });
  return { name: "ts-chat", transform: { ...transform, filter: { id: /src[\\/]toolbox[\\/].*\.ts$/ } } };
}

const exported = Object.values(manifest.exports).flatMap((target) => target.import?.match(/esm\/(.*)\.js/)[1] ?? []);

rmSync("dist", { recursive: true, force: true });
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "--emitDeclarationOnly", "--noCheck"], {
  stdio: "inherit",
});
cpSync("dist/esm", "dist/cjs", { recursive: true });
writeFileSync("dist/cjs/package.json", '{ "type": "commonjs" }\n');
const plugins = [await ownPlugin()];
await bundle(entries([...exported, "plugin/cli/main", "plugin/cli/commands/*"]), "esm", "dist/esm", plugins);
await bundle(entries(exported), "cjs", "dist/cjs", plugins);
// Temporal bundles a workflow without tree shaking, so its entry stands alone.
const workflow = "src/interop/temporal/index";
for (const format of ["esm", "cjs"]) await bundle({ [workflow]: `${workflow}.ts` }, format, `dist/${format}`, [], {});
if (existsSync(manifest.bin["ts-chat"])) chmodSync(manifest.bin["ts-chat"], 0o755);
// `ts-chat inspect` bundles one of this package's encodings.
cpSync("node_modules/gpt-tokenizer/LICENSE", "dist/gpt-tokenizer.LICENSE");
