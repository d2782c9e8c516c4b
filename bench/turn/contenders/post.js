import OpenAI from "openai";
import { bareLoop } from "./floor.js";

/** The cheapest way through the SDK. */
function sender(baseURL) {
  const client = new OpenAI({ baseURL, apiKey: "test" });
  return (body) =>
    client.post("/chat/completions", { body, headers: { "content-type": "application/json" } }).asResponse();
}

export const chat = (options) => bareLoop(options, sender(options.baseURL), false);
export const stream = (options) => bareLoop(options, sender(options.baseURL), true);
