#!/usr/bin/env node
import { readdirSync, readFileSync } from "node:fs";
import module from "node:module";
import { basename } from "node:path";
import { Command } from "commander";
import colors from "picocolors";
import { exitWhenWritten } from "./exit.js";
import { printable } from "./printable.js";

// Node 22.8 and later keep the compiled code of the compiler and of the commands from one run to the next.
// It would keep the user's too, and V8 miscounts the coverage of code that comes from there.
if (!process.env.NODE_V8_COVERAGE) (module as { enableCompileCache?(): unknown }).enableCompileCache?.();

const folder = new URL("commands/", import.meta.url);
const names = readdirSync(folder)
  .filter((file) => file.endsWith(".js"))
  .map((file) => basename(file, ".js"));
const manifest: { version: string; description: string } = JSON.parse(
  readFileSync(new URL("../../../../package.json", import.meta.url), "utf8"),
);
const program = new Command("ts-chat")
  .description(manifest.description)
  .version(manifest.version)
  .enablePositionalOptions();

// A command that runs loads only its own code; the overall help needs them all.
const asked = names.filter((name) => name === process.argv[2]);
for (const name of asked.length > 0 ? asked : names) {
  const { command }: { command: Command } = await import(new URL(`${name}.js`, folder).href);
  program.addCommand(command);
}

try {
  await program.parseAsync();
} catch (error) {
  console.error(`${colors.red("error")}: ${printable(error instanceof Error ? error.message : String(error))}`);
  process.exitCode = 1;
  exitWhenWritten();
}
