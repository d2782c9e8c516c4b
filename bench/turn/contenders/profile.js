import { Session } from "node:inspector/promises";

function ownerOf({ url, functionName }) {
  if (url.includes("/node_modules/ts-chat/")) return "ts-chat";
  if (url.includes("/node_modules/openai/")) return "the SDK";
  if (url.startsWith("node:")) return "fetch and Node";
  return functionName === "(garbage collector)" ? "garbage collection" : undefined;
}

/** The percentage of the main thread's busy time that `work` spends in each owner's code. */
export async function profile(work) {
  const session = new Session();
  session.connect();
  await session.post("Profiler.enable");
  await session.post("Profiler.setSamplingInterval", { interval: 200 });
  await session.post("Profiler.start");
  await work();
  const { nodes } = (await session.post("Profiler.stop")).profile;
  session.disconnect();

  const byId = new Map(nodes.map((node) => [node.id, node]));
  const hits = {};
  let total = 0;
  // A built-in function, such as JSON.parse, counts for its caller.
  const visit = ({ callFrame, hitCount = 0, children = [] }, caller) => {
    if (callFrame.functionName === "(idle)") return;
    const owner = ownerOf(callFrame) ?? (callFrame.url ? "other" : caller);
    hits[owner] = (hits[owner] ?? 0) + hitCount;
    total += hitCount;
    for (const id of children) visit(byId.get(id), owner);
  };
  visit(nodes[0], "other");
  return Object.fromEntries(Object.entries(hits).map(([owner, count]) => [owner, (100 * count) / total]));
}
