import { cached } from "../core/cached.js";
import { mapValues, own } from "../core/json.js";
import type { JsonSchema } from "../core/json-schema.js";
import { decoder } from "../schema/decoder.js";
import { formatIssues } from "../schema/issues.js";
import { shownAs } from "../tool/result.js";
import { toJson } from "../tool/to-json.js";
import { createTool, type ToolContext, type Toolset } from "../tool/tool.js";
import type { Endpoint, Service } from "./api.js";
import { createCaller, type HttpOptions } from "./http/client.js";
import { withRemovals } from "./merge-patch.js";
import type { OperationCore } from "./methods.js";
import { withoutSupplied } from "./supplied.js";

// What generated modules call. Users keep those modules, so these signatures must last.

export interface Connection {
  /** Replaces the HTTP options. */
  configure<C>(options: HttpOptions<C>): void;
  /** Resolves to the reply's body, and rejects with an `HttpError`. */
  request<T>(endpoint: Endpoint, args: object, context?: ToolContext): Promise<T>;
  /** The same tools, less the parameters that the options fill, whenever those are set. `endpoints` has the same keys. */
  offer<T extends Toolset>(toolset: T, endpoints: Record<string, Endpoint>): T;
}

/** The link between a generated module and its API. */
export function connection(service: Service): Connection {
  let call = createCaller(service, {});
  let hide = withoutSupplied({});

  return {
    configure(options) {
      call = createCaller(service, options as HttpOptions);
      hide = withoutSupplied(options as HttpOptions);
    },

    async request<T>(endpoint: Endpoint, args: object, context?: ToolContext) {
      const { value, note } = await call(endpoint, args, context);
      // The caller gets real bytes, which a model is shown as their type and size.
      return (value instanceof Uint8Array ? Object.assign(value, shownAs(value, note)) : value) as T;
    },

    offer: <T extends Toolset>(toolset: T, endpoints: Record<string, Endpoint>) =>
      mapValues(toolset, (tool, name) => {
        const { method, inputs = [] } = (own(endpoints, name) ?? {}) as Partial<Endpoint>;
        const core = withRemovals(tool["~tool"], inputs);
        // Work on a schema is cached by its identity, which must last for as long as the options do.
        const shownBy = cached((current: typeof hide) => current(core.parameters, inputs));
        const offered: OperationCore = {
          ...core,
          httpMethod: method,
          get parameters() {
            return shownBy(hide);
          },
        };
        return createTool(tool.bind(undefined), offered);
      }) as T,
  };
}

/** Throws unless the arguments match a schema, which has the rules that their types cannot express. */
export function checkRules(rules: object, args: object): void {
  // A person may have supplied some of the values, so none is quoted.
  const checked = decoder(rules as JsonSchema, { convert: false, secret: true })(toJson(args));
  if (!checked.ok) throw new Error(`Invalid arguments, so nothing was done:\n${formatIssues(checked.issues)}`);
}
