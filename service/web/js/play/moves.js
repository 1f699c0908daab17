// A button for an action. The server says whether it is allowed, and if not, why not.
import { isJunior } from "../game/pieces.js";
import { button } from "../lib/button.js";
import { confirm } from "../lib/dialogs.js";
import { h } from "../lib/view.js";
import { signed, t } from "../lib/words.js";

/**
 * @typedef {object} Move
 * @property {GameAction} [action] If it is allowed.
 * @property {string} [label]
 * @property {number} [change]
 * @property {string} [why] If it is not.
 */

/** @type {(table: Table, player: Player, wanted: GameAction) => Move} */
export function findMove(table, player, wanted) {
  /** @param {{action: Record<string, unknown>}} listed */
  const matches = ({ action }) => Object.entries(wanted).every(([k, value]) => action[k] === value);
  const legal = player.legal_actions.find(matches);
  if (legal) return { action: legal.action, label: legal.label, change: legal.cash_change };
  const refused = table.refusals[player.id]?.find(matches);
  return { label: refused?.label, why: refused?.detail };
}

/** @param {Move} move The server's reason may not have come yet. */
export const whyGreyed = ({ action, why }) => !action && (why ?? t("You cannot do that now."));

/**
 * @typedef {object} Look
 * @property {(move: Move) => Child} [text] In place of the server's label.
 * @property {string} [class]
 * @property {string} [warning] Has the player asked first.
 * @property {boolean} [isWaiting] Whether the board has still to catch up.
 * @property {(game: Game) => void} [done] It gets the reply's Game, which the page may not have yet.
 */

/** @type {(table: Table, player: Player, wanted: GameAction, look?: Look) => Child} */
export function moveButton(table, player, wanted, look = {}) {
  const move = look.isWaiting ? {} : findMove(table, player, wanted);
  const { action, label = "" } = move;
  async function press() {
    if (!action || (look.warning && !(await confirm(look.warning, label)))) return;
    const made = await table.act(player, action);
    if (made) look.done?.(made.game);
  }
  return button(look.text ? look.text(move) : label, press, {
    class: look.class,
    meaning: JSON.stringify([player.id, action ?? wanted]),
    why: whyGreyed(move),
    isResting: table.isSending,
    isQuiet: isJunior(table.rules),
  });
}

/**
 * A short text, and what the move does to the cash. A screen reader gets the whole label too.
 * @type {(text: string) => (move: Move) => Child}
 */
export const withChange = (text) => (move) => [
  h("span", { class: "unseen" }, move.label),
  h("span", {}, text),
  Boolean(move.change) && h("span", { class: "change" }, signed(move.change ?? 0)),
];
