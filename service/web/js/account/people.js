// Other users: their records, those whom the user has played, and blocking one.
import { button } from "../lib/button.js";
import { attempt, quietly } from "../lib/notices.js";
import { h } from "../lib/view.js";
import { number, t } from "../lib/words.js";
import { callAsMe, gamesOfMine, me, refreshMe } from "./user.js";

/** @typedef {{id: string, name: string}} Person */

/** @type {() => Promise<Person[]>} The latest first, each by the name that they last sat under. */
export async function peoplePlayed() {
  const players = ((await quietly(gamesOfMine())) ?? []).flatMap((game) => game.players);
  return players
    .filter(({ user }, at) => user !== me()?.id && players.findIndex((p) => p.user === user) === at)
    .flatMap(({ user, name }) => (user ? { id: user, name } : []));
}

/** @param {string | undefined} id */
export const isBlocked = (id) => Boolean(id && me()?.blocked?.includes(id));

/** @param {Person} person */
export function blockButton({ id, name }) {
  const [method, label] = isBlocked(id)
    ? ["DELETE", t("Unblock {player}", { player: name })]
    : ["PUT", t("Block {player}", { player: name })];
  const toggle = () => attempt(() => callAsMe(method, `/users/me/blocks/${id}`).then(refreshMe));
  return button(label, toggle, { meaning: method, class: "person" });
}

/** @type {(stats: Schemas["UserStats"][], boardName: (id: string) => string) => Child} */
export function recordTable(stats, boardName) {
  if (!stats.length) return h("p", {}, t("No finished games yet."));
  const heads = [t("Board"), t("Played"), t("Won"), t("Left early"), t("Rating")];
  const rows = stats.map(({ ruleset, played, won, abandoned, rating }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, boardName(ruleset)),
      [played, won, abandoned, rating].map((n) => h("td", {}, n === undefined ? "–" : number(n))),
    ),
  );
  return h(
    "table",
    { class: "figures", "aria-label": t("Record") },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        heads.map((head) => h("th", {}, head)),
      ),
    ),
    h("tbody", {}, rows),
  );
}
