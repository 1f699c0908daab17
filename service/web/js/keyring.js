// The tokens that this browser holds, kept so that a reload keeps the seat.

/** @typedef {{seats: Record<string, string>, host?: string, joinCode?: string, at?: number}} Keys */

const PREFIX = "passgo.game.";

/**
 * @param {string} gameId
 * @returns {Keys}
 */
export function keysOf(gameId) {
  return JSON.parse(localStorage.getItem(PREFIX + gameId) ?? '{"seats": {}}');
}

/**
 * Adds to what is held for a game.
 * @param {string} gameId
 * @param {Partial<Keys>} keys
 */
export function keep(gameId, keys) {
  const held = keysOf(gameId);
  const seats = { ...held.seats, ...keys.seats };
  localStorage.setItem(
    PREFIX + gameId,
    JSON.stringify({ ...held, ...keys, seats, at: Date.now() }),
  );
}

/** The games that this browser has a part in, the latest first. */
export function myGames() {
  const names = Object.keys(localStorage).filter((name) => name.startsWith(PREFIX));
  const ids = names.map((name) => name.slice(PREFIX.length));
  return ids.sort((a, b) => (keysOf(b).at ?? 0) - (keysOf(a).at ?? 0));
}

/** @param {"name" | "apiKey"} what */
export const recall = (what) => localStorage.getItem(`passgo.${what}`) ?? "";

/**
 * @param {"name" | "apiKey"} what
 * @param {string} value
 */
export const remember = (what, value) => localStorage.setItem(`passgo.${what}`, value);
