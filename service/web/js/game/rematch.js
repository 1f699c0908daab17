// Playing again. A rematch takes the tokens of the game before it.
import { keysFor } from "../account/user.js";
import { call, gameLink, gamePath, summariesOf } from "../lib/api.js";
import { confirm } from "../lib/dialogs.js";
import { goingOn } from "../lib/navigation.js";
import { attempt, quietly } from "../lib/notices.js";
import { keep, keysOf, myGames } from "../lib/storage.js";
import { t } from "../lib/words.js";

/**
 * Asks for each seat that is held here, and goes to the new table.
 * @param {Game} finished
 */
export async function playAgain(finished) {
  const question = t("A rematch does not count for the leaderboard.");
  if (finished.rated && !(await confirm(question, t("Play again")))) return;
  const [finishedId, keys] = [finished.id, keysFor(finished)];
  const tokens = Object.values(keys.seats);
  const goOn = goingOn();
  let next = "";
  for (const token of tokens.length ? tokens : [keys.host]) {
    const sending = { token, body: { lobby: true } };
    const game = await attempt(() => call("POST", `${gamePath(finishedId)}/rematch`, sending));
    if (game) keep(game.id, { ...keysOf(finishedId), previous: finishedId });
    next = game?.id ?? next;
  }
  // One that has started without these seats can still be watched.
  next ||= (await quietly(call("GET", gamePath(finishedId), { patience: 0 })))?.rematch_id;
  if (next && !location.search.includes(next)) goOn(gameLink(next));
}

/**
 * For a player who comes by the rematch's own link. Only the old game knows of the new one.
 * @param {Game} game
 */
export async function inheritKeys(game) {
  if (keysOf(game.id).at) return;
  const mine = await summariesOf(myGames().slice(0, 20));
  for (const { id, status, ruleset } of mine) {
    if (status !== "finished" || ruleset !== game.ruleset) continue;
    const { rematch_id: next } = await call("GET", gamePath(id), { patience: 0 });
    if (next === game.id) return keep(next, { ...keysOf(id), previous: id });
  }
}
