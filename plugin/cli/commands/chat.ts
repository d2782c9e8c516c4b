import { Command, InvalidArgumentError, Option } from "commander";
import colors from "picocolors";
import { ChatClient } from "../../../src/index.js";
import type { Provider } from "../../../src/providers/provider.js";
import { converse } from "../chat/conversation.js";
import { pipedInput, terminalInput } from "../chat/terminal.js";
import { exitWhenWritten } from "../exit.js";
import { count } from "../printable.js";
import { loadSource, type SourceOptions, withApiOptions } from "../source.js";

interface Options extends SourceOptions {
  provider: keyof typeof providers;
  model?: string;
  modelUrl?: string;
  system?: string;
  maxSteps?: number;
}

const providers = {
  openai: async (baseURL) => (await import("../../../src/providers/openai/sdk.js")).sdkProvider({ baseURL }),
  anthropic: async (baseURL) => (await import("../../../src/providers/anthropic/index.js")).anthropic({ baseURL }),
  gemini: async (baseUrl) =>
    (await import("../../../src/providers/gemini/index.js")).gemini({ httpOptions: { baseUrl } }),
} satisfies Record<string, (baseURL: string | undefined) => Promise<Provider>>;

/** The lowest limit of any provider. Where more are allowed, a longer list would fill much of a model's context. */
const mostListed = 128;

function wholeNumber(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("It must be a whole number from 1.");
  return Number(text);
}

export const command: Command = new Command("chat")
  .description("talk to a module's functions, or to an OpenAPI service")
  .argument("<file>", "a TypeScript module, or an OpenAPI document's path or URL")
  .addOption(new Option("--provider <name>", "whose API to use").choices(Object.keys(providers)).default("openai"))
  .option("-m, --model <name>", "the model (default: the provider's)")
  .option("--model-url <url>", "another server that speaks the provider's API")
  .option("-s, --system <text>", "a system prompt")
  .option("--max-steps <count>", "the most model turns for one message (default: 20)", wholeNumber)
  .option("--search", "have the model search for tools (default: past 128 tools)")
  .option("--no-search", "list every tool")
  .option("-p, --project <path>", "a tsconfig.json or its folder (default: the nearest to the file)");

withApiOptions(command).action(async (file: string, options: Options) => {
  const { provider: name, model, modelUrl, system: asked, maxSteps, search, ...rest } = options;
  const provider = await providers[name](modelUrl);
  const { served, instructions } = await loadSource(file, rest);
  const size = Object.keys(served.toolset).length;
  const searches = search ?? size > mostListed;
  const toolset = searches
    ? (await import("../../../src/searchable/index.js")).searchable(served.toolset)
    : served.toolset;
  const system = [instructions, asked].filter(Boolean).join("\n\n");

  // The reader of a pipe may leave early.
  process.stdout.on("error", () => process.exit());
  const { isTTY } = process.stdin;
  const offer = `${count(size, "tool")}${searches ? ", found by search," : ""} on ${model ?? provider.model}.`;
  if (isTTY) console.error(colors.dim(`${offer} Ctrl-C stops an answer, and Ctrl-D leaves.`));
  const client = new ChatClient({ provider, model });
  await converse({ client, toolset, system, maxSteps }, isTTY ? terminalInput(colors.bold("> ")) : pipedInput());
  exitWhenWritten();
});
