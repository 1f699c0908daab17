// An event as a line of the log: the server's sentence, and what that leaves unsaid.
import { h } from "../lib/view.js";
import { t } from "../lib/words.js";

/** The events that tell a player's own move. The rest only follow from somebody's. */
const MOVES = new Set(
  `rolled deed_bought deed_declined bid_placed auction_passed built buildings_removed mortgaged
  unmortgaged mortgage_kept trade_proposed trade_accepted trade_rejected rent_claimed left_jail
  went_bankrupt resigned booth_placed`.split(/\s+/),
);
const ASIDES = new Set(
  `said message_removed paused resumed player_joined player_left player_changed token_replaced
  table_changed rematch_created user_erased`.split(/\s+/),
);

/** @param {GameEvent} event Whether it is about the table, and is no part of any move. */
export const isAside = ({ type }) => ASIDES.has(type);

/** @type {(event: GameEvent, session: Session, seats: Record<string, string>) => Child} */
export function told(event, session, seats) {
  const { text, by, player = "", type } = event;
  if (type === "undone") return [text, " ", h("em", {}, takenBack(event, session.events))];
  if (type === "last_round" && by === "host")
    return [text, " ", h("em", { class: "tag" }, t("called by the host"))];
  /** @type {Record<string, string>} */
  const marks = {
    clock: t("by the clock"),
    order: t("by a standing order"),
    bot: seats[player] && t("by the bot"),
  };
  const mark = marks[by ?? ""];
  return [text, mark && MOVES.has(type) && [" ", h("em", { class: "tag" }, mark)]];
}

/** @type {(undone: GameEvent, events: GameEvent[]) => string} */
function takenBack(undone, events) {
  let laterUndos = 0;
  for (const move of movesBefore(undone, events)) {
    if (move.some(({ type }) => type === "undone")) laterUndos++;
    else if (laterUndos-- === 0) {
      const lines = move.filter(({ type }) => MOVES.has(type)).map(({ text }) => text);
      const [first] = move;
      if (!lines.length && first.type !== "turn_started") lines.push(first.text);
      if (!lines.length) return t("Taken back: the end of the turn.");
      const values = { move: lines[0], count: lines.length };
      return lines.length > 1
        ? t("Taken back: {count} moves at once, beginning with “{move}”", values)
        : t("Taken back: “{move}”", values);
    }
  }
  return "";
}

/**
 * The events of each move, the latest move first. A batch is one move, made at one moment.
 * @type {(event: GameEvent, events: GameEvent[]) => Generator<GameEvent[]>}
 */
function* movesBefore({ seq }, events) {
  const momentOf = (/** @type {GameEvent} */ { by, at, action_number: number }) =>
    by ? number : at;
  /** @type {GameEvent[]} */
  let move = [];
  for (let index = seq - events[0].seq - 1; index >= 0; index--) {
    const event = events[index];
    if (!event || isAside(event) || event.type === "last_round") continue;
    if (move.length && momentOf(event) !== momentOf(move[0])) {
      yield move;
      move = [];
    }
    move.unshift(event);
  }
}
