// Following a game: each event once and in order, through sleep and a server's restart.
import { call, gamePath, hasCode, Problem, randomText, urlOf } from "../lib/api.js";
import { redraw } from "../lib/view.js";

const SILENCE = 40_000;
const POLL = 2000;
/** A browser has six connections to a server for all its tabs, and a stream keeps one. */
const MOST_STREAMS = 3;

export class Feed {
  isConnected = true;
  isGone = false;
  /** @type {EventSource | undefined} */
  #stream;
  #timer = 0;
  #closing = new AbortController();
  #tabs = new BroadcastChannel("passgo.streams");
  #id = randomText();
  /** The tabs that have been in use since this one. Behind too many, it polls. */
  #newerTabs = new Set();

  /**
   * @param {Game} game Where to go on from.
   * @param {(events: GameEvent[], game: Game) => void} onUpdate
   */
  constructor(game, onUpdate) {
    this.game = game;
    this.path = gamePath(game.id);
    this.onUpdate = onUpdate;
    const { signal } = this.#closing;
    const wake = () => document.hidden || this.#wake();
    for (const name of ["online", "focus", "visibilitychange"]) {
      addEventListener(name, wake, { signal });
    }
    this.#tabs.onmessage = ({ data }) => {
      if (this.#newerTabs.add(data).size >= MOST_STREAMS && this.#stream) this.#pollAfter(POLL);
    };
    this.#tabs.postMessage(this.#id);
    this.#follow();
  }

  close() {
    this.#closing.abort();
    this.#tabs.close();
    this.#stream?.close();
    clearTimeout(this.#timer);
  }

  /** @type {(events: GameEvent[], game: Game) => void} From the stream, a poll or a reply. */
  accept(events, game) {
    const last = this.game.last_event;
    if (game.version <= this.game.version) return;
    const fresh = events.filter(({ seq }) => seq > last && seq <= game.last_event);
    if (fresh.length === game.last_event - last) this.#show(fresh, game);
    else if (!this.#stream) this.#pollAfter(0);
  }

  /** @type {(events: GameEvent[], game: Game) => void} */
  #show(events, game) {
    this.game = game;
    this.onUpdate(events, game);
    redraw();
  }

  #wake() {
    this.#newerTabs.clear();
    this.#tabs.postMessage(this.#id);
    this.#pollAfter(0);
  }

  /** @param {number} milliseconds */
  #pollAfter(milliseconds) {
    this.#stream?.close();
    this.#stream = undefined;
    this.#expect(milliseconds);
  }

  /** @param {number} milliseconds If nothing has come by then, it asks. */
  #expect(milliseconds) {
    clearTimeout(this.#timer);
    if (this.#closing.signal.aborted) return;
    this.#timer = window.setTimeout(() => this.#poll(), milliseconds);
  }

  /** @param {boolean} isConnected */
  #report(isConnected) {
    this.isConnected = isConnected;
    redraw();
  }

  #follow() {
    // A finished game has no stream, but may still get a rematch or a message.
    const mayStream = this.game.status !== "finished" && this.#newerTabs.size < MOST_STREAMS;
    this.#pollAfter(mayStream ? SILENCE : POLL);
    if (!mayStream || this.#closing.signal.aborted) return;
    const stream = new EventSource(urlOf(`${this.path}/stream?after=${this.game.last_event}`));
    this.#stream = stream;
    /** @type {GameEvent[]} */
    const events = [];
    stream.addEventListener("ping", () => this.#expect(SILENCE));
    stream.addEventListener("event", ({ data }) => events.push(JSON.parse(data)));
    stream.addEventListener("game", ({ data }) => {
      this.#expect(SILENCE);
      this.accept(events.splice(0), JSON.parse(data));
    });
    stream.addEventListener("end", () => this.#pollAfter(POLL));
    // It does not say why it failed, and the poll will.
    stream.addEventListener("error", () => this.#pollAfter(1000));
  }

  async #poll() {
    try {
      await this.#catchUp();
      this.#report(true);
      this.#follow();
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      this.isGone = hasCode(error, "game_not_found");
      this.#report(false);
      if (this.isGone) this.close();
      else this.#pollAfter(1000);
    }
  }

  async #catchUp() {
    const known = this.game;
    /** @type {Game} */
    const game = await call("GET", this.path, { tries: 1 });
    // A failover may have lost the last moves.
    if (game.version < known.version) return this.#show([], game);
    const events = [];
    for (let after = known.last_event; after < game.last_event; after += 1000) {
      const page = await call("GET", `${this.path}/events?after=${after}&limit=1000`, { tries: 1 });
      events.push(...page.items);
    }
    this.accept(events, game);
  }
}
