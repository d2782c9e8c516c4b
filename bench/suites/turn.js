// The client's CPU time for one model turn over loopback, on Chat Completions, which every contender speaks.
import assert from "node:assert/strict";
import { call, lastResults, scriptedServer } from "ts-chat/testing";
import { breakdown, compare, mean } from "../compare.js";
import { benchProject, contenders, sample, startChild } from "../turn/project.js";

const answer = "You have one open order, which will be sent to Paris this week. ".repeat(4);
const calls = 4;

/** A chat is four turns that call a tool and one that answers. */
function model(count) {
  return (request) => {
    const made = request.messages.filter(({ role }) => role === "tool").length;
    assert.equal(request.tools.length, count);
    if (made > 0) assert.match(lastResults(request)[0], /"status":"open"/);
    return made < calls ? call(`find${made}`, sample) : answer;
  };
}

async function turns(project, [method, count, chats]) {
  const server = await scriptedServer(model(count), { record: false });
  const children = Object.entries(contenders).map(([name, file]) => [
    name,
    startChild(project, `${file}-${method}-${count}.js`, server.baseURL),
  ]);
  const measure = (child) => async () => {
    const done = await child.measure({ chats });
    assert.deepEqual([done.answer, done.calls], [answer, chats * calls]);
    return { "CPU ms": done.cpu / chats / (calls + 1) };
  };
  try {
    const work = `A turn with ${count} tools${method === "stream" ? ", streamed" : ""}`;
    const timed = Object.fromEntries(children.map(([name, child]) => [name, measure(child)]));
    // Compiling hot code takes about the first thousand turns. Short rounds share out the machine's slow spells, and
    // a mean counts the rounds in which garbage is collected.
    const rows = await compare(work, timed, { rounds: 50, warmups: 20, average: mean });
    for (const [name, child] of count === 120 ? children.filter(([name]) => name.startsWith("ts-chat")) : []) {
      const { shares } = await child.measure({ chats: 20 * chats, profiled: true });
      rows.push(breakdown(`${work}: ${name}`, "% of the profile", shares));
    }
    return rows;
  } finally {
    for (const [, child] of children) child.stop();
    await server.close();
  }
}

export default async function suite() {
  const variants = [
    ["chat", 20, 10],
    ["chat", 120, 10],
    ["stream", 20, 10],
    ["stream", 120, 10],
    ["chat", 1200, 1],
  ];
  const project = await benchProject(variants);
  const rows = [];
  for (const variant of variants) rows.push(...(await turns(project, variant)));
  return rows;
}
