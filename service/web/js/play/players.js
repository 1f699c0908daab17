// Everybody's money and deeds.
import { badge, deedsOf, isJunior, swatch } from "../game/pieces.js";
import { button } from "../lib/button.js";
import { classes, h, icon } from "../lib/view.js";
import { money, t } from "../lib/words.js";
import { openPlayer, remarksOn } from "./dialogs/player.js";

/** @param {Table} table */
export function playerList(table) {
  const { rules } = table;
  const { present, keys } = table.session;
  const { game } = table.shown;
  const most = Math.max(...game.players.map(({ cash }) => cash), 1);
  const rows = game.players.map((player) => {
    const deeds = deedsOf(game, player.id).map((held) => swatch(rules, rules.spaces[held.space]));
    const isPresent = present.includes(player.id) && !keys.seats[player.id];
    const content = [
      badge(rules, player),
      h("b", { class: "name" }, player.bot && icon("🤖"), player.name),
      h("small", {}, remarksOn(player, isPresent)),
      h("span", { class: "swatches" }, deeds),
      h("span", { class: "cash" }, player.out ? t("Out") : money(player.cash)),
    ];
    return h(
      "li",
      { key: player.id },
      button(content, () => openPlayer(table, player.id), {
        class: classes("player", player.out && "out", isPresent && "present"),
        // A heap of gold, for those who cannot yet compare numbers.
        style: { "--gold": isJunior(rules) ? `${(100 * player.cash) / most}%` : undefined },
        "aria-current": game.turn?.player === player.id ? "true" : undefined,
      }),
    );
  });
  const style = { "--count": rows.length };
  return h("ul", { class: "players", "aria-label": t("Players"), style }, rows);
}
