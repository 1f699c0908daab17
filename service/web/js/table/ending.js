// The standings, and playing again.
import { call, gameLink } from "../api.js";
import { attempt } from "../dialogs.js";
import { button, h, money } from "../dom.js";
import { keep, keysOf } from "../keyring.js";
import { badge, playerOf } from "../pieces.js";

/** @param {Table} table */
export function ending(table) {
  const { latest: game, rules } = table;
  const keys = keysOf(game.id);
  const token = keys.host ?? game.players.map((player) => keys.seats[player.id]).find(Boolean);
  const standings = (game.result?.standings ?? []).map(({ player: id, rank }) => {
    const player = playerOf(game, id);
    return (
      player &&
      h(
        "li",
        { class: "row" },
        h("b", { class: "rank" }, rank === 1 ? "🏆" : String(rank)),
        badge(rules, player),
        h("span", { class: "grow" }, player.name),
        player.out ? "Out" : money(player.net_worth),
      )
    );
  });
  const playAgain = async () => {
    /** @type {Game | undefined} */
    const next = await attempt(() => call("POST", `${table.path}/rematch`, { token }));
    if (!next) return;
    keep(next.id, keys);
    location.assign(gameLink(next.id));
  };
  return [
    h("ol", { class: "stack", "aria-label": "Standings" }, standings),
    token
      ? button(game.rematch_id ? "Join the rematch" : "Play again", playAgain, "primary big")
      : game.rematch_id &&
        h("a", { class: "button", href: gameLink(game.rematch_id) }, "Watch the rematch"),
  ];
}
