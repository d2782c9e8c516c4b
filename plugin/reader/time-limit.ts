import { type Context, createContext, runInContext } from "node:vm";

/** In seconds. */
export const longestMatch = 2;

let context: Context | undefined;

/** Runs work that uses someone's regex, which can backtrack for years. Undefined if it had to be stopped. */
export function inTime<T>(work: () => T): T | undefined {
  context ??= createContext();
  context.work = work;
  try {
    return runInContext("work()", context, { timeout: longestMatch * 1000 });
  } catch (error) {
    if ((error as { code?: string }).code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return undefined;
    throw error;
  } finally {
    context.work = undefined;
  }
}
