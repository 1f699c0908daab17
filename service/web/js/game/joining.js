// Sitting down, so that no token and no join code is lost.
import { gamePath, hasCode, isUnanswered, postForToken, randomText } from "../lib/api.js";
import { keep, keysOf } from "../lib/storage.js";

/** In the fragment, the code is sent to no server and lands in no log. */
export const codeInLink = () => new URLSearchParams(location.hash.slice(1)).get("join") ?? "";

/** @type {(gameId: string, body?: object) => Promise<boolean>} */
async function askForSeat(gameId, body) {
  const sending = { body, token: keysOf(gameId).host };
  const joined = await postForToken(gameId, `${gamePath(gameId)}/players`, sending);
  if (joined.token) keep(gameId, { seats: { [joined.player]: joined.token } });
  return true;
}

/** @param {string} gameId */
export const resumeJoining = async (gameId) => isUnanswered(gameId) && askForSeat(gameId);

/**
 * A link may have been cut off, so its code is kept only once it has worked.
 * @type {(game: Game, player: object, code: string) => Promise<boolean>}
 */
export async function join(game, player, code) {
  const { joinCode: known, host } = keysOf(game.id);
  const used = known || code;
  try {
    await askForSeat(game.id, { ...player, entropy: randomText(), join_code: used });
  } catch (error) {
    // The first release kept any code that a link had.
    if (!hasCode(error, "wrong_join_code") || !known || !code) throw error;
    keep(game.id, { joinCode: "" });
    return join(game, player, code);
  }
  if (!(host || game.listed)) keep(game.id, { joinCode: used });
  return true;
}
