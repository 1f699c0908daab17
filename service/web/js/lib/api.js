// Calling the API.
import { recall, remember } from "./storage.js";
import { pause } from "./view.js";
import { language } from "./words.js";

/**
 * @typedef {object} Sending
 * @property {object | string} [body] A string is JSON already.
 * @property {string} [token]
 * @property {string} [apiKey]
 * @property {string} [key] The `Idempotency-Key`.
 * @property {number} [tries]
 */

export class Problem extends Error {
  /** @param {{code: string, detail?: string, errors?: Schemas["FieldError"][]}} problem */
  constructor({ code, detail, errors = [] }) {
    super(detail);
    this.code = code;
    this.errors = errors;
  }
}

/** @type {(error: unknown, code: string) => boolean} */
export const hasCode = (error, code) => error instanceof Problem && error.code === code;

let clockAhead = 0;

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
  const { token, apiKey, key = randomText(), tries = 8 } = sending;
  const body = typeof sending.body === "string" ? sending.body : JSON.stringify(sending.body);
  const headers = new Headers();
  if (body) headers.set("Content-Type", "application/json");
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (apiKey) headers.set("X-API-Key", apiKey);
  if (method === "POST") headers.set("Idempotency-Key", key);
  for (let left = tries; left > 0; left--) {
    try {
      const signal = AbortSignal.timeout(10_000);
      // After Back, a browser would answer from its cache without asking.
      const reply = await fetch(urlOf(path), { method, headers, signal, body, cache: "no-store" });
      const ahead = Date.now() - Date.parse(reply.headers.get("Date") ?? "");
      clockAhead = Math.abs(ahead) > 2000 ? ahead : 0;
      if (reply.ok) return reply.status === 204 ? true : await reply.json();
      if (reply.status <= 500) throw new Problem(await reply.json());
    } catch (error) {
      if (error instanceof Problem) throw error;
    }
    if (left > 1) await pause(1000);
  }
  throw new Problem({ code: "unreachable" });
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
