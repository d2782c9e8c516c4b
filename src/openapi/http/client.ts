import { messageOf } from "../../core/text.js";
import { DEFAULT_TIMEOUT, type Fetch } from "../../core/transfer.js";
import { withDeadline } from "../../tool/deadline.js";
import { redactor } from "../../tool/redact.js";
import type { ToolContext } from "../../tool/tool.js";
import type { Endpoint, Service } from "../api.js";
import { isReading } from "../methods.js";
import { type Auth, chooseCredentials, matchCredentials, type Secret } from "./auth.js";
import { type CallSecrets, type Placed, placeCredential, placeHeader } from "./credentials.js";
import { type Grant, Tokens, tokenRequest } from "./oauth.js";
import { HttpError, type Outcome, readReply } from "./reply.js";
import { placeArguments, writeRequest } from "./request.js";
import { type HttpRequest, NotDone, send } from "./send.js";
import { type ServerOptions, serverURL } from "./url.js";

export interface HttpOptions<C = unknown> extends ServerOptions {
  auth?: Auth<C> | Auth<C>[] | undefined;
  /** Sent with every request. A header parameter of the same name is no longer the model's to fill. */
  headers?: Record<string, Secret<C>> | undefined;
  fetch?: Fetch | undefined;
  /** Milliseconds for one request and its whole reply. 30,000 by default. */
  timeout?: number | undefined;
  /** 32 MiB by default. */
  maxResponseBytes?: number | undefined;
}

export type Caller = (endpoint: Endpoint, args: object, context?: ToolContext) => Promise<Outcome>;

const NEVER_SENT = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT)$|CERT/;

const directCall = (): ToolContext => ({
  context: undefined,
  signal: new AbortController().signal,
  callId: "",
  messages: [],
});

/** Gives the function that makes every request of one API. Nothing is ever sent twice. */
export function createCaller(service: Service, options: HttpOptions): Caller {
  const credentials = matchCredentials(options.auth, service);
  const tokens = new Tokens();
  if (options.baseURL !== undefined) serverURL({}, service, options);

  // Most calls have the same credentials as the one before.
  let last = { key: "[]", redact: redactor([]) };
  function redactorOf(secrets: Set<string>): (text: string) => string {
    const key = JSON.stringify([...secrets]);
    if (key !== last.key) last = { key, redact: redactor(secrets) };
    return last.redact;
  }

  async function exchange(request: HttpRequest, secrets: Set<string>, outer?: AbortSignal): Promise<Outcome> {
    const { fetch = globalThis.fetch, timeout = DEFAULT_TIMEOUT, maxResponseBytes: maxBytes = 32 * 2 ** 20 } = options;
    const redact = redactorOf(secrets);
    const leaks = (text: string): boolean => redact(text) !== text;
    const sending = withDeadline(timeout, outer, (signal) => send(request, { fetch, signal, maxBytes, leaks }));
    const reply = await sending.catch((error: unknown) => {
      outer?.throwIfAborted();
      const { cause } = Object(error);
      const why = messageOf(error) + (cause ? ` (${messageOf(cause)}).` : "");
      // A connection can also break after the server has acted, and a model that is not told so would try again.
      const isSafe = isReading(request.method) || error instanceof NotDone || NEVER_SENT.test(cause?.code);
      const unsure = isSafe ? "" : " It may still have taken effect.";
      // A new error without a cause, since the original may hold the URL or the headers.
      throw new Error(redact(`The request to ${new URL(request.url).origin} failed: ${why}${unsure}`));
    });
    return readReply(reply, redact);
  }

  async function fetchToken(grant: Grant): Promise<string> {
    const { secret, ...request } = tokenRequest(grant);
    // No call's signal applies, since other calls may be waiting for the same token.
    const ask = async (): Promise<unknown> => (await exchange(request, new Set([secret, grant.clientSecret]))).value;
    return tokens.get(grant, ask).catch((error: unknown) => {
      throw new Error(`The OAuth2 token request failed. ${messageOf(error)}`);
    });
  }

  return async (endpoint, args, context = directCall()) => {
    const server = serverURL(endpoint, service, options);
    const given = placeArguments(endpoint, args);
    const grants: Grant[] = [];
    const token = (grant: Grant): Promise<string> => {
      grants.push(grant);
      return fetchToken(grant);
    };
    const call: CallSecrets = { context, server, secrets: new Set(), token };
    const fixed: Placed[] = [];
    for (const chosen of chooseCredentials(credentials, endpoint, service))
      fixed.push(...(await placeCredential(chosen, call)));
    for (const [name, value] of Object.entries(options.headers ?? {}))
      fixed.push(...(await placeHeader(name, value, call)));
    try {
      return await exchange(writeRequest(endpoint, server, fixed, given), call.secrets, context.signal);
    } catch (error) {
      if (error instanceof HttpError && error.status === 401) for (const grant of grants) tokens.forget(grant);
      throw error;
    }
  };
}
