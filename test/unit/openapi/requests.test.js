import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { body, document, integer, load, object, single, string } from "./support.js";

const values = ["blue", ["blue", "black"], { R: 100, G: 200 }];
const styles = [
  ["path", "simple", false, "blue", "blue,black", "R,100,G,200"],
  ["path", "simple", true, "blue", "blue,black", "R=100,G=200"],
  ["path", "label", false, ".blue", ".blue,black", ".R,100,G,200"],
  ["path", "label", true, ".blue", ".blue.black", ".R=100.G=200"],
  ["path", "matrix", false, ";c=blue", ";c=blue,black", ";c=R,100,G,200"],
  ["path", "matrix", true, ";c=blue", ";c=blue;c=black", ";R=100;G=200"],
  ["query", undefined, undefined, "c=blue", "c=blue&c=black", "R=100&G=200"],
  ["query", "form", false, "c=blue", "c=blue,black", "c=R,100,G,200"],
  ["query", "spaceDelimited", undefined, "c=blue", "c=blue%20black", "c=R%20100%20G%20200"],
  ["query", "pipeDelimited", false, "c=blue", "c=blue%7Cblack", "c=R%7C100%7CG%7C200"],
  ["query", "deepObject", true, "c=blue", "c%5B0%5D=blue&c%5B1%5D=black", "c%5BR%5D=100&c%5BG%5D=200"],
  ["header", undefined, undefined, "blue", "blue,black", "R,100,G,200"],
  ["header", "simple", true, "blue", "blue,black", "R=100,G=200"],
  ["cookie", "form", false, "c=blue", "c=blue,black", "c=R,100,G,200"],
  ["cookie", "cookie", undefined, "c=blue", "c=blue; c=black", "R=100; G=200"],
];
const read = {
  path: ({ url }) => new URL(url).pathname.slice("/v1/x/".length),
  query: ({ url }) => new URL(url).search.slice(1),
  header: ({ headers }) => headers.get("c"),
  cookie: ({ headers }) => headers.get("cookie"),
};
const withParameter = (parameter) =>
  load(
    single(
      { parameters: [{ name: "c", schema: {}, ...parameter }] },
      { path: parameter.in === "path" ? "/x/{c}" : "/x" },
    ),
  );

for (const [place, style, explode, ...expected] of styles) {
  test(`${place} parameter, style ${style}, explode ${explode}`, async () => {
    const api = await withParameter({ in: place, style, explode });
    for (const [index, c] of values.entries()) assert.equal(read[place](await api.sent({ c })), expected[index]);
  });
}

test("content, allowReserved and querystring parameters", async () => {
  const query = async (parameter, c) =>
    read.query(await (await withParameter({ in: "query", ...parameter })).sent({ c }));
  assert.equal(await query({ content: { "application/json": { schema: {} } } }, { a: 1 }), "c=%7B%22a%22%3A1%7D");
  assert.equal(await query({ allowReserved: true }, "a/b:c&admin=1#x"), "c=a/b:c%26admin=1%23x");
  assert.equal(
    await query({ in: "querystring", content: { "application/x-www-form-urlencoded": {} } }, { a: "b c" }),
    "a=b%20c",
  );
});

test("a path value cannot reach another endpoint", async () => {
  const api = await load(single({}, { method: "get", path: "/notes/{id}/text" }));
  assert.equal((await api.sent({ id: "x/y?z#w" })).url, "http://127.0.0.1/v1/notes/x%2Fy%3Fz%23w/text");
  for (const args of [{ id: ".." }, { id: "." }, { id: "../admin" }, { id: "" }, {}])
    assert.equal((await api.call("op", args)).ok, false);
  assert.equal(api.requests.length, 1);
});

test("any text arrives as itself, in its own place", async () => {
  const parameters = ["path", "query", "cookie"].map((place) => ({ name: place, in: place, schema: string }));
  const api = await load(
    single(
      { parameters, ...body(object({ note: string }), "application/x-www-form-urlencoded") },
      { path: "/x/{path}/y" },
    ),
  );
  const texts = fc.oneof(fc.string({ minLength: 1 }), fc.string({ unit: "grapheme", minLength: 1 }));
  const property = fc.asyncProperty(texts, async (text) => {
    fc.pre(!/(^|[/\\])\.\.?($|[/\\])/.test(text));
    const request = await api.sent({ path: text, query: text, cookie: text, body: { note: text } });
    const url = new URL(request.url);
    assert.deepEqual(url.pathname.split("/").map(decodeURIComponent), ["", "v1", "x", text, "y"]);
    assert.deepEqual([...url.searchParams], [["query", text]]);
    assert.deepEqual(request.headers.get("cookie").split(/[=;]/).map(decodeURIComponent), ["cookie", text]);
    assert.deepEqual([...new URLSearchParams(await request.text())], [["note", text]]);
  });
  await fc.assert(property, { seed: 6, numRuns: 150 });
});

test("a header value cannot add a header", async () => {
  const api = await withParameter({ in: "header" });
  assert.match(
    (await api.call("op", { c: "a\r\nX-Admin: 1" })).content,
    /header c can hold only Latin-1 text on one line/,
  );
  assert.equal(api.requests.length, 0);
});

test("a path item's parameters apply, and the operation overrides them by name and location", async () => {
  const parameters = [{ $ref: "#/components/parameters/Fid" }, { name: "n", in: "query", schema: string }];
  const get = {
    operationId: "op",
    parameters: [
      { name: "n", in: "query", schema: integer },
      { name: "fid", in: "query", schema: string },
    ],
  };
  const components = { parameters: { Fid: { name: "fid", in: "path", schema: integer } } };
  const api = await load(document({ "/farms/{fid}": { summary: "s", parameters, get } }, { components }));
  assert.deepEqual(Object.keys(api.tools), ["op"]);
  assert.deepEqual(api.parameters().properties, { fid: integer, n: integer, fid_query: string });
  assert.deepEqual(api.parameters().required, ["fid"]);
  assert.equal((await api.sent({ fid: 1, n: 2, fid_query: "x" })).url, "http://127.0.0.1/v1/farms/1?n=2&fid=x");
});

test("a path parameter that is declared under a misspelt name keeps its schema", async () => {
  const api = await load(
    single({ parameters: [{ name: "petID", in: "path", schema: integer }] }, { path: "/pets/{petId}" }),
  );
  assert.deepEqual(api.parameters().properties, { petId: integer });
});

test("positional arguments come required first, and keep their places when a header is supplied", async () => {
  const parameters = [
    { name: "X-Tenant", in: "header", schema: string },
    { name: "body", in: "query", schema: string },
  ];
  const api = await load(single({ parameters, ...body(integer) }, { path: "/x/{id}" }), {
    headers: { "x-tenant": "acme" },
  });
  const request = await api.sent(["7", 5, undefined, "q"]);
  assert.deepEqual([request.url, await request.text()], ["http://127.0.0.1/v1/x/7?body=q", "5"]);
  assert.match((await api.call("op", [1, 2, 3, 4, 5])).content, /at most 4 arguments: id, body, X-Tenant, body_query/);
});

test("a 64-bit id is sent exactly or not at all", async () => {
  const api = await withParameter({ in: "path", schema: { ...integer, format: "int64" } });
  assert.equal(read.path(await api.sent({ c: "9007199254740993" })), "9007199254740993");
  assert.match((await api.call("op", '{"c":9007199254740993}')).content, /did not run/);
  assert.equal((await api.call("op", { c: "abc" })).ok, false);
});

test("each body goes with its declared type", async () => {
  const form = "application/x-www-form-urlencoded";
  for (const [type, schema, value, sent, encoding] of [
    ["application/vnd.api+json", object({ a: { ...string, nullable: true } }), { a: null }, '{"a":null}'],
    ["text/markdown; charset=utf-8", string, "# é", "# é"],
    ["application/xml", string, "<a/>", "<a/>"],
    ["image/png", { ...string, format: "binary" }, btoa("bytes"), "bytes"],
    [form, object({}), { a: [1, 2], b: { c: 1 }, d: null }, "a=1&a=2&b=%7B%22c%22%3A1%7D"],
    [form, object({}), { b: { c: [1] } }, "b%5Bc%5D%5B0%5D=1", { b: { style: "deepObject" } }],
  ]) {
    const request = await (await load(single(body(schema, type, { encoding })))).sent({ body: value });
    assert.deepEqual([request.headers.get("content-type"), await request.text()], [type, sent]);
  }
});

test("JSON is chosen among several types", async () => {
  const content = { "application/xml": { schema: object({}) }, "application/json": { schema: object({}) } };
  const request = await (await load(single({ requestBody: { content } }))).sent({ body: {} });
  assert.equal(request.headers.get("content-type"), "application/json");
});

test("a multipart body carries files, lists and JSON parts", async () => {
  const binary = { ...string, format: "binary" };
  const schema = object({
    photo: binary,
    more: { type: "array", items: binary },
    tags: { type: "array" },
    meta: object({}),
  });
  const encoding = { photo: { contentType: "image/png" }, meta: { contentType: "application/json" } };
  const api = await load(single(body(schema, "multipart/form-data", { encoding })));
  const more = [{ name: "a.txt", type: "text/plain", data: btoa("A") }, btoa("B")];
  const form = await (
    await api.sent({ body: { photo: btoa("PNG"), more, tags: ["x", "y"], meta: { n: 1 } } })
  ).formData();
  const parts = [...form].map(async ([name, part]) =>
    part.text ? [name, part.name, part.type, await part.text()] : [name, part],
  );
  assert.deepEqual(await Promise.all(parts), [
    ["photo", "photo", "image/png", "PNG"],
    ["more", "a.txt", "text/plain", "A"],
    ["more", "more", "application/octet-stream", "B"],
    ["tags", "x"],
    ["tags", "y"],
    ["meta", "blob", "application/json", '{"n":1}'],
  ]);
  await api.tools.op({ body: { photo: new File(["direct"], "cat.jpg", { type: "image/jpeg" }) } });
  const photo = (await api.requests.at(-1).formData()).get("photo");
  assert.deepEqual([photo.name, photo.type, await photo.text()], ["cat.jpg", "image/jpeg", "direct"]);
});

test("servers: variables, overrides for a path or an operation, and baseURL", async () => {
  const servers = [{ url: "http://127.0.0.1:{port}/{v}/", variables: { port: { default: 81 }, v: { default: "v1" } } }];
  const at = (port) => [{ url: `http://127.0.0.1:${port}` }];
  const source = document(
    { "/a": { get: {} }, "/b": { servers: at(82), get: {}, put: { servers: at(83) } } },
    { servers },
  );
  const urls = async (options) => {
    const api = await load(source, options);
    for (const name of Object.keys(api.tools)) await api.sent({}, name);
    return api.requests.map(({ url }) => url.slice("http://127.0.0.1".length));
  };
  assert.deepEqual(await urls({ serverVariables: { v: "v2" } }), [":81/v2/a", ":82/b", ":83/b"]);
  assert.deepEqual(await urls({ baseURL: "http://127.0.0.1:84/api/" }), [":84/api/a", ":84/api/b", ":84/api/b"]);
  await assert.rejects(load(source, { baseURL: "localhost:3000" }), /baseURL must start with/);
  assert.match((await (await load(single({}, { servers: [{ url: "/v1" }] }))).call("op")).content, /Set baseURL/);
});

test("Swagger 2: collection formats, form fields with their bounds, files and the body", async () => {
  const array = (name, collectionFormat, place = "query") => ({
    name,
    in: place,
    type: "array",
    items: integer,
    collectionFormat,
  });
  const note = { name: "note", in: "formData", type: "string", maxLength: 5, required: true };
  const api = await load({
    swagger: "2.0",
    host: "127.0.0.1",
    basePath: "/v1",
    schemes: ["http", "https"],
    parameters: { Note: note },
    definitions: { Pet: object({ name: string }, { required: ["name"] }) },
    paths: {
      "/lists": {
        get: {
          parameters: [
            array("a"),
            array("b", "multi"),
            array("c", "pipes"),
            array("d", "tsv"),
            array("e", "ssv", "header"),
          ],
        },
      },
      "/form": {
        parameters: [{ $ref: "#/parameters/Note" }],
        post: { parameters: [array("n", undefined, "formData")] },
      },
      "/file": { post: { parameters: [{ name: "f", in: "formData", type: "file" }] } },
      "/pets": {
        post: { parameters: [{ name: "pet", in: "body", required: true, schema: { $ref: "#/definitions/Pet" } }] },
      },
    },
  });
  const lists = await api.sent({ a: [1, 2], b: [1, 2], c: [1, 2], d: [1, 2], e: [1, 2] }, "get_lists");
  assert.deepEqual(
    [lists.url, lists.headers.get("e")],
    ["https://127.0.0.1/v1/lists?a=1,2&b=1&b=2&c=1%7C2&d=1%092", "1 2"],
  );
  assert.equal(await (await api.sent({ body: { note: "a&b", n: [1, 2] } }, "post_form")).text(), "note=a%26b&n=1,2");
  for (const args of [{}, { body: { note: "too long" } }]) assert.equal((await api.call("post_form", args)).ok, false);
  assert.equal(await (await (await api.sent({ body: { f: btoa("x") } }, "post_file")).formData()).get("f").text(), "x");
  assert.deepEqual(await (await api.sent({ body: { name: "Rex" } }, "post_pets")).json(), { name: "Rex" });
  for (const args of [{}, { body: {} }]) assert.equal((await api.call("post_pets", args)).ok, false);
});

test("OpenAPI 3.2's QUERY and additional operations", async () => {
  const api = await load(
    document({ "/x": { query: body(integer), additionalOperations: { COPY: {} } } }, { openapi: "3.2.0" }),
  );
  assert.equal((await api.sent({ body: 1 }, "query_x")).method, "QUERY");
  assert.equal((await api.sent({}, "copy_x")).method, "COPY");
});

test("a long id is not rounded where the schema is loose either, and a round amount is sent", async () => {
  const api = await load(single(body({ type: "object" })));
  assert.match((await api.call("op", '{"body":{"ids":[1234567890123456789]}}')).content, /"ids" holds an integer past/);
  assert.equal(await (await api.sent({ body: { wei: 5e18 } })).text(), '{"wei":5000000000000000000}');
});
