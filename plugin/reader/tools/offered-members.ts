import type { Checker, TypeSymbol } from "../../compilers/checker.js";
import type { Node } from "../../compilers/syntax.js";
import type { Source } from "../comments/sources.js";
import { within } from "../diagnostics.js";
import { isPlatformSymbol } from "../nodes.js";
import { isPrivate } from "../schemas/objects.js";
import { withAssigned } from "../trace/assignments.js";
import { lookUp } from "../trace/members.js";
import { allSources, emptyScope, type Trace } from "../trace/shape.js";
import type { Tracer } from "../trace/tracer.js";
import type { ObjectView, TypeView } from "../type-view.js";
import { functionsOf, isInConfirmed } from "./guards.js";
import { overriddenBy } from "./inheritance.js";
import type { Member } from "./member.js";
import type { Offer } from "./offer.js";

function classesOf(checker: Checker, { type, intersection }: ObjectView): Node[] {
  const symbol = intersection ? undefined : checker.symbolOf(type);
  return (symbol ? checker.declarations(symbol) : []).filter((each) => checker.kind(each).startsWith("Class"));
}

function memberOf(
  tracers: readonly [Tracer, Tracer],
  offer: Offer,
  isHolderConfirmed: boolean,
  property: TypeSymbol,
  view: TypeView,
): Member {
  const [types, values] = tracers;
  const { checker, sources } = types;
  const declarations = checker.declarations(checker.target(property));
  const [trace, written] = tracers.map((tracer): Trace => {
    const traced =
      (offer.expression && lookUp(tracer, tracer.expression(offer.expression, emptyScope), property.name)) ?? [];
    if (traced.some(({ core, guess }) => core.kind !== "lost" && !guess)) return traced;
    const lost = traced.find(({ core }) => core.kind === "lost");
    const scope = tracer.blindScope(lost);
    return [
      ...declarations.flatMap((declaration) => tracer.declaration(declaration, scope)),
      ...traced.filter((shape) => shape !== lost),
    ];
  }) as [Trace, Trace];
  const behind = offer.expression
    ? withAssigned(values, written, offer.expression, property.name, emptyScope)
    : written;
  // An export list's comment is about the list, but its tags are for what it exports.
  const exported = checker
    .declarations(property)
    .flatMap((each) => (checker.kind(each) === "ExportSpecifier" && sources.of(each)) || []);
  const overridden = overriddenBy(checker, declarations, property.name);
  const implementations = functionsOf(behind.filter(({ guess }) => !guess));
  return {
    signatures: checker.callSignatures(view.type),
    trace,
    behind,
    own: [
      ...declarations.flatMap((declaration) => sources.of(declaration) ?? []),
      ...exported.map((each) => sources.tagsOf(each)),
    ],
    overridden,
    inConfirmed:
      isHolderConfirmed ||
      [...declarations, ...overridden, ...implementations].some((each) => isInConfirmed(types, each)),
    place: within(checker, offer.place, property.name, declarations[0]),
  };
}

/** Gives the way to read each function of an offered object. */
export function memberReader(
  tracers: readonly [Tracer, Tracer],
  offer: Offer,
  object: ObjectView,
): (property: TypeSymbol, view: TypeView) => Member {
  const [types] = tracers;
  const holderComments = (): (Source | undefined)[] => [
    ...classesOf(types.checker, object).map((each) => types.sources.of(each)),
    ...(offer.expression ? types.expression(offer.expression, emptyScope).flatMap(allSources) : []),
  ];
  let isConfirmed: boolean | undefined;
  return (property, view) => {
    isConfirmed ??= holderComments().some((source) => source?.doc.confirm);
    return memberOf(tracers, offer, isConfirmed, property, view);
  };
}

/** Private members stay back, and so do those that a class of the user's has from `Map`, `EventEmitter` and the like. */
export function isKeptBack(tracer: Tracer, object: ObjectView, property: TypeSymbol): boolean {
  const { checker, sources } = tracer;
  return (
    isPrivate(tracer, property) ||
    checker.declarations(checker.target(property)).some((each) => sources.of(each)?.doc.private) ||
    (isPlatformSymbol(checker, property) &&
      classesOf(checker, object).some((each) => !each.getSourceFile().isDeclarationFile))
  );
}
