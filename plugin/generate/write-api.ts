import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { type ReadOptions, readApi } from "../../src/openapi/read-api.js";
import { toStored } from "../../src/openapi/stored.js";
import { agentModule } from "./agent-module.js";
import { BLANK_SEAL, seal, stateOf } from "./seal.js";

export interface WriteApiOptions extends ReadOptions {
  input: URL;
  output: string;
  keyword: boolean;
}

/** Writes a document's operations as converted definitions or as a module, as the output's extension says. */
export async function writeApi({
  input,
  output,
  keyword,
  ...options
}: WriteApiOptions): Promise<{ written: number; skipped: string[] }> {
  const isModule = /\.[cm]?ts$/i.test(output);
  if (!isModule && !/\.json$/i.test(output)) throw new Error("--output must end in .json or .ts.");
  const existing = existsSync(output) ? readFileSync(output, "utf8") : "";
  const state = existing.trim() === "" ? "untouched" : stateOf(existing);
  if (state !== "untouched") {
    const why =
      state === "edited" ? "has been edited since it was generated" : "exists and was not made by this command";
    throw new Error(`${output} ${why}. Remove it, or choose another --output.`);
  }
  const { api } = await readApi(input, options, isModule);
  const code = isModule
    ? agentModule(api, keyword)
    : `${JSON.stringify({ checksum: BLANK_SEAL, ...toStored(api, keyword) }, null, 2)}\n`;
  const skipped = api.skipped.map(({ method, path, reason }) => `Skipped ${method} ${path}: ${reason}`);
  if (api.operations.length === 0 && skipped.length > 0)
    throw new Error(`No operation could be converted.\n${skipped.join("\n")}`);
  mkdirSync(dirname(output), { recursive: true });
  writeFileSync(output, seal(code));
  return { written: api.operations.length, skipped };
}
