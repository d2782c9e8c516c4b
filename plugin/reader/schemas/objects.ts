import { setOwn } from "../../../src/core/json.js";
import type { JsonSchema } from "../../../src/core/json-schema.js";
import type { TypeSymbol } from "../../compilers/checker.js";
import type { Node } from "../../compilers/syntax.js";
import type { Source } from "../comments/sources.js";
import { within } from "../diagnostics.js";
import { inWrittenOrder, isFunction, isLibrarySymbol, nameOf } from "../nodes.js";
import { problems } from "../problems.js";
import { lookUp } from "../trace/members.js";
import { allSources, familyOf, gather, partsOf, type Trace } from "../trace/shape.js";
import type { Tracer } from "../trace/tracer.js";
import { type ObjectView, viewsOf } from "../type-view.js";
import type { SchemaBuilder, Slot } from "./builder.js";
import { addField, type Field, type Fields, fieldsSchema } from "./fields.js";
import { indexCover, indexKeywords } from "./indexes.js";
import { isBrandKey } from "./typia-tags.js";

function propertyTrace(tracer: Tracer, shapes: Trace, name: string, declarations: readonly Node[]): Trace {
  const traced = lookUp(tracer, shapes, name);
  // A mapped type whose keys we could not work out has lost the trail too.
  const [lost] = traced
    ? traced.filter((shape) => familyOf(shape) === undefined && shapes.some(({ core }) => core === shape.core))
    : shapes.flatMap(partsOf).flatMap(({ core }) => (core.kind === "mapped" ? tracer.lost(core.node, core.scope) : []));
  if (traced && !lost) return traced;
  // The checker may still know where the property was declared.
  if (declarations.length > 0) return gather(declarations, (each) => tracer.declaration(each, tracer.blindScope(lost)));
  return lost ? [lost] : [];
}

function propertyField(builder: SchemaBuilder, slot: Slot, shapes: Trace, property: TypeSymbol): Field {
  const { checker, tracer } = builder;
  const { name } = property;
  const declarations = checker.declarations(property);
  const trace = propertyTrace(tracer, shapes, name, declarations);
  const notes = slot.notes?.members.get(name);
  if (notes) notes.used = true;
  const optional = (property.flags & checker.SymbolFlags.Optional) !== 0;
  // A property that is declared again, or renamed by a mapped type, stays hidden.
  const hiding = optional
    ? trace
        .flatMap(allSources)
        .find(
          ({ doc, node }) =>
            doc.hidden &&
            checker.kind(node) !== "TypeAliasDeclaration" &&
            (declarations.length === 0 || nameOf(checker, node) === name),
        )
    : undefined;
  const own = [...declarations.map((each) => tracer.sources.of(each)), ...(notes?.sources ?? []), hiding].filter(
    (source): source is Source => source !== undefined,
  );
  return {
    name,
    type: checker.typeOf(property),
    optional,
    trace,
    own,
    notes,
    place: within(checker, slot.place, `.${name}`, declarations[0]),
  };
}

export const isPrivate = ({ checker, sources }: Tracer, property: TypeSymbol): boolean =>
  checker.declarations(property).some((each) => sources.isPrivate(each));

/** A method, or a private member, means that the function expects an instance rather than data. */
function behaviourOf(builder: SchemaBuilder, view: ObjectView): TypeSymbol | undefined {
  const { checker } = builder;
  return view.properties.find((property) => {
    if (property.flags & checker.SymbolFlags.Optional) return false;
    if (isPrivate(builder.tracer, property)) return true;
    if (isLibrarySymbol(checker, property)) return viewsOf(checker, checker.typeOf(property))[0]?.kind === "function";
    return checker.declarations(property).some((each) => isFunction(checker, each));
  });
}

export function objectSchema(builder: SchemaBuilder, slot: Slot, view: ObjectView, shapes: Trace): JsonSchema {
  const { checker } = builder;
  if (checker.isConstructor(view.type)) {
    builder.report(problems.callback(), slot.place);
    return {};
  }
  const behaviour = behaviourOf(builder, view);
  if (behaviour) {
    builder.report(
      problems.behaviour(checker.print(view.type), behaviour.name.replace(/^__#\d+@|^__@|@\d+$/g, "")),
      slot.place,
    );
    return {};
  }
  const named = view.properties.filter(
    (property) => !isBrandKey(property.name) && !isPrivate(builder.tracer, property),
  );
  if (slot.notes && view.indexes.length === 0) slot.notes.names = named.map(({ name }) => name);
  const fields: Fields = { properties: {}, required: [] };
  const covered = indexCover(builder, slot, view, shapes);
  const left = inWrittenOrder(checker, named, (property) => property).filter((property) => {
    const field = propertyField(builder, slot, shapes, property);
    field.trace = covered(field.trace, field.name);
    return !addField(builder, fields, field);
  });

  const indexed = indexKeywords(builder, slot, view, shapes, Object.keys(fields.properties), covered);
  // An index signature would let a hidden property back in.
  if (view.indexes.length > 0 && !builder.describesResults)
    for (const { name } of left) setOwn(fields.properties, name, false);
  return { ...(view.indexes.length > 0 && named.length === 0 ? { type: "object" } : fieldsSchema(fields)), ...indexed };
}
