import { isRecord, own, setOwn } from "../core/json.js";
import type { JsonSchema, Subschema } from "../core/json-schema.js";
import { clip } from "../core/text.js";
import { isHuman } from "../schema/containers.js";
import { decoder } from "../schema/decoder.js";
import { alternatives, asObject, mapSubschemas, resolveRef } from "../schema/walk.js";
import type { ToolCore } from "../tool/tool.js";
import type { Input } from "./api.js";
import { orNull, SAME_VALUE } from "./convert/keywords.js";
import { DEFS } from "./convert/schema-reader.js";
import { isMergePatchType } from "./media-types.js";

// In a merge patch (RFC 7396) null removes a member, but models also send null for what they mean to leave alone.
// So a tool takes null for each optional member, which keeps the decoder and strict mode from reading it as absent,
// and sends it only if a second argument lists it.

const MEMBERS = /^(properties|(additional|pattern|unevaluated)Properties)$/;

const patchOf = (inputs: Input[]): Input | undefined =>
  inputs.find((input) => input.in === "body" && isMergePatchType(input.mediaType ?? ""));

/** The name of the argument that lists the removals, if the operation has one. */
export function removalsKey(inputs: Input[]): string | undefined {
  if (!patchOf(inputs)) return undefined;
  let name = "remove";
  while (inputs.some(({ key }) => key === name)) name += "_body";
  return name;
}

/** The same parameters, where each optional member of a patch also takes null. Arrays are replaced whole, and stay. */
export function withNullMembers(parameters: JsonSchema, inputs: Input[]): JsonSchema {
  const { properties, $defs } = parameters;
  const key = patchOf(inputs)?.key;
  const body = key && own(properties, key);
  if (!key || !isRecord(body)) return parameters;
  // A definition may also be used outside the patch, so the patch gets a copy.
  const copies = new Map<string, string>();
  const hasMembers = (schema: JsonSchema): boolean =>
    alternatives(parameters, schema).some((part) => Object.keys(part).some((keyword) => MEMBERS.test(keyword)));
  const takesNull = (schema: JsonSchema): boolean => decoder({ ...schema, $defs }, { convert: false })(null).ok;

  function patch(schema: JsonSchema): JsonSchema {
    const copy = mapSubschemas(schema, (child, keyword, name) => {
      if (SAME_VALUE.test(keyword)) return patch(child);
      if (!MEMBERS.test(keyword) || isHuman(child)) return child;
      const isRequired = keyword === "properties" && schema.required?.includes(name as string);
      return isRequired || takesNull(child) ? patch(child) : orNull(patch(child));
    });
    const { $ref } = schema;
    if ($ref === undefined || !hasMembers({ $ref })) return copy;
    // Providers are shown a name from its last dot on.
    const name = `Patch.${$ref.slice(DEFS.length)}`;
    copies.set($ref, name);
    return { ...copy, $ref: DEFS + name };
  }

  const patched = { ...parameters, properties: { ...properties, [key]: patch(body) } };
  const all: Record<string, Subschema> = { ...$defs };
  for (const [ref, name] of copies) setOwn(all, name, patch(asObject(resolveRef(parameters, ref) ?? true)));
  return copies.size > 0 ? { ...patched, $defs: all } : patched;
}

/** The JSON Pointers of the members that a patch removes. */
function nullsIn(value: unknown, pointer = ""): string[] {
  if (value === null) return [pointer];
  if (!isRecord(value)) return [];
  return Object.entries(value).flatMap(([name, member]) =>
    nullsIn(member, `${pointer}/${name.replaceAll("~", "~0").replaceAll("/", "~1")}`),
  );
}

/** Those of `pointers` that `others` lacks, as text for a message. */
function lacking(pointers: string[], others: string[]): string {
  const known = new Set(others);
  return clip(JSON.stringify(pointers.filter((pointer) => !known.has(pointer))).slice(1, -1), 1000);
}

/** The same tool, able to remove members if its body is a merge patch. */
export function withRemovals(tool: ToolCore, inputs: Input[]): ToolCore {
  const [body, list] = [patchOf(inputs)?.key, removalsKey(inputs)];
  if (!body || !list || isHuman(own(tool.parameters.properties, body))) return tool;
  const parameters = withNullMembers(tool.parameters, inputs);
  const description =
    `The JSON Pointer, such as "/address/city", of each member that is null in "${body}". ` +
    `Those members are deleted. To keep a member as it is, leave it out of "${body}".`;
  const removals: JsonSchema = { type: "array", items: { type: "string" }, description };
  return {
    ...tool,
    parameters: { ...parameters, properties: { ...parameters.properties, [list]: removals } },
    invoke({ [list]: listed = [], ...args }, context) {
      const nulls = nullsIn(own(args, body));
      const [unlisted, kept] = [lacking(nulls, listed as string[]), lacking(listed as string[], nulls)];
      if (unlisted) {
        throw new Error(
          `Nothing was sent. "${body}" has null at ${unlisted}, and null deletes a member. To keep one as it is, leave it out. To delete it, also list it in "${list}".`,
        );
      }
      if (kept) throw new Error(`Nothing was sent. "${list}" lists ${kept}, so "${body}" must have null there.`);
      return tool.invoke(args, context);
    },
  };
}
