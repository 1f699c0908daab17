// Calling the API as this browser's user, through the library.
import { PassGo, Problem } from "../../passgo.js";
import { recall, remember } from "./storage.js";
import { language } from "./words.js";

export { Problem };

/**
 * A read sends the user's token, unless it is given another. `unchanged` is a Game as it was read:
 * the request then fails if it has changed since.
 * @typedef {import("../../passgo.js").Sending<never, any> & {unchanged?: object}} Sending
 */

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

/** @param {unknown} error Whether the request may have acted, though no answer says so. */
export const isUnreachable = (error) =>
  error instanceof Problem && (error.status === 0 || error.status > 500);

/** @type {(token?: string, onReply?: (reply: Response) => void) => PassGo} */
export const clientFor = (token, onReply) =>
  new PassGo(location.origin, {
    token,
    language,
    patience: 8,
    async fetch(url, request) {
      // A seat is also given up as its tab closes.
      const reply = await fetch(url, { ...request, keepalive: request.method === "DELETE" });
      const ahead = Date.now() - Date.parse(reply.headers.get("Date") ?? "");
      clockAhead = Math.abs(ahead) > 2000 ? ahead : 0;
      onReply?.(reply);
      return reply;
    },
  });

/** @type {(error: unknown, token?: string) => boolean} Says whether the session has ended. */
export function forgetIfEnded(error, token) {
  if (!hasCode(error, "session_ended")) return false;
  // The name goes too, as its user may have been erased on another device.
  if (token === recall("session")) for (const name of ["session", "name"]) remember(name, "");
  return true;
}

/** @type {(method: string, path: string, sending?: Sending) => Promise<any>} No body gives true. */
export async function call(method, path, sending = {}) {
  const token = sending.token || (method === "GET" ? recall("session") : "");
  const etag = sending.unchanged && etags.get(sending.unchanged);
  const headers = { ...sending.headers, ...(etag && { "If-Match": etag }) };
  let newEtag = "";
  /** @type {any} The paths are put together as the page runs, so they have no types. */
  const client = clientFor(token, (reply) => {
    newEtag = reply.headers.get("ETag") ?? "";
  });
  try {
    const reply = await client.request(method, `/v1${path}`, { ...sending, token, headers });
    if (reply) etags.set(reply.game?.version ? reply.game : reply, newEtag);
    return reply ?? true;
  } catch (error) {
    // What anybody may read can be read without the session that has ended.
    if (forgetIfEnded(error, token) && !sending.token) return call(method, path, sending);
    throw error;
  }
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
    const { key, body } = JSON.parse(first);
    const headers = { "Idempotency-Key": key };
    const reply = await call("POST", path, { ...sending, body, headers });
    remember(name, "");
    return reply;
  } catch (error) {
    if (!isUnreachable(error)) remember(name, "");
    throw error;
  }
}

/** @type {(ids: string[]) => Promise<GameSummary[]>} Those that still exist. */
export async function summariesOf(ids) {
  const found = [];
  for (let start = 0; start < ids.length; start += 100) {
    const page = await call("GET", `/games?ids=${ids.slice(start, start + 100)}`, { patience: 0 });
    found.push(...page.items);
  }
  return found;
}

/** @param {string} id */
export const gamePath = (id) => `/games/${encodeURIComponent(id)}`;

/** @param {string} id */
export const gameLink = (id) => `/?game=${encodeURIComponent(id)}`;
