// Who is signed in at this browser: a guest of the server, made at their first game.
import { call, postForToken } from "../lib/api.js";
import { quietly } from "../lib/notices.js";
import { keysOf, myGames, recall, remember } from "../lib/storage.js";
import { inbox } from "./inbox.js";

export const userToken = () => recall("session");

/** @type {() => User | undefined} */
export const me = () => (userToken() ? JSON.parse(recall("user")) : undefined);

/** @type {(method: string, path: string, body?: object) => Promise<any>} */
export const callAsMe = (method, path, body) => call(method, path, { body, token: userToken() });

/** @param {Schemas["NewSession"]} session */
export function signIn({ token, user }) {
  remember("user", JSON.stringify(user));
  remember("session", token);
  inbox.startOver();
}

export function forgetMe() {
  for (const name of ["session", "user", "name"]) remember(name, "");
  // Games with tokens of their own stay, as those would be lost for good.
  for (const id of myGames()) {
    const { seats, host } = keysOf(id);
    if (!host && !Object.keys(seats).length) remember(`game.${id}`, "");
  }
  inbox.startOver();
}

/** @type {(name: string, apiKey?: string) => Promise<string>} With no name, the server makes one up. */
export async function becomeGuest(name, apiKey) {
  const session = await postForToken("guest", "/sessions", { body: { name }, apiKey });
  // Another tab may have made one meanwhile, which has seats by now.
  if (!userToken()) signIn(session);
  return userToken();
}

export async function refreshMe() {
  const user =
    userToken() && (await quietly(call("GET", "/users/me", { token: userToken(), patience: 0 })));
  if (user) remember("user", JSON.stringify(user));
}

/** @param {string} name */
export async function rename(name) {
  remember("user", JSON.stringify(await callAsMe("PATCH", "/users/me", { name })));
  remember("name", name);
  return true;
}

/** @param {string} name As typed for a seat. The first such name takes the place of a made-up one. */
export async function noteName(name) {
  if (name && !recall("name") && me() && me()?.name !== name) await quietly(rename(name));
  if (name) remember("name", name);
}

/**
 * The tokens that this browser has for a game: those that it stores, and the user's.
 * @param {{id: string, players: {id: string, user?: string}[], host_user?: string}} game
 */
export function keysFor({ id, players, host_user: host }) {
  const [keys, user] = [keysOf(id), me()];
  if (!user) return keys;
  for (const player of players) if (player.user === user.id) keys.seats[player.id] ??= userToken();
  if (host === user.id) keys.host ??= userToken();
  return keys;
}

/** @type {(game: Game) => string | undefined} One that reads the table's chat, if there is one. */
export function tableToken(game) {
  const { host, seats } = keysFor(game);
  return game.players.map(({ id }) => seats[id]).find(Boolean) ?? host;
}
