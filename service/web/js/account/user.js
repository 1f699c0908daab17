// Who is signed in at this browser: a guest, made at their first game, or a user of the provider.
import { call, gamePath, postForToken } from "../lib/api.js";
import { quietly } from "../lib/notices.js";
import { site } from "../lib/site.js";
import { keep, keysOf, myGames, recall, remember } from "../lib/storage.js";
import { inbox } from "./inbox.js";

/** @type {Map<string, string[]>} By game. */
const otherSeats = new Map();

export const userToken = () => recall("session");

/** @type {() => User | undefined} */
export const me = () => (userToken() ? JSON.parse(recall("user")) : undefined);

export const isGuest = () => Boolean(me()) && !me()?.external_id;

/** Whether what is typed here may reach others. If not, nothing offers a field for it. */
export const mayType = () => site.free_text && !me()?.muted;

/** @type {(method: string, path: string, body?: object) => Promise<any>} */
export const callAsMe = (method, path, body) => call(method, path, { body, token: userToken() });

/** @param {Schemas["NewSession"]} session */
function signIn({ token, user }) {
  remember("user", JSON.stringify(user));
  remember("session", token);
  otherSeats.clear();
  inbox.startOver();
}

/** @type {() => Promise<Schemas["UserGame"][]>} The latest hundred. */
export const gamesOfMine = async () =>
  me() ? (await callAsMe("GET", "/users/me/games?limit=100")).items : [];

/** @type {() => Promise<Schemas["UserRuleset"][]>} The newest first. */
export const boardsOfMine = async () =>
  me() ? (await callAsMe("GET", "/users/me/rulesets")).items : [];

/**
 * Signs in. Whoever was signed in before leaves their seats and their boards at this browser.
 * @param {() => Promise<Schemas["NewSession"]>} makeSession
 */
export async function switchUser(makeSession) {
  // These are read first, as a code works only once.
  const [games, boards] = await Promise.all([gamesOfMine(), boardsOfMine()]).catch((error) => {
    if (me()) throw error;
    return [[], []];
  });
  const unfinished = games.filter(({ result }) => !result);
  /** @type {Game[]} */
  const tables = await Promise.all(unfinished.map(({ id }) => callAsMe("GET", gamePath(id))));
  const session = await makeSession();
  if (session.user.id !== me()?.id) {
    for (const table of tables) keep(table.id, keysFor(table));
    for (const { id } of boards) remember(`ruleset.${id}`, "yes");
  }
  signIn(session);
  remember("name", session.user.name);
  return true;
}

/** @param {Game} game The user can also play the other seats that they made, on any device. */
export async function findOtherSeats(game) {
  const { seats } = keysFor(game);
  if (!me() || game.host_user !== me()?.id || game.result) return;
  const unheld = game.players.filter(({ id, user, bot }) => !(seats[id] || user || bot));
  // Only whoever may play a seat may read its orders.
  const asks = unheld.map(({ id }) =>
    quietly(callAsMe("GET", `${gamePath(game.id)}/players/${id}/orders`)),
  );
  const answers = await Promise.all(asks);
  otherSeats.set(
    game.id,
    unheld.filter((_, index) => answers[index]).map(({ id }) => id),
  );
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
  if (!mayType()) return;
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
  for (const player of otherSeats.get(id) ?? []) keys.seats[player] ??= userToken();
  if (host === user.id) keys.host ??= userToken();
  return keys;
}

/** @type {(game: Game) => string | undefined} One that reads the table's chat, if there is one. */
export function tableToken(game) {
  const { host, seats } = keysFor(game);
  return game.players.map(({ id }) => seats[id]).find(Boolean) ?? host;
}
