// Everybody's money and deeds.
import { call } from "../api.js";
import { attempt, confirmFirst, openDialog } from "../dialogs.js";
import { button, h, money } from "../dom.js";
import { keysOf } from "../keyring.js";
import { badge, moverOf, swatch } from "../pieces.js";
import { openDeed } from "./deed.js";

/** @param {Table} table */
export function playerList(table) {
  const { game, rules } = table;
  return game.players.map((player) => {
    const deeds = game.properties.filter((held) => held.owner === player.id);
    const remarks = [
      player.out && "Out",
      player.bot && "Bot",
      player.in_jail && "In jail",
      player.jail_cards?.length && `Jail cards: ${player.jail_cards.length}`,
      !player.out && player.booths_left !== undefined && `Booths: ${player.booths_left}`,
    ];
    const isCurrent = game.turn?.player === player.id;
    return h(
      "li",
      {},
      h(
        "button",
        {
          type: "button",
          class: `player${player.out ? " out" : ""}`,
          "aria-current": isCurrent && "true",
          "data-key": player.id,
          "--owner": moverOf(rules, player).color,
          onclick: () => openPlayer(table, player.id),
        },
        badge(rules, player),
        h(
          "span",
          { class: "grow" },
          h("b", {}, player.name),
          h("small", {}, remarks.filter(Boolean).join(" · ")),
          h(
            "span",
            { class: "swatches" },
            deeds.map((held) => swatch(rules, rules.spaces[held.space])),
          ),
        ),
        h("span", { class: "cash" }, money(player.cash)),
      ),
    );
  });
}

/**
 * A player's deeds, and what this browser may do about their seat.
 * @param {Table} table
 * @param {string} id
 */
function openPlayer(table, id) {
  const { game, rules } = table;
  const [player] = game.players.filter((each) => each.id === id);
  const { seats, host } = keysOf(game.id);
  const token = seats[id] ?? host;
  const inPlay = !player.out && !table.latest.result;

  /** @param {string} bot */
  const handTo = async (bot) => {
    const path = `${table.path}/players/${id}`;
    if (await attempt(() => call("PATCH", path, { body: { bot }, token }))) dialog.close();
  };
  /** @param {() => void} next */
  const instead = (next) => () => {
    dialog.close();
    next();
  };
  const resign = () =>
    confirmFirst(`Should ${player.name} give up?`, "Give up", () =>
      table.act(player, { type: "resign" }),
    );
  const deeds = game.properties
    .filter((held) => held.owner === id)
    .map((held) => {
      const space = rules.spaces[held.space];
      const onclick = instead(() => openDeed(table, space));
      return h(
        "button",
        { type: "button", onclick },
        swatch(rules, space),
        space.name,
        held.mortgaged && " (mortgaged)",
      );
    });
  const dialog = openDialog(
    player.name,
    h("p", {}, `${money(player.cash)} in cash, and ${money(player.net_worth)} in all.`),
    h("div", { class: "row wrap" }, deeds),
    h(
      "div",
      { class: "row wrap" },
      inPlay && token && !player.bot && button("Let a bot play", () => handTo(rules.bots[0].id)),
      inPlay && seats[id] && player.bot && button("Take the seat back", () => handTo("none")),
      inPlay && seats[id] && button("Resign", instead(resign), "danger"),
    ),
  );
}
