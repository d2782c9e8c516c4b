import { Command } from "commander";
import { writeFunctions } from "../../generate/write-functions.js";
import { ask, inputURL } from "../input.js";
import { count, warn } from "../printable.js";

export const command: Command = new Command("import")
  .description("turn OpenAI, Anthropic or MCP function definitions into TypeScript functions")
  .argument("<definitions>", "a JSON or YAML file")
  .option("-o, --output <folder>", "where the function files go")
  .action(async (input: string, options: { output?: string }) => {
    const folder = options.output ?? (await ask("--output", "Folder for the function files"));
    const { written, kept, skipped, warnings } = await writeFunctions(inputURL(input), folder);
    for (const message of [...warnings, ...skipped.map((reason) => `Skipped ${reason}`)]) warn(message);
    console.log(`Wrote ${count(written.length, "file")} to ${folder}.`);
    if (kept.length > 0) console.log(`Kept as they were: ${kept.join(", ")}.`);
    if (kept.includes("index.ts") && written.length > 0) console.log(`Add these to index.ts: ${written.join(", ")}.`);
  });
