import { setOwn } from "../../../src/core/json.js";
import type { CompiledTools } from "../../../src/core/spec.js";
import type { Type } from "../../compilers/checker.js";
import type { Source } from "../comments/sources.js";
import { type Place, within } from "../diagnostics.js";
import { inWrittenOrder } from "../nodes.js";
import { problems } from "../problems.js";
import type { SchemaBuilder } from "../schemas/builder.js";
import type { Tracer } from "../trace/tracer.js";
import { readFunction, readResult } from "./function.js";
import { declaredComments, isConfirmed, type Member } from "./member.js";
import { carriesSpec, type Offer, offeredObjects, present } from "./offer.js";
import { isKeptBack, memberReader } from "./offered-members.js";

type Entry = CompiledTools["members"][string];

/** Starts on one function's entry. The result gives it once the builder has finished. */
function readMember(builder: SchemaBuilder, values: Tracer, member: Member, isReady: boolean): () => Entry {
  const { tracer } = builder;
  const hides = ({ doc, name }: Source): boolean => !name && doc.hidden === true;
  const offered = member.signatures.filter((each) => !declaredComments(tracer, member, each).some(hides));
  if (offered.length === 0 && member.signatures.length > 0) return () => "hidden";
  if (!isReady) return readFunction(builder, values, { ...member, signatures: offered });
  // A ready tool keeps its own schema, and takes only the approval from this spec.
  return () => (isConfirmed(tracer, member) ? { parameters: { type: "object" }, slots: [], confirm: true } : "carried");
}

/** Reads every function that an object offers. */
export function readToolset(builder: SchemaBuilder, values: Tracer, offer: Offer): CompiledTools {
  const { checker, tracer } = builder;
  const unreadable = (why: string, place = offer.place): void => builder.report(problems.unreadableTools(why), place);
  const objects = offeredObjects(checker, offer.type, (view) => {
    if (view.kind === "open") builder.report(problems.openType(checker.print(view.type)), offer.place);
    else if (view.kind === "unresolved") builder.report(problems.unresolved(), offer.place);
    else unreadable(`${checker.print(view.type)} is not an object of functions`);
  });

  const found: { name: string; place: Place; spec: () => Entry }[] = [];
  const compiled: CompiledTools = { v: 1, members: {}, ...(offer.withResults ? { results: {} } : {}) };
  for (const object of objects) {
    const isPlain = (type: Type): boolean =>
      present(checker, type).some(({ kind }) => kind === "function") && !carriesSpec(checker, type);
    if (object.indexes.some(({ value }) => isPlain(value)))
      unreadable("the type has an index signature rather than names");

    const memberOf = memberReader([tracer, values], offer, object);
    const named = object.properties.filter(({ name }) => !/^(__[@#]|#)/.test(name));
    for (const property of inWrittenOrder(checker, named, checker.target)) {
      const { name } = property;
      const type = checker.typeOf(property);
      const views = present(checker, type);
      const view = views.find(({ kind }) => kind === "function");
      if (isKeptBack(tracer, object, property) || views[0]?.kind === "class")
        found.push({ name, place: offer.place, spec: () => "hidden" });
      else if (views[0]?.kind === "unresolved")
        builder.report(problems.unresolved(), within(checker, offer.place, name, checker.declarations(property)[0]));
      else if (view) {
        const member = memberOf(property, view);
        const { place } = member;
        const isReady = carriesSpec(checker, type);
        if (!isReady && (member.signatures.length === 0 || views.length > 1))
          unreadable("its type is not one function with a signature", place);
        else found.push({ name, place, spec: readMember(builder, values, member, isReady) });
        const result = compiled.results && readResult(tracer, member);
        if (compiled.results && result) setOwn(compiled.results, name, result);
      }
    }
  }

  builder.finish();
  for (const { name, place, spec } of found) {
    const member = spec();
    const differs =
      Object.hasOwn(compiled.members, name) && JSON.stringify(compiled.members[name]) !== JSON.stringify(member);
    if (differs) unreadable("it differs between the members of a union", place);
    setOwn(compiled.members, name, member);
  }
  return compiled;
}
