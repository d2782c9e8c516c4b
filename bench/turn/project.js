// What the turn, startup and partial suites share: one project in which each library has the same tools.
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { installProject } from "../../test/support/project.js";

const peers = { openai: "7.83.0", ai: "7.1.21", "@ai-sdk/openai": "4.0.145", "@openai/agents": "0.20.0", zod: "4.6.7" };

/** The file in contenders/ of each. It exports `chat` and `stream`, which set up and then give a function to time. */
export const contenders = {
  "ts-chat": "sdk",
  "ts-chat/lite": "lite",
  runTools: "run-tools",
  ai: "ai",
  agents: "agents",
  "floor: SDK": "post",
  "floor: fetch": "fetch",
};

/** Arguments that fit each of the tools. */
export const sample = {
  customer: "Ada Lovelace",
  status: "open",
  limit: 10,
  tags: ["rush", "gift"],
  place: { city: "Paris", zip: "75001" },
};

// The same tool as in contenders/zod.js.
const tool = (index) => `
    /**
     * Finds the orders of a customer in shop ${index}.
     * @param customer the customer's name
     * @param status which orders to list
     * @param limit the most orders to return
     */
    find${index}: (customer: string, status: "open" | "paid" | "sent", limit: nat, tags: string[], place: Place) =>
      run({ customer, status, limit, tags, place }),`;

/** Plain functions, compiled by the plugin and passed anew at each chat. */
const source = (method, count) => `
import type { ChatClient, Message, nat } from "ts-chat/lite";
interface Place { city: string; zip: string }
export default (client: ChatClient, run: (args: object) => unknown, messages: Message[]) => client.${method}({${Array.from({ length: count }, (_, index) => tool(index)).join("")}
  }, { messages });
`;

/** A module whose default export takes `{ baseURL, run, partials, onPartial }` and gives the function to time. */
const entry = (file, method, count) => `
import { ${method} } from "./${file}.js";
${file === "sdk" || file === "lite" ? `import tools from "./${method}-${count}.js";` : `const tools = ${count};`}
export default (options) => ${method}({ ...options, tools });
`;

/** Holds `FILE-METHOD-COUNT.js` for each contender's file and each `[method, count]` asked for. */
export async function benchProject(variants, programs = {}) {
  const compilerOptions = { strict: true, module: "nodenext", target: "es2022", types: [], skipLibCheck: true };
  const files = { "tsconfig.json": { compilerOptions }, ...programs };
  const folder = new URL("contenders/", import.meta.url);
  for (const file of readdirSync(folder)) files[file] = readFileSync(new URL(file, folder));
  for (const [method, count] of variants) {
    files[`${method}-${count}.ts`] = source(method, count);
    for (const file of Object.values(contenders)) files[`${file}-${method}-${count}.js`] = entry(file, method, count);
  }
  const project = await installProject("bench-loop", { dependencies: { ...peers, typescript: "7.1.2" }, files });
  await project.run("ts-chat", ["build"]);
  return project;
}

/** Runs an entry in a process of its own, apart from the server. `measure` takes a message for contenders/child.js. */
export function startChild(project, entryFile, baseURL, ...flags) {
  const stdio = ["ignore", "inherit", "inherit", "ipc"];
  const child = project.start(process.execPath, ["child.js", entryFile, baseURL, ...flags], { stdio });
  const ready = once(child, "message");
  const exited = once(child, "exit").then(() => Promise.reject(new Error(`${entryFile} exited.`)));
  exited.catch(() => {});
  return {
    async measure(job) {
      await Promise.race([ready, exited]);
      child.send(job);
      return (await Promise.race([once(child, "message"), exited]))[0];
    },
    stop: () => child.kill(),
  };
}
