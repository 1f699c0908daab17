// The top line: whose move it is, the clock, and the menu.
import { nameOf } from "../game/pieces.js";
import { serverNow } from "../lib/api.js";
import { iconButton } from "../lib/button.js";
import { logo } from "../lib/frame.js";
import { Component, classes, h, link } from "../lib/view.js";
import { t, together } from "../lib/words.js";
import { openMenu } from "./dialogs/menu.js";

/** @param {Table} table */
export const bar = (table) =>
  h(
    "header",
    { class: "bar" },
    link("/", { class: "brand", "aria-label": t("Back to the start") }, logo()),
    h("h1", { class: "grow", "aria-live": "polite" }, status(table)),
    reminder(table),
    iconButton(t("Menu"), "☰", () => openMenu(table)),
  );

/** @param {Table} table */
export function reminder({ game }) {
  const deadline = game.turn?.deadline;
  return deadline && h(Clock, { deadline });
}

/** @param {Table} table */
function status({ story: { game }, session, mine }) {
  const names = (/** @type {string[]} */ ids) => together(ids.map((id) => nameOf(game, id)));
  if (!session.feed.isConnected) return t("Reconnecting…");
  if (game.result) return t("Game over");
  if (game.paused) return t("Paused");
  if (!game.turn) return t("Who goes first?");
  const { player, waiting_for: awaited } = game.turn;
  const here = mine.filter(({ id, bot }) => !bot && awaited.includes(id));
  if (here.length === 1) return t("Your move, {player}", { player: here[0].name });
  if (awaited.length > 1) return t("Waiting for bids");
  return awaited[0] === player
    ? t("{player}'s turn", { player: names(awaited) })
    : t("Waiting for {player}", { player: names(awaited) });
}

/** @extends {Component<{deadline: string}>} */
class Clock extends Component {
  #ticking = setInterval(() => this.forceUpdate(), 250);

  componentWillUnmount() {
    clearInterval(this.#ticking);
  }

  render() {
    const seconds = Math.max(0, Math.ceil((Date.parse(this.props.deadline) - serverNow()) / 1000));
    const minutes = Math.floor(seconds / 60);
    return h(
      "span",
      {
        class: classes("clock", seconds <= 10 && "urgent"),
        role: "timer",
        "aria-label": t("Time left"),
      },
      minutes > 99
        ? `${Math.round(minutes / 60)} h`
        : `${minutes}:${String(seconds % 60).padStart(2, "0")}`,
    );
  }
}
