import { parse } from "node:path";
import type { Command } from "commander";
import type { McpServerOptions, Served } from "../../src/interop/mcp/server.js";
import type { Auth } from "../../src/openapi/http/auth.js";
import { isReading, methodOf } from "../../src/openapi/methods.js";
import { unlessStuck } from "./exit.js";
import { inputURL } from "./input.js";
import { warn } from "./printable.js";

interface ApiOptions {
  serviceUrl?: string;
  bearerEnv?: string;
  apiKeyEnv?: string;
  headerEnv?: string[];
  tags?: string[];
  methods?: string[];
  ids?: string[];
}

export interface SourceOptions extends ApiOptions {
  project?: string;
  markReadOnly?: string[];
  search?: boolean;
}

type Source = { served: Served } & Pick<McpServerOptions, "name" | "instructions" | "readOnly">;

/** Adds the options that fill in `ApiOptions`. */
export function withApiOptions(command: Command): Command {
  return command
    .optionsGroup("For an API:")
    .option("--service-url <url>", "replaces the document's server")
    .option("--bearer-env <variable>", "the environment variable that holds a bearer token")
    .option("--api-key-env <variable>", "the environment variable that holds the API key")
    .option("--header-env <header=variable...>", "headers whose values are in the environment")
    .option("--tags <tags...>", "only the operations with one of these tags")
    .option("--methods <methods...>", "only the operations with one of these methods")
    .option("--ids <ids...>", "only these operations; * stands for any text");
}

/** Secrets come from the environment, since other users can read a command line. */
function fromEnvironment(option: string, variable: string): string {
  const value = process.env[variable];
  // What was given may be the secret itself, so it is not repeated.
  if (!value) throw new Error(`${option} must name an environment variable that is set.`);
  return value;
}

async function loadApi(url: URL, options: ApiOptions): Promise<Source> {
  const { serviceUrl: baseURL, bearerEnv, apiKeyEnv, headerEnv = [], ...include } = options;
  const auth: Auth[] = [];
  if (bearerEnv) auth.push({ bearer: fromEnvironment("--bearer-env", bearerEnv) });
  if (apiKeyEnv) auth.push({ apiKey: fromEnvironment("--api-key-env", apiKeyEnv) });
  const headers = Object.fromEntries(
    headerEnv.map((pair) => {
      const [header = "", variable = ""] = pair.split("=");
      return [header, fromEnvironment("--header-env, after its =,", variable)];
    }),
  );
  const { openapi } = await import("../../src/openapi/openapi.js");
  const { tools, prompt, skipped } = await openapi(url, { baseURL, auth, headers, include });
  for (const { method, path, reason } of skipped) warn(`Skipped ${method} ${path}: ${reason}`);
  if (Object.keys(tools).length === 0) throw new Error("The document has no operation to offer.");
  return { served: { toolset: tools }, instructions: prompt };
}

/** The prompt of a module that `ts-chat openapi` wrote. Any other module's `prompt` may be private, or for another use. */
function generatedPrompt({ toolset, prompt }: Record<string, unknown>): string | undefined {
  const isGenerated = Object.values(toolset ?? {}).some((tool) => methodOf(tool) !== undefined);
  return isGenerated && typeof prompt === "string" ? prompt : undefined;
}

async function loadModule(file: string, project: string | undefined, apiOptions: ApiOptions): Promise<Source> {
  const [stray] = Object.keys(apiOptions);
  if (stray) throw new Error(`--${stray.replace(/[A-Z]/g, "-$&").toLowerCase()} is only for an OpenAPI document.`);
  const { loadModuleTools } = await import("../hosts/module-tools.js");
  const { exports, ...served } = await unlessStuck(file, loadModuleTools(file, { project, withResults: true }));
  return { served, instructions: generatedPrompt(exports) };
}

/** The tools that `chat`, `inspect` and `mcp` work on: a module's exports or an API's operations. */
export async function loadSource(source: string, options: SourceOptions): Promise<Source> {
  const { project, markReadOnly = [], search, ...apiOptions } = options;
  const url = inputURL(source);
  const isModule = url.protocol === "file:" && /\.[cm]?[jt]sx?$/i.test(source);
  const loaded = await (isModule ? loadModule(source, project, apiOptions) : loadApi(url, apiOptions));
  const name = url.hostname || parse(source).name;
  const { toolset } = loaded.served;
  const reading = Object.entries(toolset).flatMap(([key, tool]) => (isReading(methodOf(tool)) ? key : []));
  if (!search) return { ...loaded, name, readOnly: [...reading, ...markReadOnly] };
  const { searchable } = await import("../../src/searchable/index.js");
  return { ...loaded, name, served: { toolset: searchable(toolset) }, readOnly: ["search_tools"] };
}
