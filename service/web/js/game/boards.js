// The boards to choose from: the server's, the user's, those played in this browser, and a link's.
import { boardsOfMine, callAsMe, mayType, me } from "../account/user.js";
import { call, hasCode } from "../lib/api.js";
import { confirm } from "../lib/dialogs.js";
import { attempt, quietly } from "../lib/notices.js";
import { site } from "../lib/site.js";
import { idsOf, remember } from "../lib/storage.js";
import { t } from "../lib/words.js";

/** The editor lists them all. */
const MOST_OWN = 8;

/** @type {(wanted?: string | null) => Promise<Map<string, Ruleset>>} By id. */
export async function boardsOnOffer(wanted) {
  const read = (/** @type {string} */ id) => call("GET", `/rulesets/${encodeURIComponent(id)}`);
  const own = ((await quietly(boardsOfMine())) ?? []).slice(0, MOST_OWN).map(({ id }) => id);
  const ids = mayType() ? new Set([...own, ...idsOf("ruleset")]) : [];
  const [{ items: offered }, ...others] = await Promise.all([
    call("GET", "/rulesets"),
    ...[...ids].map((id) => quietly(read(id))),
    wanted && attempt(() => read(wanted)),
  ]);
  // A link's own board comes first, where a phone shows it.
  const all = [wanted?.startsWith("rs_") && others.at(-1), ...offered, ...others];
  return new Map(all.filter(Boolean).map((rules) => [rules.id, rules]));
}

/** @param {string} id Takes it off this browser's list, and the user's. */
export async function forgetBoard(id) {
  try {
    if (me()) await callAsMe("DELETE", `/users/me/rulesets/${id}`);
  } catch (error) {
    if (!hasCode(error, "ruleset_not_found")) throw error;
  }
  remember(`ruleset.${id}`, "");
  return true;
}

/** @param {string} id */
export async function askToForget(id) {
  const question = t(
    "The board goes from all your devices, and its link may stop working. To get it back, you will need its file.",
  );
  return (await confirm(question, t("Remove"))) && attempt(() => forgetBoard(id));
}

/** @param {string} id */
export const isOwnBoard = (id) => id.startsWith("rs_") && !site.rulesets.includes(id);
