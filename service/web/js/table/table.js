// The table: it holds the game as it is shown, and puts the panels together.
import { call, gamePath } from "../api.js";
import { attempt } from "../dialogs.js";
import { fill, h, together } from "../dom.js";
import { keysOf } from "../keyring.js";
import { nameOf } from "../pieces.js";
import { Board } from "./board.js";
import { Clock } from "./clock.js";
import { controls } from "./controls.js";
import { openDeed } from "./deed.js";
import { ending } from "./ending.js";
import { playerList } from "./players.js";
import { Replay } from "./replay.js";
import { Story } from "./story.js";

const RECAP = 40;

export class Table {
  /**
   * @param {HTMLElement} main
   * @param {Ruleset} rules
   * @param {Game} game
   */
  constructor(main, rules, game) {
    this.rules = rules;
    this.path = gamePath(game.id);
    /** What is on show, which lags while events are acted out, and goes back in a replay. */
    this.game = structuredClone(game);
    this.latest = game;
    /** @type {{events: GameEvent[], game: Game}[]} */
    this.queue = [];
    /** After an action of our own, the buttons rest until this version is on show. */
    this.awaitedVersion = 0;
    this.isTelling = true;
    /** Whether the end has been told. It stays so while a replay shows earlier moments. */
    this.hasEnded = Boolean(game.result);
    /** @type {(() => void) | undefined} */
    this.redrawDialog = undefined;

    this.board = new Board(rules, (space) => openDeed(this, space));
    this.story = new Story(this);
    this.clock = new Clock();
    this.replay = new Replay(this);
    this.status = h("h2", { "aria-live": "polite" });
    this.controls = h("div", { class: "stack" });
    this.players = h("ul", { class: "players", "aria-label": "Players" });
    const top = h(
      "div",
      { class: "row" },
      h("div", { class: "grow" }, this.status),
      this.clock.element,
    );
    const panel = h(
      "section",
      { class: "card panel stack", "aria-label": "Your move" },
      top,
      this.controls,
      this.replay.element,
    );
    main.replaceChildren(
      h(
        "div",
        { class: "table" },
        this.board.element,
        h("div", { class: "side" }, panel, this.players, this.story.element),
      ),
    );
    this.draw();
    this.recap(game).then(() => this.tell());
  }

  /** The players whose tokens this browser holds. */
  get mine() {
    const { seats } = keysOf(this.game.id);
    return this.game.players.filter((player) => seats[player.id] && !player.out);
  }

  /** @param {Game} game */
  async recap(game) {
    const limit = Math.min(RECAP, game.last_event);
    const page = await attempt(() =>
      call("GET", `${this.path}/events?after=${game.last_event - limit}&limit=${limit}`),
    );
    this.story.recap(page?.items ?? []);
  }

  /**
   * @param {GameEvent[]} events
   * @param {Game} game
   */
  update(events, game) {
    this.latest = game;
    this.queue.push({ events, game });
    if (!this.isTelling) this.tell();
  }

  async tell() {
    this.isTelling = true;
    for (let next = this.queue.shift(); next; next = this.queue.shift()) {
      for (const [index, event] of next.events.entries()) {
        const later = this.queue.reduce((sum, { events }) => sum + events.length, 0);
        await this.story.tell(event, next.events.length - index + later);
      }
      this.game = structuredClone(next.game);
      this.hasEnded = Boolean(next.game.result);
      this.draw();
    }
    this.isTelling = false;
  }

  draw() {
    const { game, latest } = this;
    this.board.draw(game);
    this.drawPlayers();
    this.clock.set(latest.result ? undefined : game.turn?.deadline);
    const isOver = this.hasEnded;
    const hadFocus =
      this.controls.contains(document.activeElement) || document.activeElement === document.body;
    fill(this.controls, isOver ? ending(this) : controls(this));
    this.controls.classList.toggle("resting", game.version < this.awaitedVersion && !isOver);
    if (hadFocus && document.activeElement === document.body) {
      /** @type {HTMLElement | null} */ (
        this.controls.querySelector(".primary, .answers .action:not(.danger)")
      )?.focus({
        preventScroll: true,
      });
    }
    if (isOver) this.replay.offer();
    const status = this.describe(isOver ? latest : game);
    if (this.status.textContent !== status) this.status.textContent = status;
    document.title = `${status} · Pass Go`;
    this.redrawDialog?.();
  }

  drawPlayers() {
    fill(this.players, playerList(this));
  }

  /** @param {Game} game */
  describe(game) {
    const names = (/** @type {string[]} */ ids) => together(ids.map((id) => nameOf(game, id)));
    if (game.result) return `${names(game.result.winners)} won!`;
    if (!game.turn) return "Who goes first?";
    const { player, waiting_for: awaited } = game.turn;
    const here = this.mine.map(({ id }) => id).filter((id) => awaited.includes(id));
    if (here.length > 1) return "Your bids";
    if (here.length) return `Your move, ${names(here)}`;
    if (awaited.length > 2) return "Waiting for bids";
    return awaited.length === 1 && awaited[0] === player
      ? `${names(awaited)}'s turn`
      : `Waiting for ${names(awaited)}`;
  }

  /**
   * @param {Player} player
   * @param {GameAction} action
   * @returns {Promise<boolean>} Whether it was accepted.
   */
  async act(player, action) {
    if (this.game.version < this.awaitedVersion) return false;
    this.awaitedVersion = this.latest.version + 1;
    this.controls.classList.add("resting");
    const token = keysOf(this.game.id).seats[player.id];
    /** @type {Schemas["ActionResult"] | undefined} */
    const result = await attempt(() =>
      call("POST", `${this.path}/actions`, { body: action, token }),
    );
    if (!result) this.awaitedVersion = 0;
    this.draw();
    return Boolean(result);
  }
}
