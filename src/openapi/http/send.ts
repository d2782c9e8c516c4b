import { type Fetch, readBytes } from "../../core/transfer.js";
import { isReading } from "../methods.js";

export interface HttpRequest {
  method: string;
  url: string;
  headers: Headers;
  body?: BodyInit | undefined;
}

export interface Reply {
  response: Response;
  bytes: Uint8Array;
  /** False if the body was longer than the limit. */
  complete: boolean;
}

export interface Transport {
  fetch: Fetch;
  signal: AbortSignal;
  maxBytes: number;
  /** Whether text holds one of this call's credentials. */
  leaks(text: string): boolean;
}

/** The server has sent the request elsewhere instead of acting on it. */
export class NotDone extends Error {}

const MAX_REDIRECTS = 5;
const REDIRECTS = [301, 302, 303, 307, 308];

/** Sends a request once. Redirects are followed here, since `fetch` would carry API keys and bodies to other origins. */
export async function send(first: HttpRequest, { fetch, signal, maxBytes, leaks }: Transport): Promise<Reply> {
  let request = first;
  for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
    const { url, method, headers, body = null } = request;
    const response = await fetch(url, { method, headers, body, signal, redirect: "manual" });
    if (response.type === "opaqueredirect")
      throw new Error("The server redirected, and a browser does not say where to.");
    const location = REDIRECTS.includes(response.status) ? response.headers.get("location") : null;
    if (location === null) return { response, ...(await readBytes(response, maxBytes)) };
    await response.body?.cancel();
    request = redirected(request, response.status, new URL(location, url), leaks);
  }
  throw new Error(`The server redirected more than ${MAX_REDIRECTS} times.`);
}

function redirected(request: HttpRequest, status: number, to: URL, leaks: Transport["leaks"]): HttpRequest {
  const asGet = status === 303 ? request.method !== "HEAD" : status < 303 && request.method === "POST";
  // Turning a POST into a GET on 301 would report a read as if the write had happened.
  if (asGet && status === 301)
    throw new NotDone(`The ${request.method} was not done: the API has moved to ${to.origin}${to.pathname}.`);
  const next = asGet ? { method: "GET", headers: new Headers(request.headers) } : request;
  if (asGet) next.headers.delete("content-type");
  if (to.origin === new URL(request.url).origin) return { ...next, url: to.href };

  const kept = to.search
    .slice(1)
    .split("&")
    .filter((pair) => !leaks(pair));
  to.search = kept.join("&");
  if (!/^https?:$/.test(to.protocol) || !isReading(next.method) || leaks(to.pathname)) {
    throw new Error(`The server redirected to another origin, ${to.origin}, where this request may not go.`);
  }
  return {
    method: next.method,
    url: to.href,
    headers: new Headers({ accept: request.headers.get("accept") ?? "*/*" }),
  };
}
