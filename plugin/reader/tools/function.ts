import type { JsonSchema } from "../../../src/core/json-schema.js";
import type { FunctionSpec } from "../../../src/core/spec.js";
import type { Source } from "../comments/sources.js";
import { problems } from "../problems.js";
import { SchemaBuilder } from "../schemas/builder.js";
import { unionOf } from "../schemas/unions.js";
import { awaited } from "../trace/references.js";
import { allSources } from "../trace/shape.js";
import type { Tracer } from "../trace/tracer.js";
import { functionsOf, guardedName, isInConfirmed, reachedFrom } from "./guards.js";
import { losingHuman } from "./humans.js";
import { isConfirmed, type Member, scopeOf } from "./member.js";
import { mergeOverloads } from "./overloads.js";
import { readSignature } from "./signature.js";

function describe(comments: readonly Source[]): string | undefined {
  // A function type's name says what kind of thing it is, so any other comment is nearer.
  const docs = [...comments.filter(({ name }) => !name), ...comments].map(({ doc }) => doc);
  const returns = docs.find((doc) => doc.returns)?.returns;
  const deprecated = docs.find((doc) => doc.deprecated !== undefined)?.deprecated;
  const lines = [
    docs.find((doc) => doc.description)?.description,
    returns && `Returns: ${returns}`,
    deprecated === undefined ? undefined : deprecated ? `Deprecated: ${deprecated}` : "Deprecated.",
  ];
  return lines.filter(Boolean).join("\n") || undefined;
}

/** Starts on a function's spec. The result gives the spec once the builder has finished. */
export function readFunction(builder: SchemaBuilder, values: Tracer, member: Member): () => FunctionSpec {
  const overloads = member.signatures.map((signature) => readSignature(builder, member, signature));
  const confirm = isConfirmed(builder.tracer, member);
  const description = [...new Set(overloads.map(({ comments }) => describe(comments)))].filter(Boolean).join("\n");
  return () => {
    const { parameters, slots } = mergeOverloads(builder, overloads, member.place);
    const linked = builder.link(parameters);
    const lostConfirm = confirm
      ? undefined
      : (reachedFrom(values, member.behind)
          .flatMap(allSources)
          .find(({ doc }) => doc.confirm)?.node ??
        functionsOf(member.behind).find((each) => isInConfirmed(values, each)));
    // Only wrappers count here: a function that calls another may well have the person's value from somewhere else.
    const lostHuman = losingHuman(builder.tracer, member, linked);
    if (lostConfirm) builder.report(problems.lostGuard("confirm", guardedName(values, lostConfirm)), member.place);
    if (lostHuman) builder.report(problems.lostGuard("human", guardedName(values, lostHuman)), member.place);
    return { ...(description ? { description } : {}), parameters: linked, slots, ...(confirm ? { confirm } : {}) };
  };
}

/** The JSON form of what a function returns, if it has one that says something. */
export function readResult(tracer: Tracer, member: Member): JsonSchema | undefined {
  const { checker } = tracer;
  const builder = new SchemaBuilder(tracer, true);
  const values = member.signatures.map((signature) => {
    const type = checker.awaitedResult(signature);
    const owner = checker.signatureDeclaration(signature);
    const trace = owner ? awaited(tracer.result(owner, scopeOf(tracer, member, owner))) : [];
    return type && builder.value({ type, trace, place: member.place });
  });
  builder.finish();
  const schemas = values.flatMap((value) => (value?.schema && !value.optional ? [value.schema] : []));
  const union = schemas.length === values.length && builder.diagnostics.length === 0 ? unionOf(schemas) : undefined;
  return union && Object.keys(union).length > 0 ? builder.link(union) : undefined;
}
