import { isRecord, setOwn } from "../core/json.js";
import type { JsonSchema, Subschema } from "../core/json-schema.js";
import { mapSubschemas, resolveRef } from "../schema/walk.js";
import type { Location, Operation, OperationInfo } from "./api.js";
import { SAME_VALUE } from "./convert/keywords.js";
import { DEFS } from "./convert/schema-reader.js";

/** The place of a value among an operation's arguments. */
export interface Where {
  operation: OperationInfo;
  in: Location;
  /** The property's own name. */
  name: string;
  /** Such as `["body", "cards", "*", "number"]`, where `*` is any item of an array or a dictionary. */
  path: string[];
}

export type Separate = (schema: JsonSchema, where: Where) => boolean;

const MAX_PLACES = 200_000;
const MEMBERS = /^(items|prefixItems|additionalProperties|patternProperties)$/;

/** Thrown when one operation has too many places to ask about. */
export class TooManyPlaces extends Error {}

/** Another form of a union, being open, would let the model set what one form keeps for a person. */
function without(form: Subschema, names: string[]): Subschema {
  if (names.length === 0) return form;
  const schema: JsonSchema = isRecord(form) ? form : {};
  return {
    ...schema,
    dependentSchemas: { ...schema.dependentSchemas, ...Object.fromEntries(names.map((name) => [name, false])) },
  };
}

/**
 * An operation's parameters, with "x-human" on each property that `separate` picks. A definition is asked about at
 * each place where it is used, and is copied where the answers mark it. Where it recurs, it keeps those answers.
 */
export function markHuman(operation: Operation, separate: Separate): JsonSchema {
  const { $defs, ...root } = operation.parameters;
  const copies: Record<string, Subschema> = {};
  const open = new Map<string, string>();
  let places = 0;
  let changes = 0;
  const picked: string[][] = [];

  const target = (ref: string): JsonSchema => {
    const found = resolveRef(operation.parameters, ref);
    return isRecord(found) ? found : {};
  };

  /** A person supplies whole properties, so one is theirs if any form of it, or its items, are. */
  function isPicked(schema: Subschema | undefined, path: string[], name: string, seen: Set<unknown>): boolean {
    if (!isRecord(schema) || seen.has(schema)) return false;
    seen.add(schema);
    const { $ref, ...beside } = schema;
    if ($ref !== undefined)
      return !seen.has($ref) && seen.add($ref) && isPicked({ ...target($ref), ...beside }, path, name, seen);
    const input = operation.inputs.find(({ key }) => key === path[0]);
    if (separate(schema, { operation, in: input?.in ?? "body", name, path })) return true;
    const forms = [...(schema.anyOf ?? []), ...(schema.oneOf ?? []), ...(schema.allOf ?? [])];
    const members = [
      schema.items,
      schema.additionalProperties,
      ...(schema.prefixItems ?? []),
      ...Object.values(schema.patternProperties ?? {}),
    ];
    return (
      forms.some((form) => isPicked(form, path, name, seen)) ||
      members.some((member) => isPicked(member, [...path, "*"], name, seen))
    );
  }

  /** Of `names`, those that a schema lets an object have without declaring them. */
  function undeclared(schema: Subschema | undefined, names: string[]): string[] {
    if (!isRecord(schema) || names.length === 0) return schema ? names : [];
    const { type = "object", properties = {}, additionalProperties, $ref, allOf = [], anyOf, oneOf } = schema;
    if (![type].flat().includes("object") || additionalProperties === false) return [];
    let left = names.filter((name) => name !== "*" && !Object.hasOwn(properties, name));
    for (const part of $ref ? [target($ref), ...allOf] : allOf) left = undeclared(part, left);
    const byForm = (anyOf ?? oneOf ?? [true]).map((form) => undeclared(form, left));
    return left.filter((name) => byForm.every((each) => each.includes(name)));
  }

  function visitReference(ref: string, path: string[]): string {
    const recurring = open.get(ref);
    if (recurring !== undefined) {
      // The copy that this leads back to may yet get marks.
      changes++;
      return recurring;
    }
    const name = `${ref.slice(DEFS.length)}.at${places}`;
    const before = changes;
    open.set(ref, DEFS + name);
    const copy = visit(target(ref), path);
    open.delete(ref);
    if (changes === before) return ref;
    setOwn(copies, name, copy);
    return DEFS + name;
  }

  function visit(schema: JsonSchema, path: string[]): JsonSchema {
    if (++places > MAX_PLACES)
      throw new TooManyPlaces(`Its arguments have more than ${MAX_PLACES} places for \`separate\` to judge.`);
    const start = picked.length;
    const marked = mapSubschemas(schema, (child, keyword, key) => {
      if (MEMBERS.test(keyword)) return visit(child, [...path, "*"]);
      if (SAME_VALUE.test(keyword)) return visit(child, path);
      if (keyword !== "properties") return child;
      const name = String(key);
      if (!isPicked(child, [...path, name], name, new Set())) return visit(child, [...path, name]);
      changes++;
      picked.push([...path, name]);
      return { ...child, "x-human": true };
    });
    for (const union of ["anyOf", "oneOf"] as const) {
      if (!marked[union]) continue;
      const names = [...new Set(picked.slice(start).flatMap((place) => place[path.length] ?? []))].filter(
        (name) => !Object.hasOwn(schema.properties ?? {}, name),
      );
      marked[union] = marked[union].map((form, at) => without(form, undeclared(schema[union]?.[at], names)));
    }
    if (schema.$ref !== undefined) marked.$ref = visitReference(schema.$ref, path);
    return marked;
  }

  const marked = visit(root, []);
  return picked.length > 0 ? { ...marked, ...($defs && { $defs: { ...$defs, ...copies } }) } : operation.parameters;
}
