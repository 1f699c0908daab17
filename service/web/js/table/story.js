// Acting events out, one after another, on a copy of the game.
import { nameOf, playerOf } from "../game/pieces.js";
import { serverNow } from "../lib/api.js";
import { notify } from "../lib/notices.js";
import { pause, redraw } from "../lib/view.js";
import { t } from "../lib/words.js";

/** @type {Record<string, number>} How long to dwell on an event, in milliseconds. */
const BEATS = { rolled: 550, moved: 250, paid: 350, card_drawn: 1500 };
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export class Story {
  /** @type {{seq: number, player: string, amount: number}[]} The sums that float over movers. */
  payments = [];
  /** @type {{events: GameEvent[], game: Game}[]} */
  #queue = [];
  #isTelling = false;

  /**
   * @param {Session} session
   * @param {Game} game
   */
  constructor(session, game) {
    this.session = session;
    this.game = structuredClone(game);
    /** Those that have been told. */
    this.events = session.events.filter(({ seq }) => seq <= game.last_event);
  }

  close() {
    this.#queue = [];
  }

  /** @type {(events: GameEvent[], game: Game) => Promise<void>} */
  async add(events, game) {
    this.#queue.push({ events: [...events], game });
    this.#warnOfClock(events);
    if (this.#isTelling) return;
    this.#isTelling = true;
    for (let next = this.#queue[0]; next; next = this.#queue[0]) {
      for (let event = next.events.shift(); event; event = next.events.shift()) {
        await this.#tell(event);
      }
      this.game = structuredClone(next.game);
      this.#queue.shift();
      redraw();
    }
    this.#isTelling = false;
  }

  /** @param {GameEvent[]} events */
  #warnOfClock(events) {
    const { keys, game } = this.session;
    const missed = events.find(
      ({ by, player = "", type }) =>
        by === "clock" && keys.seats[player] && type !== "turn_started",
    );
    const player = nameOf(game, missed?.player);
    if (missed) notify(t("Time ran out, so the clock moved for {player}.", { player }));
  }

  /** A share of the usual time. It hurries when it is behind, and when a player's clock runs. */
  get #pace() {
    const { game, seated } = this.session;
    const backlog = this.#queue.reduce((sum, { events }) => sum + events.length, 0);
    const isAwaited = seated.some(({ id, bot }) => !bot && game.turn?.waiting_for.includes(id));
    const timeLeft = isAwaited ? Date.parse(game.turn?.deadline ?? "") - serverNow() : Number.NaN;
    if (stillness.matches || document.hidden || backlog > 80 || timeLeft < 20_000) return 0;
    return (Number.isNaN(timeLeft) ? 1 : 0.3) / (1 + backlog / 10);
  }

  /** @param {number} length */
  async #beat(length) {
    if (!length || !this.#pace) return;
    redraw();
    await pause(length * this.#pace);
  }

  /** @param {GameEvent} event */
  async #tell(event) {
    const player = playerOf(this.game, event.player);
    if (event.type === "moved" && player) {
      const [steps, size] = [event.steps ?? 0, this.session.rules.spaces.length];
      for (let left = Math.abs(steps); left > 1; left--) {
        player.position = (player.position + Math.sign(steps) + size) % size;
        await this.#beat(Math.min(170, 1600 / Math.abs(steps)));
      }
      player.position = event.space ?? player.position;
    }
    this.events.push(event);
    if (event.type === "paid" && this.#pace) {
      this.#pay(event.seq, event.payer, -(event.amount ?? 0));
      this.#pay(event.seq, event.payee, event.amount ?? 0);
    }
    await this.#beat(BEATS[event.type]);
  }

  /** @type {(seq: number, party: string | undefined, amount: number) => void} */
  #pay(seq, party, amount) {
    const player = playerOf(this.game, party);
    if (!player) return;
    player.cash += amount;
    this.payments = [...this.payments.slice(-5), { seq, player: player.id, amount }];
  }
}
