// The top line: whose move it is, the clock, and the menu.
import { inbox } from "../account/inbox.js";
import { nameOf } from "../game/pieces.js";
import { iconButton } from "../lib/button.js";
import { countdown } from "../lib/countdown.js";
import { logo } from "../lib/frame.js";
import { link } from "../lib/navigation.js";
import { h, icon } from "../lib/view.js";
import { t, together } from "../lib/words.js";
import { openMenu } from "./dialogs/menu.js";

/** @param {Table} table */
export function bar(table) {
  const count = inbox.gamesBut(table.game.id).length + inbox.invitations.length;
  const home = count
    ? t("Back to the start. Games that wait for you: {count}", { count })
    : t("Back to the start");
  return h(
    "header",
    { class: "bar" },
    link(
      "/",
      { class: "brand", "aria-label": home, title: home },
      logo(),
      count > 0 && h("b", { class: "tag urgent" }, count),
    ),
    h(
      "div",
      { class: "grow" },
      h("h1", { "aria-live": "polite" }, status(table)),
      nearingEnd(table),
    ),
    reminder(table),
    iconButton(t("Menu"), "☰", () => openMenu(table)),
  );
}

/** @param {Table} table */
export function reminder({ game }) {
  const deadline = game.turn?.deadline;
  return deadline && countdown(deadline, t("Time left"), "clock");
}

/** @param {Table} table */
function nearingEnd({ game, shown }) {
  if (shown.game.turn?.last_round)
    return h("p", { class: "nearing" }, icon("🏁"), " ", t("Last round"));
  const label = t("Last round in");
  return (
    game.ends_at &&
    h("p", { class: "nearing" }, icon("⏳"), ` ${label} `, countdown(game.ends_at, label))
  );
}

/** @param {Table} table */
export function status({ story: { game }, session, mine, replay, isCaughtUp }) {
  const names = (/** @type {string[]} */ ids) => together(ids.map((id) => nameOf(game, id)));
  if (!session.isConnected) return t("Reconnecting…");
  if (replay) return t("Replay");
  if (game.result) return t("Game over");
  if (game.paused) return t("Paused");
  if (!game.turn) return t("Who goes first?");
  const { player, waiting_for: awaited } = game.turn;
  const here = mine.filter(({ id, bot }) => !bot && awaited.includes(id));
  if (here.length === 1 && isCaughtUp) return t("Your move, {player}", { player: here[0].name });
  if (awaited.length > 1) return t("Waiting for bids");
  return awaited[0] === player
    ? t("{player}'s turn", { player: names(awaited) })
    : t("Waiting for {player}", { player: names(awaited) });
}
