import { Command } from "commander";
import { writeApi } from "../../generate/write-api.js";
import { ask, inputURL } from "../input.js";
import { count, warn } from "../printable.js";

interface Options {
  input?: string;
  output?: string;
  keyword?: string;
  tags?: string[];
  methods?: string[];
  ids?: string[];
  remoteReferences?: boolean;
}

export const command: Command = new Command("openapi")
  .description("turn an OpenAPI document into converted definitions or an agent module")
  .option("-i, --input <document>", "a path or URL of a Swagger 2.0 or OpenAPI 3 document")
  .option("-o, --output <file>", "a .json or .ts file")
  .option("--keyword <true|false>", "one object of named arguments (the default), or positional ones")
  .option("--tags <tags...>", "only the operations with one of these tags")
  .option("--methods <methods...>", "only the operations with one of these methods")
  .option("--ids <ids...>", "only these operations; * stands for any text")
  .option("--remote-references", "follow references to other origins")
  .action(async ({ input, output, keyword, remoteReferences, ...include }: Options) => {
    const complete = input !== undefined && output !== undefined;
    input ??= await ask("--input", "Path or URL of the OpenAPI document");
    output ??= await ask("--output", "File to write, .json or .ts");
    keyword ??= complete
      ? "true"
      : await ask("--keyword", "Named arguments rather than positional, true or false", "true");
    if (!/^(true|false)$/i.test(keyword)) throw new Error("--keyword must be true or false.");
    const options = { output, include, remoteReferences, input: inputURL(input), keyword: /true/i.test(keyword) };
    const { written, skipped } = await writeApi(options);
    for (const message of skipped) warn(message);
    console.log(`Wrote ${count(written, "operation")} to ${output}.`);
  });
