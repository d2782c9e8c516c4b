import type { JsonSchema } from "../../../src/core/json-schema.js";
import type { Source } from "../comments/sources.js";
import { problems } from "../problems.js";
import {
  allSources,
  asGuess,
  emptyScope,
  familyOf,
  plain,
  primary,
  type Shape,
  type Trace,
  withSources,
} from "../trace/shape.js";
import { suspectsOf } from "../trace/suspects.js";
import { viewsOf } from "../type-view.js";
import { type Bound, boundsKey, boundsOf, constrain, isSatisfiable, targetOf } from "./bounds.js";
import { buildBranch, nameFor } from "./branches.js";
import type { SchemaBuilder, Slot, Value } from "./builder.js";
import { checkComment } from "./comment-checks.js";
import { familyOfView } from "./likeness.js";
import { absorbedMatches, type Match, matchViews } from "./match.js";
import { addSamples } from "./samples.js";
import { unionOf } from "./unions.js";

/** The comments that describe a shape. Those of `A` and `B` do not describe `A & B`, but a brand changes nothing. */
function describing(shape: Shape): readonly Source[] {
  if (shape.core.kind !== "intersection") return shape.sources;
  const ofPositions = allSources(shape).filter(({ name }) => name === undefined);
  return [...new Set([...shape.sources, ...primary(shape).sources, ...ofPositions])];
}

function annotate(schema: JsonSchema, sources: readonly Source[]): JsonSchema {
  const description = sources.find(({ doc }) => doc.description !== undefined)?.doc.description;
  const reason = sources.find(({ doc }) => doc.deprecated !== undefined)?.doc.deprecated;
  const annotated = { ...schema };
  if (description) annotated.description = description;
  if (reason) annotated.description = `${description ?? ""}\nDeprecated: ${reason}`.trim();
  if (reason !== undefined) annotated.deprecated = true;
  return annotated;
}

/** The trace with the position's own comments in it, even where the written type could not be followed. */
function fullTrace({ trace, own = [] }: Slot): Trace {
  return own.every((source) => trace.some((shape) => allSources(shape).includes(source)))
    ? trace
    : withSources(trace, own);
}

/** The tagged declarations that may stand behind a member that no written shape accounts for. */
function suspectsAt({ tracer, checker }: SchemaBuilder, { place }: Slot, lost: Trace): readonly Source[] {
  const declared = (): readonly Source[] => suspectsOf(tracer, { node: place.node, scope: emptyScope });
  // The trail went wrong without saying where. A package's tagged properties are found through the checker.
  if (lost.length === 0)
    return declared().filter(({ lenient, node }) => !lenient || checker.kind(node) === "TypeAliasDeclaration");
  return lost.flatMap(({ core }) => {
    if (core.kind !== "lost") return [];
    // A trail that ends at a type parameter missed its argument, which the position's own declaration must lead to.
    return [...suspectsOf(tracer, core), ...(core.node.typeName ? declared() : [])];
  });
}

/** A member that no written shape accounts for keeps the position's comments, and the lost trail if there is one. */
function fallBack(builder: SchemaBuilder, slot: Slot, trace: Trace, { view }: Match): Match {
  const lost = trace.filter((shape) => familyOf(shape) === undefined);
  const shapes = lost.length > 0 ? lost.slice(0, 1) : withSources([plain("any")], slot.own ?? []);
  const target = targetOf(builder.checker, view);
  if (!target || view.kind === "literal" || builder.describesResults) return { view, shapes };
  const applied = new Set([...lost, ...shapes].flatMap(allSources).map(({ doc }) => doc));
  const [tag] = suspectsAt(builder, slot, lost)
    .filter(({ doc }) => !applied.has(doc))
    .flatMap(({ doc }) => [
      ...doc.constraints.filter((each) => each.target === target).map((each) => each.tag),
      ...(doc.human && target !== "object" ? ["human"] : []),
    ]);
  if (tag) builder.report(problems.lostConstraint(tag), slot.place);
  return { view, shapes };
}

/** `Small | Large` is one `number` to the checker but two branches to us. Shapes that we only guess at must agree. */
function separate(builder: SchemaBuilder, slot: Slot, match: Match): Match[] {
  const { view, shapes } = match;
  if (shapes.length < 2) return [match];
  if (!shapes.some(({ guess }) => guess)) {
    // Unions that meet pair each member with each, and some pairs have no value.
    const possible = shapes.filter(
      (shape) => shape.core.kind !== "intersection" || isSatisfiable(constrain({}, boundsOf(shape))),
    );
    return (possible.length > 0 ? possible : shapes).map((shape) => ({ view, shapes: [shape] }));
  }
  const family = familyOfView(view);
  const relevant = (shape: Shape): Bound[] =>
    boundsOf(shape).filter(({ target }) => family === "array" || target === targetOf(builder.checker, view));
  if (new Set(shapes.map((shape) => boundsKey(relevant(shape)))).size > 1 && !builder.describesResults) {
    builder.report(problems.lostConstraint(shapes.flatMap(relevant)[0]?.tag ?? ""), slot.place);
  }
  return [{ view, shapes: asGuess(shapes) }];
}

function checkComments(builder: SchemaBuilder, { type, place }: Slot, sources: readonly Source[]): void {
  for (const source of sources)
    if (!builder.describesResults && builder.isFirst(source.doc)) checkComment(builder, source, type, place);
}

const isNarrowed = ({ shapes }: Match): boolean =>
  shapes.length > 0 && shapes.every((shape) => boundsOf(shape).length > 0);

/** Each member's schema with its own comment. Scalars that share a comment share a branch, so it is sent once. */
function describedBranches(
  builder: SchemaBuilder,
  slot: Slot,
  matches: readonly Match[],
  whole: readonly Source[],
): JsonSchema[] {
  const groups = new Map<unknown, { sources: Source[]; branches: JsonSchema[] }>();
  for (const match of matches) {
    const { kind } = match.view;
    const branch = buildBranch(builder, slot, match);
    if (!branch) continue;
    const sources = (kind === "null" ? [] : describing(match.shapes[0] as Shape)).filter(
      (source) => !whole.includes(source) && (source.doc.description ?? source.doc.deprecated) !== undefined,
    );
    const isScalar = kind === "literal" || kind === "string" || kind === "number";
    const key = isScalar && sources.length > 0 ? sources.map(({ id }) => id).join() : match;
    if (!groups.get(key)?.branches.push(branch)) groups.set(key, { sources, branches: [branch] });
  }
  return [...groups.values()].map(({ sources, branches }) => annotate(unionOf(branches) as JsonSchema, sources));
}

export function buildValue(builder: SchemaBuilder, slot: Slot): Value {
  const { tracer, checker } = builder;
  const trace = fullTrace(slot);
  checkComments(builder, slot, slot.own ?? []);
  for (const shape of trace) checkComments(builder, slot, allSources(shape));

  const matched = matchViews(tracer, viewsOf(checker, slot.type), trace);
  const matches: Match[] = [];
  let optional = false;
  for (const match of matched.concat(absorbedMatches(tracer, matched, trace, isNarrowed))) {
    if (match.view.kind === "undefined") optional = true;
    else if (match.shapes.length > 0) matches.push(...separate(builder, slot, match));
    else matches.push(fallBack(builder, slot, trace, match));
  }

  // A comment that every member shares is about the whole value; any other is about its member.
  const described = matches
    .filter(({ view }) => view.kind !== "null" || matches.length === 1)
    .map(({ shapes }) => describing(shapes[0] as Shape));
  const whole = (described[0] ?? []).filter((source) => described.every((sources) => sources.includes(source)));
  const union = unionOf(describedBranches(builder, slot, matches, whole));
  if (!union) {
    const bounds = matches.flatMap(({ shapes }) => shapes.flatMap(boundsOf));
    if (bounds[0] && matches.every(({ view }) => view.kind === "literal"))
      builder.report(problems.contradiction(`@${bounds[0].tag} and its literal types`), slot.place);
    return { schema: undefined, optional };
  }

  const isShareable = union.anyOf !== undefined || union.enum !== undefined;
  const schema = annotate(isShareable ? builder.share({ schema: union, ...nameFor(whole, slot.place) }) : union, whole);
  if (!builder.describesResults && whole.some(({ doc }) => doc.default !== undefined || doc.examples.length > 0)) {
    builder.afterwards(() => addSamples(builder, schema, whole, slot.place));
  }
  return { schema, optional };
}
