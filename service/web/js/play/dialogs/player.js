// A player up close: their money and deeds, and what this browser may do about their seat.
import { recordTable } from "../../account/people.js";
import { conductButtons } from "../../game/conduct.js";
import { botLabel, deedsOf, nameOf, playerOf } from "../../game/pieces.js";
import { call } from "../../lib/api.js";
import { button } from "../../lib/button.js";
import { confirm, openDialog } from "../../lib/dialogs.js";
import { quietly } from "../../lib/notices.js";
import { h, redraw } from "../../lib/view.js";
import { money, number, t } from "../../lib/words.js";
import { deedChip } from "./space.js";

/** @type {(player: Player, isPresent: boolean) => string} */
export function remarksOn(player, isPresent) {
  const { bot, out, rating, in_jail: isJailed, jail_cards: cards, booths_left: booths } = player;
  const remarks = [
    bot && botLabel(bot),
    isPresent && t("Here now"),
    rating !== undefined && `${t("Rating")} ${number(rating)}`,
    isJailed && t("In jail"),
    cards?.length && t("Jail cards: {count}", { count: cards.length }),
    !out && booths !== undefined && t("Left to place: {count}", { count: booths }),
  ];
  return remarks.filter(Boolean).join(" · ");
}

/** @type {(table: Table, id: string) => void} */
export function openPlayer(table, id) {
  /** @type {User | undefined} */
  let user;
  const userId = playerOf(table.game, id)?.user;
  if (userId) {
    quietly(call("GET", `/users/${userId}`)).then((found) => {
      user = found;
      redraw();
    });
  }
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
        h("small", {}, remarksOn(player, table.session.present.includes(id))),
      ),
      seatButtons(table, player, close),
      h("div", { class: "choices" }, deeds),
      user &&
        recordTable(
          user.stats.filter(({ ruleset }) => ruleset === game.ruleset),
          () => table.rules.name,
        ),
      conductButtons(table.session, id),
    ];
  });
}

/** @param {Game} game */
export const whyNotIfRated = (game) =>
  Boolean(game.rated) && t("A rated game does not allow that.");

/** @type {(table: Table, player: Player) => string} */
export function warningOfGoingOut({ game }, { name }) {
  const [out, all] = [game.players.filter((player) => player.out).length + 1, game.players.length];
  const most = game.options.end_after_bankruptcies;
  const endsIt = most && out >= most && all - out > 1;
  return endsIt
    ? t("{player} will be out, and that ends the game for everybody.", { player: name })
    : t("{player} will be out of the game.", { player: name });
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
    if (!(await confirm(warningOfGoingOut(table, player), t("Give up")))) return;
    if (await table.act(player, { type: "resign" })) close();
  }
  const takeBack = async () => (await table.handTo(player, "none")) && close();
  return h(
    "div",
    { class: "pair" },
    player.bot
      ? button(t("Take the seat back"), takeBack, { meaning: "take back" })
      : button(t("Let a bot play"), letBotPlay, { why: whyNotIfRated(table.game) }),
    isOwn && button(t("Give up"), resign, { class: "danger" }),
  );
}
