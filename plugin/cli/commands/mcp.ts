import { Command, InvalidArgumentError, Option } from "commander";
import { serve } from "../../../src/interop/mcp/serve.js";
import { claimStdout } from "../../../src/interop/mcp/stdio.js";
import { count } from "../printable.js";
import { loadSource, type SourceOptions, withApiOptions } from "../source.js";

interface Options extends SourceOptions {
  http?: boolean;
  port?: number;
  host?: string;
  allowedHosts?: string[];
  confirm?: string[];
}

/** A module's timers and connections would keep the process alive. Running tools get a moment to finish. */
const exitSoon = (): unknown => setTimeout(() => process.exit(), 2000).unref();

async function start(source: string, { http, port, host, allowedHosts, confirm, ...options }: Options): Promise<void> {
  // A module can print while it loads.
  if (!http) claimStdout();
  const { served, ...about } = await loadSource(source, options);
  const { url } = await serve(served, { ...about, confirm, http: http && { port, host, allowedHosts } });
  console.error(`Serving ${count(Object.keys(served.toolset).length, "tool")} on ${url ?? "stdio"}`);
  if (!http) process.stdin.on("end", exitSoon);
}

function readPort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError("Use a number up to 65535.");
  return Number(text);
}

const httpOption = (flags: string, description: string): Option =>
  new Option(flags, description).implies({ http: true });

export const command: Command = new Command("mcp")
  .description("serve a module's functions, or an OpenAPI document's operations, as an MCP server")
  .argument("<source>", "a TypeScript module, or the path or URL of an OpenAPI document")
  .option("--confirm <tools...>", "more tools that need approval")
  .addOption(
    new Option("--mark-read-only <tools...>", "tell clients that these tools change nothing").conflicts("search"),
  )
  .option("--search", "put all tools behind one that finds them and one that calls them")
  .optionsGroup("HTTP:")
  .option("--http", "serve Streamable HTTP instead of stdio")
  .addOption(httpOption("--port <port>", "3000 by default; 0 picks a free one").argParser(readPort))
  .addOption(httpOption("--host <address>", "127.0.0.1 by default"))
  .addOption(httpOption("--allowed-hosts <names...>", "more names that Host and Origin headers may have"))
  .optionsGroup("For a module:")
  .option("-p, --project <path>", "a tsconfig.json or its folder");

withApiOptions(command).action((source: string, options: Options) =>
  start(source, options).catch((error: unknown) => {
    exitSoon();
    throw error;
  }),
);
