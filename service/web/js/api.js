// Calling the API.
import { pause } from "./dom.js";

const TRIES = 8;

export class Problem extends Error {
  /** @param {{code: string, detail: string}} problem */
  constructor({ code, detail }) {
    super(detail);
    this.code = code;
  }
}

let clockAhead = 0;

/** The server's time, which is what a deadline is in. */
export const serverNow = () => Date.now() - clockAhead;

/** `crypto.randomUUID` is missing on plain HTTP, which is how a family's own server is reached. */
export function randomText() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Tries again while the server is away. Every try has the same key, so a POST acts once.
 * @param {string} method
 * @param {string} path
 * @param {{body?: object, token?: string, apiKey?: string, tries?: number}} [options]
 * @returns {Promise<any>}
 */
export async function call(method, path, { body, token, apiKey, tries = TRIES } = {}) {
  const headers = new Headers();
  if (body) headers.set("Content-Type", "application/json");
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (apiKey) headers.set("X-API-Key", apiKey);
  if (method === "POST") headers.set("Idempotency-Key", randomText());
  for (let left = tries; left > 0; left--) {
    try {
      const signal = AbortSignal.timeout(10_000);
      const reply = await fetch(`/v1${path}`, {
        method,
        headers,
        signal,
        body: JSON.stringify(body),
      });
      const ahead = Date.now() - Date.parse(reply.headers.get("Date") ?? "");
      clockAhead = Math.abs(ahead) > 2000 ? ahead : 0;
      if (reply.ok) return reply.status === 204 ? true : await reply.json();
      if (reply.status <= 500) throw new Problem(await reply.json());
    } catch (error) {
      if (error instanceof Problem) throw error;
    }
    if (left > 1) await pause(1000);
  }
  throw new Problem({
    code: "unreachable",
    detail: "The server cannot be reached. Try again soon.",
  });
}

/** @param {string} id */
export const gamePath = (id) => `/games/${encodeURIComponent(id)}`;

/** @param {string} id */
export const gameLink = (id) => `/?game=${encodeURIComponent(id)}`;
