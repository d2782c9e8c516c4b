import { setOwn } from "../../core/json.js";
import type { JsonSchema, Subschema } from "../../core/json-schema.js";
import { clip } from "../../core/text.js";
import { assertEnforceable } from "../../schema/enforceable.js";
import type { Operation, OperationInfo, SecurityScheme } from "../api.js";
import { isTrue, type Node, text } from "../document/loose.js";
import { isReading } from "../methods.js";
import { type Argument, withUniqueKeys } from "./argument.js";
import { declaredParameters, readParameters } from "./parameters.js";
import { readRequestBody } from "./request-body.js";
import type { SchemaReader } from "./schema-reader.js";
import { readSecurity, readServer } from "./service.js";

/** An operation as the document wrote it. */
export interface Found {
  info: OperationInfo;
  pathItem: Node;
  operation: Node;
}

export interface Reading {
  reader: SchemaReader;
  schemes: SecurityScheme[];
  /** Rewrites the inputs of a Swagger 2 operation. */
  upgrade?: ((parameters: Node[], operation: Node) => { parameters: Node[]; requestBody?: Node }) | undefined;
}

/** The longest description that every provider is known to take. */
const MAX_DESCRIPTION = 1024;

export function readOperation({ info, pathItem, operation }: Found, { reader, schemes, upgrade }: Reading): Operation {
  const { references } = reader;
  const declared = declaredParameters(pathItem, operation, references);
  const { parameters, requestBody } = upgrade?.(declared, operation) ?? {
    parameters: declared,
    requestBody: operation.requestBody,
  };
  const all = readParameters(parameters, info.path, schemes);
  const source = references.follow(requestBody);
  if (!isReading(info.method)) {
    const body = readRequestBody(source, references);
    if (body) all.push(body);
  } else if (isTrue(source.required)) throw new Error(`It needs a body, which fetch cannot send with ${info.method}.`);
  const ordered = withUniqueKeys(all).sort((a, b) => Number(b.required) - Number(a.required));

  const converted: Operation = {
    ...info,
    description: describe(info, operation),
    parameters: reader.standalone(() => argumentsSchema(ordered, reader)),
    inputs: ordered.map(({ input }) => input),
  };
  assertEnforceable(converted.parameters);
  const server = readServer(operation.servers) ?? readServer(pathItem.servers);
  const security = readSecurity(operation.security);
  if (server) converted.server = server;
  if (security) converted.security = security;
  return converted;
}

function describe({ summary, method, path }: OperationInfo, operation: Node): string {
  const details = text(operation.description);
  const parts = summary && details?.startsWith(summary) ? [details] : [summary, details].filter(Boolean);
  const whole = `${isTrue(operation.deprecated) ? "Deprecated. " : ""}${parts.join("\n\n") || `${method} ${path}`}`;
  return whole.length > MAX_DESCRIPTION ? clip(whole, MAX_DESCRIPTION - 3) : whole;
}

function argumentsSchema(all: Argument[], reader: SchemaReader): JsonSchema {
  const properties: Record<string, Subschema> = {};
  for (const { input, schema: raw, source } of all) {
    const read = reader.read(raw);
    const schema: JsonSchema = typeof read === "object" ? read : read ? {} : { not: {} };
    const description = text(source.description);
    if (description) schema.description = description;
    if (isTrue(source.deprecated)) schema.deprecated = true;
    if (input.in !== "body" && isWideInteger(schema))
      Object.assign(schema, { type: ["integer", "string"], pattern: "^-?\\d+$" });
    setOwn(properties, input.key, schema);
  }
  const required = all.filter((argument) => argument.required).map(({ input }) => input.key);
  return { type: "object", properties, ...(required.length > 0 && { required }), additionalProperties: false };
}

/** A 64-bit id can be too large for a JSON number, so it may come as digits. Bounds would not hold for those. */
const isWideInteger = (schema: JsonSchema): boolean =>
  schema.type === "integer" &&
  /^u?int64$/.test(schema.format ?? "") &&
  !Object.keys(schema).some((keyword) => /imum$|^(enum|const|multipleOf)$/.test(keyword));
