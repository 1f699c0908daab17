// The boards to choose from: the server's, those made or played in this browser, and a link's.
import { call } from "../lib/api.js";
import { attempt, quietly } from "../lib/notices.js";
import { idsOf, recall } from "../lib/storage.js";

/** @type {(wanted?: string | null) => Promise<Map<string, Ruleset>>} By id. */
export async function boardsOnOffer(wanted) {
  const read = (/** @type {string} */ id) => call("GET", `/rulesets/${encodeURIComponent(id)}`);
  const [{ items: offered }, ...others] = await Promise.all([
    call("GET", "/rulesets"),
    ...idsOf("ruleset").map((id) => quietly(read(id))),
    wanted && attempt(() => read(wanted)),
  ]);
  return new Map([...offered, ...others].filter(Boolean).map((rules) => [rules.id, rules]));
}

/** @param {string} id */
export const isOwnBoard = (id) => Boolean(recall(`ruleset.${id}`));
