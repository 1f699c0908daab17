// A player up close: their money and deeds, and what this browser may do about their seat.
import { botLabel, deedsOf, nameOf, playerOf } from "../../game/pieces.js";
import { button } from "../../lib/button.js";
import { confirm, openDialog } from "../../lib/dialogs.js";
import { h } from "../../lib/view.js";
import { money, t } from "../../lib/words.js";
import { deedChip } from "./space.js";

/** @param {Player} player */
export function remarksOn({ bot, out, in_jail: isJailed, jail_cards: cards, booths_left: booths }) {
  const remarks = [
    bot && botLabel(bot),
    isJailed && t("In jail"),
    cards?.length && t("Jail cards: {count}", { count: cards.length }),
    !out && booths !== undefined && t("Left to place: {count}", { count: booths }),
  ];
  return remarks.filter(Boolean).join(" · ");
}

/** @type {(table: Table, id: string) => void} */
export function openPlayer(table, id) {
  openDialog(nameOf(table.game, id), (close) => {
    const { game } = table.shown;
    const player = playerOf(game, id);
    if (!player) return null;
    const sums = { cash: money(player.cash), worth: money(player.net_worth) };
    const deeds = deedsOf(game, id).map(({ space }) => deedChip(table, table.rules.spaces[space]));
    return [
      h(
        "p",
        {},
        t("{cash} in cash, and a net worth of {worth}.", sums),
        h("small", {}, remarksOn(player)),
      ),
      seatButtons(table, player, close),
      h("div", { class: "choices" }, deeds),
    ];
  });
}

/** @type {(table: Table, player: Player, close: () => void) => Child} */
export function seatButtons(table, player, close) {
  const { seats, host } = table.session.keys;
  const isOwn = Boolean(seats[player.id]);
  if (player.out || table.game.result || !(isOwn || (host && !player.bot))) return null;
  const values = { player: player.name };

  async function letBotPlay() {
    const question = t("A bot will play for {player}, until they take the seat back.", values);
    if (!(await confirm(question, t("Let a bot play")))) return;
    if (await table.handTo(player, table.rules.bots[0].id)) close();
  }
  async function resign() {
    if (!(await confirm(t("{player} will be out of the game.", values), t("Give up")))) return;
    if (await table.act(player, { type: "resign" })) close();
  }
  const takeBack = async () => (await table.handTo(player, "none")) && close();
  return h(
    "div",
    { class: "pair" },
    player.bot
      ? button(t("Take the seat back"), takeBack, { meaning: "take back" })
      : button(t("Let a bot play"), letBotPlay),
    isOwn && button(t("Give up"), resign, { class: "danger" }),
  );
}
