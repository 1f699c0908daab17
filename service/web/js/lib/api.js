// Calling the API.
import { recall, remember } from "./storage.js";
import { pause } from "./view.js";
import { language } from "./words.js";

/**
 * @typedef {object} Sending
 * @property {object} [body] A file is sent as it is.
 * @property {string} [token] A read sends the user's, unless it is given another.
 * @property {string} [apiKey]
 * @property {string} [key] The `Idempotency-Key`.
 * @property {object} [unchanged] A Game as it was read. The request fails if it has changed since.
 * @property {number} [tries]
 * @property {number} [seconds] How long each try may take.
 * @property {AbortSignal} [signal]
 */

export class Problem extends Error {
  /** @param {{code: string, detail?: string, errors?: Schemas["FieldError"][], index?: number}} problem */
  constructor({ code, detail, errors = [], index }) {
    super(detail);
    this.code = code;
    this.errors = errors;
    this.index = index;
  }
}

/** @type {(error: unknown, code: string) => boolean} */
export const hasCode = (error, code) => error instanceof Problem && error.code === code;

let clockAhead = 0;
/** @type {WeakMap<object, string>} */
const etags = new WeakMap();

/** The server's time, which is what a deadline is in. */
export const serverNow = () => Date.now() - clockAhead;

/** `crypto.randomUUID` is missing on plain HTTP, which is how a family's own server is reached. */
export function randomText() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {string} path */
export const urlOf = (path) => `/v1${path}${path.includes("?") ? "&" : "?"}language=${language}`;

/**
 * Tries again while the server is away. Every try has the same key, so a POST acts once.
 * @type {(method: string, path: string, sending?: Sending) => Promise<any>}
 */
export async function call(method, path, sending = {}) {
  const { tries = 8, seconds = 10 } = sending;
  const token = sending.token || (method === "GET" ? recall("session") : "");
  const request = requestOf(method, { ...sending, token });
  for (let left = tries; left > 0; left--) {
    try {
      const limit = AbortSignal.timeout(1000 * seconds);
      const signal = sending.signal ? AbortSignal.any([limit, sending.signal]) : limit;
      const reply = await fetch(urlOf(path), { ...request, signal });
      if (reply.status <= 500) return await read(reply, token);
    } catch (error) {
      // What anybody may read can be read without the session that has ended.
      const isSignedOut = hasCode(error, "session_ended") && token !== recall("session");
      if (isSignedOut && !sending.token) return call(method, path, sending);
      if (error instanceof Problem) throw error;
    }
    if (left > 1) await pause(1000);
  }
  throw new Problem({ code: "unreachable" });
}

/** @type {(method: string, sending: Sending) => RequestInit} */
function requestOf(method, { body, token, apiKey, unchanged, key = randomText() }) {
  const headers = Object.entries({
    "Content-Type": body && "application/json",
    Authorization: token && `Bearer ${token}`,
    "X-API-Key": apiKey,
    "If-Match": unchanged && etags.get(unchanged),
    "Idempotency-Key": method === "POST" && key,
  });
  return {
    method,
    headers: /** @type {[string, string][]} */ (headers.filter(([, value]) => value)),
    body: body instanceof Blob ? body : JSON.stringify(body),
    cache: "no-store", // After Back, a browser would answer from its cache without asking.
    keepalive: method === "DELETE", // A seat is also given up as its tab closes.
  };
}

/** @type {(reply: Response, token?: string) => Promise<any>} One with no body gives true. */
async function read(reply, token) {
  const ahead = Date.now() - Date.parse(reply.headers.get("Date") ?? "");
  clockAhead = Math.abs(ahead) > 2000 ? ahead : 0;
  if ([202, 204].includes(reply.status)) return true;
  const json = await reply.json();
  if (json.code === "session_ended" && token === recall("session")) remember("session", "");
  if (!reply.ok) throw new Problem(json);
  etags.set(json.game ?? json, reply.headers.get("ETag") ?? "");
  return json;
}

/** @param {string} purpose */
export const isUnanswered = (purpose) => Boolean(recall(`unanswered.${purpose}`));

/**
 * For a request whose reply holds a token. Until it is answered, even across a reload, asking for
 * the same purpose sends it again as it was: so a lost reply leaves no seat that nobody holds.
 * @type {(purpose: string, path: string, sending: Sending) => Promise<any>}
 */
export async function postForToken(purpose, path, sending) {
  const name = `unanswered.${purpose}`;
  const first = recall(name) || JSON.stringify({ key: randomText(), body: sending.body });
  remember(name, first);
  try {
    const reply = await call("POST", path, { ...sending, ...JSON.parse(first) });
    remember(name, "");
    return reply;
  } catch (error) {
    if (!hasCode(error, "unreachable")) remember(name, "");
    throw error;
  }
}

/** @type {(ids: string[]) => Promise<GameSummary[]>} Those that still exist. */
export async function summariesOf(ids) {
  const found = [];
  for (let start = 0; start < ids.length; start += 100) {
    const page = await call("GET", `/games?ids=${ids.slice(start, start + 100)}`, { tries: 1 });
    found.push(...page.items);
  }
  return found;
}

/** @param {string} id */
export const gamePath = (id) => `/games/${encodeURIComponent(id)}`;

/** @param {string} id */
export const gameLink = (id) => `/?game=${encodeURIComponent(id)}`;
