import { bareLoop } from "./floor.js";

const sender = (baseURL) => (body) => fetch(`${baseURL}/chat/completions`, { method: "POST", body });

export const chat = (options) => bareLoop(options, sender(options.baseURL), false);
export const stream = (options) => bareLoop(options, sender(options.baseURL), true);
