// Telling what happened: the log, and the events acted out on the table.
import { h, pause, signed } from "../dom.js";
import { playerOf } from "../pieces.js";

const LINES_KEPT = 200;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export class Story {
  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.lines = h("ol");
    // A log is a live region, so a screen reader announces each new line.
    this.element = h(
      "div",
      { class: "log card", role: "log", "aria-label": "What has happened", tabindex: 0 },
      this.lines,
    );
    new ResizeObserver(() => this.showLatest()).observe(this.element);
  }

  /**
   * Begins again from these events, with nothing acted out.
   * @param {GameEvent[]} events
   */
  recap(events) {
    this.lines.replaceChildren();
    for (const event of events) this.note(event);
  }

  showLatest() {
    this.element.scrollTop = this.element.scrollHeight;
  }

  /** @param {GameEvent} event */
  note(event) {
    const { board } = this.table;
    this.lines.append(h("li", { class: event.type === "turn_started" && "chapter" }, event.text));
    while (this.lines.children.length > LINES_KEPT) this.lines.firstChild?.remove();
    this.showLatest();
    if (event.type !== "turn_started" && !event.card) board.caption.textContent = event.text;
    if (event.dice) board.showDice(event.dice, true);
    if (event.reason === "move" || event.card) board.showCard(event);
  }

  /**
   * Acts out one event on the game as it is shown.
   * @param {GameEvent} event
   * @param {number} backlog How many events are waiting. The further behind, the faster.
   */
  async tell(event, backlog) {
    const { board, game, rules } = this.table;
    const isInstant = stillness.matches || document.hidden || backlog > 80;
    const beat = (/** @type {number} */ length) => isInstant || pause(length / (1 + backlog / 10));
    const player = playerOf(game, event.player);
    if (event.type === "moved" && player && !isInstant) {
      const [steps, size] = [event.steps ?? 0, rules.spaces.length];
      for (let left = Math.abs(steps); left > 1; left--) {
        player.position = (player.position + Math.sign(steps) + size) % size;
        board.drawMovers(game);
        await beat(Math.min(170, 1600 / Math.abs(steps)));
      }
      player.position = event.space ?? player.position;
      board.drawMovers(game);
    }
    this.note(event);
    if (event.type === "paid" && !isInstant) {
      this.pay(event.payer, -(event.amount ?? 0));
      this.pay(event.payee, event.amount ?? 0);
    }
    await beat({ rolled: 550, moved: 300, paid: 450, card_drawn: 1600 }[event.type] ?? 0);
  }

  /**
   * @param {string | undefined} party
   * @param {number} amount
   */
  pay(party, amount) {
    const player = playerOf(this.table.game, party);
    if (!player) return;
    player.cash += amount;
    this.table.drawPlayers();
    const mover = this.table.board.movers.get(player.id);
    const place = {
      "--x": mover?.style.getPropertyValue("--x"),
      "--y": mover?.style.getPropertyValue("--y"),
    };
    const kind = amount < 0 ? "money spent" : "money";
    const label = h(
      "span",
      { class: kind, "aria-hidden": "true", ...place, onanimationend: () => label.remove() },
      signed(amount),
    );
    if (mover) this.table.board.element.append(label);
  }
}
