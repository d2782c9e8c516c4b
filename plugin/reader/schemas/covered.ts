// A string index signature speaks of every key, but `additionalProperties` only of those that nothing else names.
// So its tags are handed to the named members and the patterned keys.

import type { Type } from "../../compilers/checker.js";
import type { Source } from "../comments/sources.js";
import type { Place } from "../diagnostics.js";
import { intersect } from "../trace/intersect.js";
import { familyOf, literalIn, plain, primary, type Shape, type Trace, withSources } from "../trace/shape.js";
import { reachesTags } from "../trace/suspects.js";
import { viewsOf } from "../type-view.js";
import { type Bound, boundsKey, boundsOf } from "./bounds.js";
import type { SchemaBuilder } from "./builder.js";
import { familyOfView } from "./likeness.js";

/** An index signature's value, and the object that has it. */
interface Covering {
  type: Type;
  trace: Trace;
  place: Place;
  isIntersection: boolean;
}

function sourceOf(builder: SchemaBuilder, constraints: Bound[], place: Place): Source {
  const source = builder.tracer.sources.ofCode(constraints[0]?.source?.node ?? place.node, { constraints });
  // The tags were checked where they were written.
  builder.isFirst(source.doc);
  return source;
}

/** Whether a value of one shape may be a value of the other. */
function overlaps(shape: Shape, other: Shape): boolean {
  const families = [familyOf(shape), familyOf(other)];
  if (families[1] === undefined) return false;
  if (families[0] === undefined || families.includes("any")) return true;
  const [value, wanted] = [literalIn(shape), literalIn(other)];
  return families[0] === families[1] && (value === undefined || wanted === undefined || value === wanted);
}

/** What is left of a shape where it must be one of `allowed` too. One that none of them fits stays as it is. */
function narrow(builder: SchemaBuilder, shape: Shape, allowed: Trace, { place, isIntersection }: Covering): Trace {
  const { tracer } = builder;
  const own = boundsOf(shape);
  // Within one type the nearest tag wins, and that is the member's. In an intersection both sides hold.
  const handedDown = (other: Shape): Bound[] =>
    boundsOf(other).filter(({ keyword }) => isIntersection || !own.some((each) => each.keyword === keyword));
  const hasParts = (other: Shape): boolean => primary(other).core.kind !== "plain" && other.core.id !== shape.core.id;
  const isNew = (bound: Bound): boolean => !own.some((each) => boundsKey([each]) === boundsKey([bound]));
  const addsTags = (other: Shape): boolean =>
    handedDown(other).some(isNew) || (hasParts(other) && reachesTags(tracer, { ...other, sources: [] }));
  const isNarrowerLiteral = (other: Shape): boolean =>
    literalIn(other) !== literalIn(shape) && literalIn(other) !== undefined;
  const others = allowed.filter((other) => overlaps(shape, other));
  const wide = others.filter((other) => !isNarrowerLiteral(other));
  if (wide.length === 0 || !wide.every(addsTags)) return [shape];
  if (familyOf(shape) === undefined) return withSources([shape], [sourceOf(builder, wide.flatMap(handedDown), place)]);

  // The comments of an intersection's parts do not describe it, so the shape's own stand outside as well.
  const prose = shape.sources.map((source) =>
    tracer.sources.derive(source, "prose", { doc: { ...source.doc, constraints: [] } }),
  );
  const narrowed = wide.flatMap((other) => {
    const core = hasParts(other) && familyOf(shape) !== "any" ? other.core : shape.core;
    const bounded = { core, sources: [sourceOf(builder, handedDown(other), place)], guess: other.guess };
    return withSources(intersect(tracer, [shape], [bounded]), prose);
  });
  return [...narrowed, ...others.filter(isNarrowerLiteral).map((other) => ({ ...other, sources: shape.sources }))];
}

/** Adds to a trace the tags of an index signature's value, both those in comments and typia's. */
export function cover(builder: SchemaBuilder, trace: Trace, index: Covering): Trace {
  const { place } = index;
  const typia = viewsOf(builder.checker, index.type).flatMap((view) => {
    const { constraints } = builder.typiaTags(view.intersection, place);
    const family = familyOfView(view);
    const shape = plain(family === "number" || family === "string" || family === "bigint" ? family : "any");
    const isTelling = constraints.length > 0 || familyOf(shape) !== "any";
    return isTelling ? withSources([shape], [sourceOf(builder, [...constraints], place)]) : [];
  });
  return trace
    .flatMap((shape) => narrow(builder, shape, index.trace, index))
    .flatMap((shape) => narrow(builder, shape, typia, index));
}
