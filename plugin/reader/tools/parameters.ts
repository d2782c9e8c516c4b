import type { JsonSchema } from "../../../src/core/json-schema.js";
import type { ArgumentSlot } from "../../../src/core/spec.js";
import type { Checker, Signature, Type } from "../../compilers/checker.js";
import type { Node } from "../../compilers/syntax.js";
import { nameOf, parametersOf } from "../nodes.js";
import type { SchemaBuilder } from "../schemas/builder.js";
import { addField, type Field, type Fields, fieldsSchema, isHuman } from "../schemas/fields.js";
import { elementAt, spreadElements } from "../trace/elements.js";
import type { Scope, Trace } from "../trace/shape.js";
import type { Tracer } from "../trace/tracer.js";
import { viewsOf } from "../type-view.js";

/** One position of a signature. A rest parameter of tuple type counts as its members. */
export interface Parameter {
  /** Undefined for a destructuring pattern. */
  name: string | undefined;
  declaration: Node | undefined;
  type: Type;
  trace: Trace;
  optional: boolean;
  rest: boolean;
}

/** A parameter with its name and comments settled. */
export interface Argument extends Field {
  rest: boolean;
  destructured: boolean;
}

export interface Parameters {
  parameters: JsonSchema;
  slots: ArgumentSlot[];
}

function canBeEmpty(checker: Checker, list: Type): boolean {
  const { Optional, Variable } = checker.ElementFlags;
  return viewsOf(checker, list).some(
    (view) => view.kind !== "tuple" || view.elements.every(({ flags }) => flags & (Optional | Variable)),
  );
}

export function parametersOfSignature(tracer: Tracer, signature: Signature, scope: Scope): Parameter[] {
  const { checker } = tracer;
  const owner = checker.signatureDeclaration(signature);
  const written = owner ? parametersOf(checker, owner) : [];
  return checker.parameters(signature).flatMap((symbol, position): Parameter[] => {
    const declaration =
      checker.declarations(symbol).find((each) => checker.kind(each) === "Parameter") ?? written[position];
    const type = checker.typeOf(symbol);
    const name = declaration ? nameOf(checker, declaration) : symbol.name;
    const trace = declaration ? tracer.declaration(declaration, scope) : [];
    const rest = declaration?.dotDotDotToken !== undefined;
    const [view, other] = rest ? viewsOf(checker, type) : [];
    if (view?.kind !== "tuple" || other) {
      const optional = rest
        ? canBeEmpty(checker, type)
        : declaration !== undefined && (declaration.initializer !== undefined || checker.isMarkedOptional(declaration));
      return [{ name, declaration, type, trace, optional, rest }];
    }
    const { ElementFlags: is } = checker;
    // Only a whole array can be spread, so a tuple with a rest of its own stays one parameter. So does a person's list.
    if (
      view.elements.some(({ flags }) => flags & is.Variable) ||
      (declaration && tracer.sources.of(declaration)?.doc.human)
    )
      return [{ name, declaration, type, trace, optional: canBeEmpty(checker, type), rest }];
    const elements = spreadElements(tracer, trace);
    return view.elements.map(({ flags, label }, index) => {
      const traced = elementAt(elements, index) ?? [];
      const isFound = traced.some(({ core }) => core.kind !== "lost");
      const isParameter = label !== undefined && checker.kind(label) === "Parameter";
      const scope = tracer.blindScope(traced[0]);
      return {
        name: label ? nameOf(checker, label) : `${name}${index + 1}`,
        declaration: label,
        type: view.types[index] as Type,
        trace: isFound || !label ? traced : isParameter ? tracer.declaration(label, scope) : tracer.type(label, scope),
        optional: (flags & is.Optional) !== 0,
        rest: false,
      };
    });
  });
}

const isToolContext = (checker: Checker, type: Type): boolean =>
  viewsOf(checker, type).some(
    (view) => view.kind === "object" && view.properties.some(({ name }) => name === "~toolContext"),
  );

/** Whether a sole destructured parameter can be the arguments object itself. */
function isRoot({ checker, tracer }: SchemaBuilder, argument: Argument): boolean {
  const views = viewsOf(checker, argument.type).filter(({ kind }) => kind !== "undefined");
  const isWhole = !argument.own?.some(({ doc }) => doc.human || doc.hidden) && !isHuman(tracer, argument.trace);
  return argument.destructured && !argument.rest && views.length === 1 && views[0]?.kind === "object" && isWhole;
}

/** Even `...rest: any` must be a list, and leaving one out must not get round its `@minItems`. */
function settleRest({ properties, required }: Fields, name: string): void {
  const schema = properties[name] as JsonSchema;
  if (schema.$ref === undefined) schema.type ??= "array";
  if (schema.minItems && !required.includes(name)) required.push(name);
}

/** The schema of a call's arguments, and how they map onto the function's positions. */
export function buildParameters(builder: SchemaBuilder, all: readonly Argument[]): Parameters {
  const visible = all.filter(({ type }) => !isToolContext(builder.checker, type));
  const root = visible.length === 1 ? visible.find((argument) => isRoot(builder, argument)) : undefined;
  const fields: Fields = { properties: {}, required: [] };
  const slots = all.map((argument): ArgumentSlot => {
    if (!visible.includes(argument)) return "@";
    if (argument === root) return "*";
    if (!addField(builder, fields, argument)) return "";
    if (!argument.rest) return argument.name;
    settleRest(fields, argument.name);
    return `...${argument.name}`;
  });
  if (root) return { parameters: builder.value(root).schema ?? {}, slots };
  return { parameters: Object.assign(fieldsSchema(fields), { additionalProperties: false }), slots };
}
