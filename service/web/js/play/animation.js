// Acting events out, one after another, on a copy of the game.
import { isJunior, nameOf, playerOf } from "../game/pieces.js";
import { serverNow } from "../lib/api.js";
import { hush, speak } from "../lib/audio.js";
import { notify } from "../lib/notices.js";
import { pause, redraw } from "../lib/view.js";
import { t } from "../lib/words.js";
import { soundFor } from "./sounds.js";

/** @type {Record<string, number>} How long to dwell on an event, in milliseconds. */
const BEATS = { rolled: 550, moved: 250, paid: 350, card_drawn: 1500 };
/** @type {Record<string, number>} A child needs longer to take in a picture. */
const JUNIOR_BEATS = { rolled: 700, moved: 400, paid: 1200, card_drawn: 1800, booth_placed: 900 };
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export class Story {
  /** @type {{seq: number, player: string, amount: number}[]} The sums that float over movers. */
  payments = [];
  /** @type {{events: GameEvent[], game: Game}[]} */
  #queue = [];
  #isTelling = false;
  #lastTold;

  /**
   * @param {Session} session
   * @param {Game} game
   */
  constructor(session, game) {
    this.session = session;
    this.game = structuredClone(game);
    this.#lastTold = game.last_event;
  }

  /** Those that have been told. */
  get events() {
    const { events } = this.session;
    return events.slice(0, Math.max(this.#lastTold - events[0].seq + 1, 0));
  }

  close() {
    for (const { events } of this.#queue.splice(0)) events.length = 0;
    hush();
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
      [this.game, this.#lastTold] = [structuredClone(next.game), next.game.last_event];
      this.#queue.shift();
      redraw();
    }
    this.#isTelling = false;
  }

  /** @param {GameEvent[]} events */
  #warnOfClock(events) {
    const { keys, game } = this.session;
    // What follows from the move may be about somebody else.
    const missed = events.find(
      ({ by, player = "", type, action_number: number }, index) =>
        by === "clock" &&
        keys.seats[player] &&
        type !== "turn_started" &&
        events[index - 1]?.action_number !== number,
    );
    const player = nameOf(game, missed?.player);
    if (missed) notify(t("Time ran out, so the clock moved for {player}.", { player }));
  }

  /** A share of the usual time. It hurries when it is behind, and when a player's clock runs. */
  get #pace() {
    const { game, seated, rules } = this.session;
    const backlog = this.#queue.reduce((sum, { events }) => sum + events.length, 0);
    const isAwaited = seated.some(({ id, bot }) => !bot && game.turn?.waiting_for.includes(id));
    const timeLeft = isAwaited ? Date.parse(game.turn?.deadline ?? "") - serverNow() : Number.NaN;
    const isSkipped =
      seated.length > 0 && seated.every(({ out }) => out) && (game.result || game.turn?.last_round);
    if (document.hidden || isSkipped || backlog > 80 || timeLeft < 20_000) return 0;
    // A game that waits for nobody at this screen would run ever further ahead of it.
    const isPlaying = seated.some(({ bot, out }) => !(bot || out));
    const patience = isPlaying ? (isJunior(rules) ? 40 : 10) : 5;
    return (Number.isNaN(timeLeft) ? 1 : 0.3) / (1 + backlog / patience);
  }

  /** @param {number} length Junior's pictures need their time even where nothing may move. */
  async #beat(length) {
    if (!length || !this.#pace || (stillness.matches && !isJunior(this.session.rules))) return;
    redraw();
    await pause(length * this.#pace);
  }

  /** @param {GameEvent} event */
  async #tell(event) {
    const { session } = this;
    const player = playerOf(this.game, event.player);
    if (event.type === "moved" && player) {
      const [steps, size] = [
        stillness.matches ? 0 : (event.steps ?? 0),
        session.rules.spaces.length,
      ];
      for (let left = Math.abs(steps); left > 1; left--) {
        player.position = (player.position + Math.sign(steps) + size) % size;
        await this.#beat(Math.min(170, 1600 / Math.abs(steps)));
      }
      player.position = event.space ?? player.position;
    }
    this.#lastTold = event.seq;
    if (event.type === "paid") {
      this.#pay(event.seq, event.payer, -(event.amount ?? 0));
      this.#pay(event.seq, event.payee, event.amount ?? 0);
    }
    if (event.type === "turn_started" && player && this.game.turn) {
      Object.assign(this.game.turn, { player: player.id, waiting_for: [player.id] });
    }
    if (event.type === "booth_placed") this.#placeBooth(event);
    if (!this.#pace) return;
    soundFor(event, session.keys.seats);
    const isSaid = event.type !== "turn_started" && session.heard([event]).length > 0;
    const beats = isJunior(session.rules) ? JUNIOR_BEATS : BEATS;
    redraw();
    await Promise.all([this.#beat(beats[event.type]), isSaid && speak(event.text)]);
  }

  /** @type {(seq: number, party: string | undefined, amount: number) => void} */
  #pay(seq, party, amount) {
    const player = playerOf(this.game, party);
    if (!player) return;
    player.cash += amount;
    if (!this.#pace || stillness.matches) return;
    this.payments = [...this.payments.slice(-5), { seq, player: player.id, amount }];
  }

  /** @param {GameEvent} event */
  #placeBooth({ space = 0, player: owner = "" }) {
    this.game.properties = [
      ...this.game.properties.filter((held) => held.space !== space),
      { space, owner },
    ];
  }
}
