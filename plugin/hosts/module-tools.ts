import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { ChatError } from "../../src/core/chat-error.js";
import type { JsonSchema } from "../../src/core/json-schema.js";
import type { CompiledTools } from "../../src/core/spec.js";
import type { Tool, Toolset } from "../../src/tool/tool.js";
import { tools } from "../../src/tool/toolset.js";
import { isProjectError } from "../compilers/errors.js";
import { toReport } from "../reader/diagnostics.js";
import { formatOf, workspace } from "./node/compile.js";
import { prepare } from "./node/start.js";
import { compileError } from "./reports.js";

export interface ModuleTools {
  toolset: Toolset;
  exports: Record<string, unknown>;
  /** The JSON form of what each plain function returns, where it has one. */
  results?: Record<string, JsonSchema> | undefined;
}

const isTool = (value: unknown): value is Tool => typeof value === "function" && "~tool" in value;

async function importModule(path: string, file: string): Promise<object> {
  try {
    return formatOf(path) === "module" ? await import(pathToFileURL(path).href) : createRequire(path)(path);
  } catch (cause) {
    if (isProjectError(cause)) throw cause;
    // The frames from Node's first one on are the loader's and ours.
    const [trace] = String((cause instanceof Error && cause.stack) || cause).split(/\n +at (?:.*\()?node:/);
    throw new Error(`${file} failed as it loaded.\n${trace}`, { cause });
  }
}

/** A model learns nothing from the name "default", so such a function goes by its own, where that is free. */
function nameDefault(exports: Record<string, unknown>, { members, results }: CompiledTools): Record<string, unknown> {
  const { default: main, ...named } = exports;
  if (typeof main !== "function" || isTool(main) || typeof members.default !== "object") return exports;
  const { name } = main;
  // The compiler calls an anonymous one default_1.
  if (!/^(?!default(_\d+)?$)\w+$/.test(name) || name in named || name in members) return exports;
  members[name] = members.default;
  delete members.default;
  if (results?.default) results[name] = results.default;
  return { ...named, [name]: main };
}

/** Compiles and imports a module. Its tools are the functions that it exports, and those of each toolset it exports. */
export async function loadModuleTools(
  file: string,
  { project, withResults = false }: { project?: string | undefined; withResults?: boolean | undefined } = {},
): Promise<ModuleTools> {
  const path = await prepare(file, project);
  const session = workspace().sessionFor(path);
  const source = session.project.sourceFile(path);
  if (!source) throw new Error(`${file} is not TypeScript. For JavaScript, set "allowJs" in its tsconfig.json.`);
  const { json, diagnostics } = session.reader.readModule(source, withResults);
  if (diagnostics.length > 0) throw compileError(diagnostics.map(toReport));

  const compiled: CompiledTools = JSON.parse(json);
  const exports = nameDefault({ ...(await importModule(path, file)) }, compiled);
  const { members, results } = compiled;
  const exported = Object.entries(exports).filter(([name]) => members[name] !== "hidden");
  // A class is a function too, but the reader offers none.
  const functions = exported.filter(([name, value]) => Object.hasOwn(members, name) || isTool(value));
  const toolset = new Map(Object.entries(tools(Object.fromEntries(functions), JSON.stringify(compiled)) as Toolset));
  for (const [owner, value] of exported) {
    const entries = typeof value === "object" && !Array.isArray(value) ? Object.entries(value ?? {}) : [];
    for (const [name, tool] of entries) {
      if (!isTool(tool) || toolset.get(name) === tool) continue;
      // A toolset that the module made from its own function stands for that function.
      if (toolset.has(name) && typeof members[name] !== "object") {
        throw new ChatError(
          "invalid-tools",
          `${file} exports two tools named "${name}", one in "${owner}". Rename one.`,
        );
      }
      toolset.set(name, tool);
      members[name] = "carried";
    }
  }
  if (toolset.size === 0) {
    throw new Error(
      `${file} exports no function and no toolset. To offer the methods of an object or a class instance, export tools(it), with tools from "ts-chat".`,
    );
  }
  return { toolset: Object.fromEntries(toolset), exports, results };
}
