import { own } from "../core/json.js";
import type { ToolCore } from "../tool/tool.js";

/** The core of an operation's tool, whether `openapi()` or a generated module made it. */
export interface OperationCore extends ToolCore {
  readonly httpMethod: string | undefined;
}

export const methodOf = (tool: unknown): string | undefined =>
  (own(tool, "~tool") as OperationCore | undefined)?.httpMethod;

/** Whether a method only reads, and so also has no body. */
export const isReading = (method: string | undefined): boolean => method === "GET" || method === "HEAD";
