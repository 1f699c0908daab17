// Sending a request until it is answered.
import type { Schemas } from "./routes.js";
import { backoff, pause, within } from "./timers.js";

/** A refusal. Its message is the server's sentence, which a player can read. */
export class Problem extends Error {
  override name = "Problem";
  /** The server's; or `unreachable` if no answer came, or `unexpected_reply` if a proxy's did. */
  code: Schemas["ProblemCode"] | "unreachable" | "unexpected_reply";
  /** The HTTP status, or 0 if no answer came. */
  status: number;
  detail: string;
  /** On a 422: the fields at fault. */
  errors: Schemas["FieldError"][];
  /** In a batch: the action that it is about, from 0. */
  index?: number;
  /** The seconds of any `Retry-After`. */
  retryAfter: number;

  constructor(problem: Pick<Problem, "code" | "status" | "detail"> & Partial<Problem>) {
    super(problem.detail, { cause: problem.cause });
    this.code = problem.code;
    this.status = problem.status;
    this.detail = problem.detail;
    this.errors = problem.errors ?? [];
    this.index = problem.index;
    this.retryAfter = problem.retryAfter ?? 0;
  }
}

export interface Options {
  /** A user's, a seat's or a host's. `signIn` sets it. */
  token?: string;
  apiKey?: string;
  /** Such as `de`. Without it, each game is told in its own. */
  language?: string;
  /** For how many seconds a request is tried again. It is 120 unless you set it. */
  patience?: number;
  /** In place of the global one. */
  fetch?: (url: string, request: RequestInit) => Promise<Response>;
}

export interface Sending<Query = object, Body = unknown> extends Omit<Options, "fetch"> {
  query?: Query;
  /** A file is sent as it is. */
  body?: Body | Blob;
  /** Such as `If-Match`, or an `Idempotency-Key` that you keep across a reload. */
  headers?: Record<string, string>;
  /** The seconds that the first try may take, besides any `wait`. Later tries get longer. */
  timeout?: number;
  signal?: AbortSignal;
}

/** @internal Whether the same request may do better later. */
export const isPassing = (error: unknown): error is Problem =>
  error instanceof Problem && ([0, 408, 429].includes(error.status) || error.status > 500);

/** `crypto.randomUUID` is missing from a page on plain HTTP. */
function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export class Sender implements Options {
  readonly url: string;
  token?: string;
  apiKey?: string;
  language?: string;
  patience: number;
  #fetch: NonNullable<Options["fetch"]>;

  /** `url` is the server's address, such as `http://localhost:8000`. */
  constructor(url: string, options: Options = {}) {
    const { protocol, href } = new URL(url);
    if (!/^https?:$/.test(protocol)) throw new TypeError(`${url} must begin with http(s)://.`);
    this.url = href.replace(/\/+$/, "");
    this.token = options.token;
    this.apiKey = options.apiKey;
    this.language = options.language;
    this.patience = options.patience ?? 120;
    this.#fetch = options.fetch ?? ((to, request) => fetch(to, request));
  }

  /** @internal Every try has the same key, so a POST acts once. */
  async send<Reply>(method: string, path: string, sending: Sending = {}): Promise<Reply> {
    const { patience = this.patience, timeout = 10, signal } = sending;
    const [url, request] = this.#prepare(method, path, sending);
    const [wait, giveUpAt] = [Number(url.searchParams.get("wait")), Date.now() + 1000 * patience];
    let mayHaveActed = false;
    for (let tries = 1; ; tries++) {
      const attempt = within(signal, timeout * Math.min(tries, 4) + wait);
      try {
        return await this.#once(url, { ...request, signal: attempt.signal }, contentOf);
      } catch (error) {
        signal?.throwIfAborted();
        const isDone = mayHaveActed && method === "DELETE" && (error as Problem).status === 404;
        if (isDone) return undefined as Reply;
        if (!isPassing(error)) throw error;
        const seconds = Math.max(error.retryAfter, backoff(tries));
        if (Date.now() + 1000 * seconds > giveUpAt) throw error;
        mayHaveActed ||= error.status !== 429;
        await pause(seconds, signal);
      } finally {
        attempt.abort();
      }
    }
  }

  /** @internal Reads a stream's text until it ends. */
  stream(path: string, sending: Sending, onText: (text: string) => void): Promise<void> {
    const [url, request] = this.#prepare("GET", path, sending);
    return this.#once(url, { ...request, signal: sending.signal }, async ({ body }) => {
      const [reader, decoder] = [body?.getReader(), new TextDecoder()];
      for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
        onText(decoder.decode(part.value, { stream: true }));
      }
    });
  }

  #prepare(method: string, path: string, sending: Sending): [URL, RequestInit] {
    const { token = this.token, apiKey = this.apiKey, language = this.language, body } = sending;
    // Or a path such as `@other.example` could send the token to another host.
    if (!path.startsWith("/")) throw new TypeError(`${path} must begin with a slash.`);
    const url = new URL(this.url + path);
    const query = { ...(path.startsWith("/v1/") && { language }), ...sending.query };
    for (const [name, value] of Object.entries(query)) {
      if (value !== undefined) url.searchParams.set(name, String(value));
    }
    const headers = new Headers(sending.headers);
    if (token) headers.set("Authorization", `Bearer ${token}`);
    if (apiKey) headers.set("X-API-Key", apiKey);
    if (body !== undefined) headers.set("Content-Type", "application/json");
    if (method === "POST" && !headers.has("Idempotency-Key")) {
      headers.set("Idempotency-Key", newKey());
    }
    // A browser would answer from its cache after Back, and hold up a poll behind an equal one.
    const cache = "no-store";
    return [
      url,
      { method, headers, cache, body: body instanceof Blob ? body : JSON.stringify(body) },
    ];
  }

  async #once<T>(url: URL, request: RequestInit, read: (reply: Response) => Promise<T>) {
    try {
      const reply = await this.#fetch(url.href, request);
      if (reply.ok || reply.status === 304) return await read(reply);
      throw await problemOf(reply);
    } catch (cause) {
      if (cause instanceof Problem) throw cause;
      const detail = `The server at ${this.url} cannot be reached.`;
      throw new Problem({ code: "unreachable", status: 0, detail, cause });
    }
  }
}

async function contentOf(reply: Response) {
  const type = reply.headers.get("Content-Type") ?? "";
  if ([202, 204, 304].includes(reply.status)) return undefined;
  if (type.startsWith("image/")) return reply.blob();
  // Whatever else is not JSON, such as a hotel's sign-in page, is tried again.
  return /^text\/(plain|event-stream)/.test(type) ? reply.text() : reply.json();
}

async function problemOf(reply: Response) {
  const { status, headers } = reply;
  const after = headers.get("Retry-After") ?? "";
  const retryAfter = Number(after) || (Date.parse(after) - Date.now()) / 1000 || 0;
  if (headers.get("Content-Type") === "application/problem+json") {
    return new Problem({ ...(await reply.json()), retryAfter });
  }
  const detail = `Something other than Pass Go answered, with the status ${status}.`;
  return new Problem({ code: "unexpected_reply", status, detail, retryAfter });
}
