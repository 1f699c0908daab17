// Who won, and why. It has no button, as a finger may still be tapping where Roll was.
import { badge, nameOf, playerOf } from "../../game/pieces.js";
import { h, icon } from "../../lib/view.js";
import { money, t, together } from "../../lib/words.js";

/** @param {Table} table */
export function ending({ game, rules, story }) {
  const { winners = [], standings = [] } = game.result ?? {};
  const players = together(winners.map((id) => nameOf(game, id)));
  const rows = standings.flatMap(({ player: id, rank }) => {
    const player = playerOf(game, id);
    if (!player) return [];
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, `${rank}. `, badge(rules, player), " ", player.name),
      h("td", {}, player.out ? t("Out") : money(player.net_worth)),
    );
  });
  return h(
    "div",
    { class: "card stack tight ending", tabindex: 0, "data-asks": "ending" },
    icon("🏆"),
    h(
      "h2",
      {},
      winners.length > 1
        ? t("{players} won!", { players })
        : t("{player} won!", { player: players }),
    ),
    h("p", {}, story.events.findLast(({ type }) => type === "game_finished")?.text),
    h(
      "table",
      { "aria-label": t("Standings") },
      h("thead", {}, h("tr", {}, h("th", {}, t("Players")), h("th", {}, t("Net worth")))),
      h("tbody", {}, rows),
    ),
  );
}
