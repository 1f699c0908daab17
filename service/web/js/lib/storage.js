// What this browser keeps: its tokens, so that a reload keeps the seat, and a few preferences.

/**
 * @typedef {object} Keys
 * @property {Record<string, string>} seats Tokens, by player. A user's own seat has none.
 * @property {string} [sat] The seat that the user took, for telling them if they are removed.
 * @property {string} [host]
 * @property {string} [joinCode]
 * @property {string} [previous] The game whose rematch this is.
 * @property {number} [at] When they were last added to.
 */

const PREFIX = "passgo.";

/**
 * What the browser refused to store. It lasts until the tab is closed or reloaded.
 * @type {Map<string, string>}
 */
const unstored = new Map();

export const isForgetful = () => unstored.size > 0;

/** @param {string} name */
export function recall(name) {
  try {
    return unstored.get(name) ?? localStorage.getItem(PREFIX + name) ?? "";
  } catch {
    return "";
  }
}

/** @type {(name: string, value: string) => void} An empty value is forgotten. */
export function remember(name, value) {
  try {
    if (value) localStorage.setItem(PREFIX + name, value);
    else localStorage.removeItem(PREFIX + name);
    unstored.delete(name);
  } catch {
    unstored.set(name, value);
  }
}

/**
 * The ids of all that is remembered as `kind.id`.
 * @param {"game" | "ruleset"} kind
 */
export function idsOf(kind) {
  const names = [...unstored.keys()].map((name) => PREFIX + name);
  try {
    names.push(...Object.keys(localStorage));
  } catch {}
  const start = `${PREFIX}${kind}.`;
  return [...new Set(names)].filter((n) => n.startsWith(start)).map((n) => n.slice(start.length));
}

/** @type {(gameId: string) => Keys} */
export const keysOf = (gameId) => JSON.parse(recall(`game.${gameId}`) || '{"seats": {}}');

/** @type {(gameId: string, keys: Partial<Keys>) => void} Adds to what is held for a game. */
export function keep(gameId, keys) {
  const held = keysOf(gameId);
  const seats = Object.entries({ ...held.seats, ...keys.seats }).filter(([, token]) => token);
  const all = { ...held, ...keys, seats: Object.fromEntries(seats), at: Date.now() };
  remember(`game.${gameId}`, JSON.stringify(all));
}

/** The games that this browser has a part in, the latest first. */
export const myGames = () =>
  idsOf("game").sort((a, b) => (keysOf(b).at ?? 0) - (keysOf(a).at ?? 0));

/** @type {(gameId: string, token?: string) => void} For that of an earlier user, once it has ended. */
export function discard(gameId, token) {
  const { seats, host } = keysOf(gameId);
  const ended = Object.keys(seats).filter((player) => seats[player] === token);
  if (ended.length)
    keep(gameId, { seats: Object.fromEntries(ended.map((player) => [player, ""])) });
  if (host && host === token) keep(gameId, { host: undefined });
}
