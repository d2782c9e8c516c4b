import assert from "node:assert/strict";
import { test } from "node:test";
import { ChatClient, user } from "ts-chat";
import { call, lastResults, scriptedServer } from "ts-chat/testing";
import { body, integer, load, object, ref, single, string } from "./support.js";

const MERGE = "application/merge-patch+json";
const Pet = object(
  {
    name: string,
    nick: string,
    size: { ...string, enum: ["s", "l"] },
    note: { ...string, nullable: true },
    mother: ref("Pet"),
    litter: { type: "array", items: ref("Pet") },
    labels: { type: "object", additionalProperties: string },
    home: { oneOf: [object({ city: string }, { additionalProperties: false }), integer] },
  },
  { required: ["name"] },
);
const pets = (type = MERGE, more = {}) =>
  single({ ...body(ref("Pet"), type), ...more }, { method: "patch", components: { schemas: { Pet } } });

test("a null that is listed is sent, at any depth", async () => {
  const api = await load(pets());
  for (const [patch, ...remove] of [
    [{ nick: null, size: null, note: null }, "/size", "/nick", "/note"],
    [{ mother: null, litter: null }, "/mother", "/litter"],
    [{ mother: { name: "M", nick: null } }, "/mother/nick"],
    [{ labels: { "a/b~": null, c: "1" } }, "/labels/a~1b~0"],
    [{ home: { city: null } }, "/home/city"],
    [{ unlisted: null }, "/unlisted"],
    [{ nick: "N" }],
  ]) {
    const request = await api.sent({ body: { name: "Rex", ...patch }, remove });
    assert.deepEqual([request.headers.get("content-type"), await request.json()], [MERGE, { name: "Rex", ...patch }]);
  }
});

test("nothing is sent unless the nulls and the list agree", async () => {
  const api = await load(pets());
  for (const [patch, remove, message] of [
    [{ nick: null }, undefined, /null at "\/nick".*leave it out.*"remove"/s],
    [{ note: null }, undefined, /null at "\/note"/],
    [{ nick: null, size: null }, ["/nick"], /null at "\/size"/],
    [{ nick: "N" }, ["/nick"], /lists "\/nick".*null/],
    [{ name: null }, ["/name"], /body\.name/],
  ]) {
    const result = await api.call("op", { body: { name: "Rex", ...patch }, remove });
    assert.match(result.content, message);
  }
  assert.equal(api.requests.length, 0);
});

test("an array is replaced whole, so a null in its items removes nothing", async () => {
  const request = await (await load(pets())).sent({ body: { name: "Rex", litter: [{ name: "A", nick: null }] } });
  assert.deepEqual(await request.json(), { name: "Rex", litter: [{ name: "A" }] });
});

test("a model is never made to send null, and removes nothing by it", async (t) => {
  const api = await load(single(body(object({ a: string, b: string }), MERGE), { method: "patch" }));
  const server = await scriptedServer([
    call("op", { body: { a: "1", b: null } }),
    call("op", { body: { b: null }, remove: ["/b"] }),
    "Done.",
  ]);
  t.after(server.close);
  const declared = [];
  const fetch = (url, init) => {
    declared.push(JSON.parse(init.body).tools[0]);
    return globalThis.fetch(url, init);
  };
  const client = new ChatClient({ baseURL: server.baseURL, apiKey: "test", api: "responses", strict: true, fetch });
  await client.chat(api.tools, { messages: [user`Go`] });
  assert.deepEqual([declared[0].strict, declared[0].parameters.properties.body.required], [false, undefined]);
  assert.match(lastResults(server.requests[1])[0], /Nothing was sent/);
  assert.deepEqual(await Promise.all(api.requests.map((request) => request.json())), [{ b: null }]);
});

test("it holds for every spelling of the type, and for no other type", async () => {
  const args = { body: { name: "Rex", nick: null } };
  const swagger = {
    swagger: "2.0",
    host: "127.0.0.1",
    consumes: [MERGE],
    definitions: { Pet: object({ nick: string }) },
    paths: {
      "/x": {
        patch: { operationId: "op", parameters: [{ in: "body", name: "pet", schema: { $ref: "#/definitions/Pet" } }] },
      },
    },
  };
  const types = ["Application/Merge-Patch+JSON; charset=utf-8", "application/strategic-merge-patch+json"];
  for (const source of [swagger, ...types.map((type) => pets(type))]) {
    const request = await (await load(source)).sent({ ...args, remove: ["/nick"] });
    assert.deepEqual(await request.json(), args.body);
  }
  const plain = await load(pets("application/json"));
  assert.deepEqual(await (await plain.sent(args)).json(), { name: "Rex" });
  assert.deepEqual(Object.keys(plain.parameters().properties), ["body"]);
});

test("the list comes last, and gives way to a parameter of its name", async () => {
  const api = await load(pets(MERGE, { parameters: [{ name: "remove", in: "query", schema: string }] }));
  assert.deepEqual(Object.keys(api.parameters().properties), ["body", "remove", "remove_body"]);
  const request = await api.sent([{ name: "Rex", nick: null }, "x", ["/nick"]]);
  assert.deepEqual(
    [request.url, await request.text()],
    ["http://127.0.0.1/v1/x?remove=x", '{"name":"Rex","nick":null}'],
  );
});

test("a model cannot remove what a person supplies", async () => {
  const api = await load(pets(), { separate: (_, { name }) => name === "nick" });
  const review = () => true;
  const { ok } = await api.call("op", { body: { name: "Rex", nick: null }, remove: ["/nick"] }, { review });
  assert.deepEqual([ok, api.requests.length], [false, 0]);
});

test("a direct call sends its nulls as they are", async () => {
  const api = await load(pets());
  await api.tools.op({ body: { nick: null } });
  assert.equal(await api.requests[0].text(), '{"nick":null}');
});
