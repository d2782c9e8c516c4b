import type { Tool, ToolCore } from "../tool/tool.js";

/** The core of an operation's tool, whether `openapi()` or a generated module made it. */
export interface OperationCore extends ToolCore {
  readonly httpMethod: string | undefined;
}

export const methodOf = (tool: Tool): string | undefined => (tool["~tool"] as OperationCore).httpMethod;

/** Whether a method only reads, and so also has no body. */
export const isReading = (method: string | undefined): boolean => method === "GET" || method === "HEAD";
