import { setOwn } from "../core/json.js";
import type { JsonSchema } from "../core/json-schema.js";
import { refuse } from "../tool/check-call.js";
import { type DispatchOptions, type DispatchResult, dispatch } from "../tool/dispatch.js";
import { shownAs } from "../tool/result.js";
import { createTool, type Tool, type ToolContext } from "../tool/tool.js";
import type { Operation, OperationInfo, SkippedOperation } from "./api.js";
import { type Caller, createCaller, type HttpOptions } from "./http/client.js";
import { removalsKey, withRemovals } from "./merge-patch.js";
import type { OperationCore } from "./methods.js";
import { systemPrompt } from "./prompt.js";
import { type ReadOptions, readApi, type Source } from "./read-api.js";
import { type Selection, selector } from "./select.js";
import { markHuman, type Separate, TooManyPlaces } from "./separate.js";
import { withoutSupplied } from "./supplied.js";

export interface OpenApiOptions<C = unknown> extends HttpOptions<C>, ReadOptions {
  /** Picks the values that a person supplies, and that the model can neither see nor set. */
  separate?: Separate | undefined;
  /** The operations that need approval besides DELETE. `true` means all, and `false` none, not even DELETE. */
  confirm?: Selection | boolean | undefined;
}

/** Called directly, it sends the request without any check or approval, and resolves to the reply's body. */
export type OperationTool = Tool<(args?: Record<string, unknown>, context?: ToolContext) => Promise<unknown>>;

export interface OpenApi {
  tools: Record<string, OperationTool>;
  /** A system prompt made from the document. */
  prompt: string;
  /** The operations that could not be converted, each with its reason. */
  skipped: SkippedOperation[];
  /** Checks and runs one call as `dispatch` does. `name` is a tool's name or an operation's id. */
  call(name: string, args?: object | readonly unknown[] | string, options?: DispatchOptions): Promise<DispatchResult>;
}

/** Makes a tool of each operation in a Swagger 2.0 or OpenAPI 3 document. */
export async function openapi<C = unknown>(source: Source, options: OpenApiOptions<C> = {}): Promise<OpenApi> {
  const { api, all } = await readApi(source, options);
  const { confirm = [], separate } = options;
  const caller = createCaller(api.service, options as HttpOptions);
  const alsoConfirm = typeof confirm === "boolean" ? () => confirm : selector("confirm", confirm, all);
  const hide = withoutSupplied(options as HttpOptions);
  const tools: OpenApi["tools"] = {};
  const offered: Operation[] = [];
  const skipped = [...api.skipped];
  for (const whole of api.operations) {
    const operation = { ...whole, parameters: hide(whole.parameters, whole.inputs) };
    try {
      const parameters = separate ? markHuman(operation, separate) : operation.parameters;
      const needsApproval = alsoConfirm(operation) || (confirm !== false && operation.method === "DELETE");
      setOwn(tools, operation.name, operationTool(operation, parameters, needsApproval, caller));
      offered.push(operation);
    } catch (fault) {
      if (!(fault instanceof TooManyPlaces)) throw fault;
      const { name, method, path, tags } = operation;
      skipped.push({ name, method, path, tags, reason: fault.message });
    }
  }

  return {
    tools,
    prompt: systemPrompt(api, offered),
    skipped,
    async call(asked, args, dispatchOptions) {
      const named = <T extends OperationInfo>(operations: T[]): T | undefined =>
        operations.find(({ name }) => name === asked) ?? operations.find(({ id }) => id === asked);
      const { name = asked, inputs = [] } = named(offered) ?? {};
      const reason = Object.hasOwn(tools, name) ? undefined : named(skipped)?.reason;
      if (reason !== undefined) return refuse(`"${asked}" was skipped: ${reason}`);
      if (!Array.isArray(args) || !Object.hasOwn(tools, name))
        return dispatch(tools, { name, arguments: args }, dispatchOptions);
      const keys = inputs.map(({ key }) => key).concat(removalsKey(inputs) ?? []);
      if (args.length > keys.length)
        return refuse(`"${name}" takes at most ${keys.length} arguments: ${keys.join(", ")}.`);
      const byName = Object.fromEntries(keys.map((key, index) => [key, args[index]]));
      return dispatch(tools, { name, arguments: byName }, dispatchOptions);
    },
  };
}

function operationTool(operation: Operation, parameters: JsonSchema, confirm: boolean, caller: Caller): OperationTool {
  const core: OperationCore = {
    httpMethod: operation.method,
    description: operation.description,
    parameters,
    confirm,
    async invoke(args, context) {
      const { value, note } = await caller(operation, args, context);
      return note === undefined ? value : shownAs(value, note);
    },
  };
  const direct = async (args = {}, context?: ToolContext): Promise<unknown> =>
    (await caller(operation, args, context)).value;
  return createTool(direct, withRemovals(core, operation.inputs));
}
