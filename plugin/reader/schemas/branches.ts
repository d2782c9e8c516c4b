import type { JsonSchema, JsonType } from "../../../src/core/json-schema.js";
import { formatIssues } from "../../../src/schema/issues.js";
import { type Source, spanOfTag } from "../comments/sources.js";
import type { Place } from "../diagnostics.js";
import { problems } from "../problems.js";
import type { Shape } from "../trace/shape.js";
import type { TypeView } from "../type-view.js";
import { type Bound, boundsKey, boundsOf, constrain, isSatisfiable, targetOf } from "./bounds.js";
import type { SchemaBuilder, Slot } from "./builder.js";
import { checkerFor } from "./checks.js";
import { collectionSchema } from "./collections.js";
import type { Definition } from "./link.js";
import type { Match } from "./match.js";
import { objectSchema } from "./objects.js";
import { templateSchema } from "./templates.js";

const nativeSchemas = {
  Date: { type: "string", format: "date-time", "x-native": "Date" },
  URL: { type: "string", format: "uri", "x-native": "URL" },
  Uint8Array: { type: "string", contentEncoding: "base64", "x-native": "Uint8Array" },
  bigint: { type: ["integer", "string"], pattern: String.raw`^-?\d+$`, "x-native": "bigint" },
} satisfies Record<string, JsonSchema>;

/** A name for `$defs` that depends only on how the type is written: its own, or else its property's. */
export function nameFor(sources: readonly Source[], place: Place): Omit<Definition, "schema"> {
  const named = sources.findLast(({ name }) => name !== undefined);
  const written = named?.name ?? /([A-Za-z]\w*)[^A-Za-z]*$/.exec(place.path.slice(-80))?.[1] ?? "";
  const name = written.replace(/\W/g, "") || "Type";
  return { name: name.charAt(0).toUpperCase() + name.slice(1), description: named?.doc.description };
}

function literalSchema(
  builder: SchemaBuilder,
  { value, member }: Extract<TypeView, { kind: "literal" }>,
): JsonSchema | undefined {
  const schema: JsonSchema =
    typeof value === "bigint"
      ? { type: "string", const: String(value), "x-native": "bigint" }
      : { type: typeof value as JsonType, const: value };
  const declaration =
    member && builder.checker.declarations(member).find((each) => builder.checker.kind(each) === "EnumMember");
  if (!declaration) return schema;
  const { description, hidden, deprecated } = builder.tracer.sources.of(declaration)?.doc ?? {};
  if (hidden && !builder.describesResults) return undefined;
  const simplified = (text: unknown): string => String(text).toLowerCase().replace(/[-_ ]/g, "");
  const name = declaration.name?.text;
  const note = [simplified(name) === simplified(value) ? undefined : name, description].filter(Boolean).join(": ");
  return {
    ...schema,
    ...(note ? { description: note } : {}),
    ...(deprecated === undefined ? {} : { deprecated: true }),
  };
}

function baseSchema(
  builder: SchemaBuilder,
  slot: Slot,
  { view, shapes }: Match,
  forItems: readonly Bound[],
): JsonSchema | undefined {
  const { checker } = builder;
  const { place } = slot;
  const [first] = shapes as [Shape];
  const key = (): string =>
    `${view.type.id} ${shapes.map(({ core }) => core.id)} ${slot.notes?.members.size ? builder.tracer.id(slot.notes) : ""}`;
  switch (view.kind) {
    case "string":
    case "number":
    case "null":
      return { type: view.kind };
    case "any":
      return {};
    case "anyObject":
      return { type: "object" };
    case "bigint":
      return nativeSchemas.bigint;
    case "literal":
      return literalSchema(builder, view);
    case "template":
      return templateSchema(builder, view, shapes, place);
    // biome-ignore lint/suspicious/noFallthroughSwitchClause: Map and Set are collections
    case "native":
      if (view.name !== "Map" && view.name !== "Set") return nativeSchemas[view.name];
    case "array":
    case "tuple":
      return builder.now(`${key()} ${boundsKey(forItems)}`, nameFor(first.sources, place).name, place, () =>
        collectionSchema(builder, slot, view, shapes, forItems),
      );
    case "object": {
      const origin = checker.symbolOf(view.type) ?? place.node;
      return builder.later(key(), origin, nameFor(first.sources, place), place, () =>
        objectSchema(builder, slot, view, shapes),
      );
    }
    case "function":
    case "class":
      builder.report(problems.callback(), place);
      return {};
    case "notJson":
      builder.report(problems.noJsonForm(checker.print(view.type)), place);
      return {};
    case "open":
      builder.report(problems.openType(checker.print(view.type)), place);
      return {};
    case "unresolved":
      builder.report(problems.unresolved(), place);
      return {};
    case "undefined":
      return undefined;
  }
}

function withBounds(builder: SchemaBuilder, base: JsonSchema, bounds: readonly Bound[], place: Place): JsonSchema {
  const schema = constrain(base, bounds);
  if (isSatisfiable(schema)) return schema;
  const own = bounds.filter(({ source }) => !source?.lenient);
  const packaged = bounds.filter(({ source }) => source?.lenient);
  // Only a package that contradicts itself is passed over. One that the user contradicts is the user's to settle.
  if (packaged.length > 0 && !isSatisfiable(constrain(base, packaged))) return withBounds(builder, base, own, place);
  const { source, tag } = own.at(-1) as Bound;
  const listed = bounds.map((bound) => `@${bound.tag} ${bound.value}`).join(", ");
  builder.report(
    problems.contradiction(bounds.length > 1 ? listed : `${listed} and its type`),
    place,
    source && spanOfTag(source, tag),
  );
  return schema;
}

/** The schema of one member of a type. Undefined for a literal that is hidden or out of bounds. */
export function buildBranch(builder: SchemaBuilder, slot: Slot, match: Match): JsonSchema | undefined {
  const { view, shapes } = match;
  const tags = builder.typiaTags(view.intersection, slot.place);
  const all = builder.describesResults ? [] : [...boundsOf(shapes[0] as Shape), ...tags.constraints];
  const target = targetOf(builder.checker, view);
  const isOwn = (bound: Bound): boolean => target === "any" || bound.target === target;
  const bounds = all.filter(isOwn);
  const base = baseSchema(
    builder,
    slot,
    match,
    all.filter((bound) => !isOwn(bound)),
  );
  if (!base || (bounds.length === 0 && !view.intersection)) return base;

  if (view.kind === "literal") {
    const meets = checkerFor(
      builder,
      constrain({}, bounds),
      slot.place,
    )(typeof view.value === "bigint" ? Number(view.value) : view.value).ok;
    return meets ? { ...base, ...tags.annotations } : undefined;
  }
  const schema = { ...withBounds(builder, base, bounds, slot.place), ...tags.annotations };
  if (schema.default !== undefined) {
    builder.afterwards(() => {
      const result = checkerFor(builder, builder.link(schema), slot.place)(schema.default);
      if (!result.ok)
        builder.report(problems.badDefault(JSON.stringify(schema.default), formatIssues(result.issues)), slot.place);
    });
  }
  return schema;
}
