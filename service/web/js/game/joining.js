// Sitting down, so that no token and no join code is lost.
import { becomeGuest, keysFor, mayType, userToken } from "../account/user.js";
import { call, gamePath, hasCode, isUnanswered, postForToken, randomText } from "../lib/api.js";
import { fragment } from "../lib/navigation.js";
import { quietly } from "../lib/notices.js";
import { keep, keysOf } from "../lib/storage.js";

export const codeInLink = () => fragment().get("join") ?? "";

/** @type {(gameId: string, body?: object) => Promise<boolean>} A seat with a token of its own. */
async function askForToken(gameId, body) {
  const sending = { body, token: keysOf(gameId).host };
  const joined = await postForToken(gameId, `${gamePath(gameId)}/players`, sending);
  keep(gameId, { seats: { [joined.player]: joined.token } });
  return true;
}

/**
 * The first seat at this screen is the user's, unless the server makes no guest without a key.
 * @type {(game: Game, body: {name?: string}) => Promise<unknown>}
 */
async function askForSeat(game, body) {
  const { seats } = keysFor(game);
  const isFirst = game.players.every(({ id }) => !seats[id]);
  const token = isFirst && (userToken() || (await quietly(becomeGuest(body.name ?? ""))));
  if (!token) return askForToken(game.id, body);
  const joined = await call("POST", `${gamePath(game.id)}/players`, { body, token });
  return keep(game.id, { sat: joined.player });
}

/** @param {string} gameId */
export const resumeJoining = async (gameId) => isUnanswered(gameId) && askForToken(gameId);

/**
 * A link may have been cut off, so its code is kept only once it has worked.
 * @type {(game: Game, player: {name?: string}, code: string) => Promise<boolean>}
 */
export async function join(game, player, code) {
  const { joinCode: known, host } = keysFor(game);
  const body = { ...player, entropy: mayType() ? randomText() : "", join_code: known || code };
  try {
    await askForSeat(game, body);
  } catch (error) {
    if (hasCode(error, "session_ended") && !userToken()) return join(game, player, code);
    // The code that is known may have been replaced, or have come from a link that was cut off.
    if (!hasCode(error, "wrong_join_code") || !known || !code) throw error;
    keep(game.id, { joinCode: "" });
    return join(game, player, code);
  }
  if (!(host || game.listed)) keep(game.id, { joinCode: body.join_code });
  return true;
}
