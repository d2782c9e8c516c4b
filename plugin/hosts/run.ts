import Module from "node:module";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { formatOf } from "./node/compile.js";
import { prepare } from "./node/start.js";

/** Node reports a top-level await that never settles only in a main module that it started itself. */
async function importAsMain(path: string): Promise<void> {
  const report = (): void => {
    console.error(`${path} never finished: a top-level await waits for a promise that nothing can settle.`);
    process.exitCode ||= 13;
  };
  // A call of `process.exit` skips "beforeExit", and is no fault.
  const drained = (): unknown => process.once("exit", report);
  process.once("beforeExit", drained);
  await import(pathToFileURL(path).href).finally(() => process.off("beforeExit", drained).off("exit", report));
}

/** Runs a file as this process's main module, so that its signals, streams and exit code are the process's own. */
export async function run(file: string, args: readonly string[], project: string | undefined): Promise<void> {
  const path = await prepare(file, project);
  process.argv.splice(1, Number.POSITIVE_INFINITY, resolve(path), ...args);
  // For `fork`, whose children start with the same options.
  process.execArgv.push("--import", import.meta.resolve("ts-chat/register"));
  // Node 20 would hand a module to `require` unless its package.json says otherwise.
  const needsImport = !("registerHooks" in Module) && formatOf(path) === "module";
  // Later, so that what the program throws is Node's to report and not the command line's.
  setImmediate(() => (needsImport ? importAsMain(path) : Module.runMain()));
}
