// Following a game: each event once and in order, through sleep and a server's restart.
import { tableToken } from "../account/user.js";
import { call, gamePath, hasCode, Problem, urlOf } from "../lib/api.js";
import { newerTabs, tabs } from "../lib/tabs.js";
import { redraw } from "../lib/view.js";

/** After so long without a word, it asks whether the server is still there. */
const QUIET = 4000;
/** A stream has a ping every 15 seconds, so one that is silent for longer is dead. */
const SILENCE = 20_000;
const POLL = 2000;
/** Behind so many newer tabs, it polls. */
const MOST_STREAMS = 3;

export class Feed {
  isConnected = true;
  isGone = false;
  /** @type {EventSource | undefined} */
  #stream;
  #timer = 0;
  #closing = new AbortController();
  #heardAt = 0;

  /**
   * @param {Game} game Where to go on from.
   * @param {(events: GameEvent[], game: Game) => void} onUpdate
   */
  constructor(game, onUpdate) {
    this.game = game;
    this.path = gamePath(game.id);
    this.onUpdate = onUpdate;
    const { signal } = this.#closing;
    for (const name of ["online", "offline", "focus", "visibilitychange"]) {
      addEventListener(name, () => document.hidden || this.reconnect(), { signal });
    }
    const giveWay = () => newerTabs() >= MOST_STREAMS && this.#stream && this.#pollAfter(POLL);
    tabs.addEventListener("change", giveWay, { signal });
    this.#follow();
  }

  close() {
    this.#closing.abort();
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

  reconnect() {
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
    const mayStream = this.game.status !== "finished" && newerTabs() < MOST_STREAMS;
    this.#pollAfter(mayStream ? QUIET : POLL);
    if (!mayStream || this.#closing.signal.aborted) return;
    const stream = new EventSource(urlOf(`${this.path}/stream?after=${this.game.last_event}`));
    this.#stream = stream;
    /** @type {GameEvent[]} */
    const events = [];
    const hear = () => {
      this.#heardAt = Date.now();
      this.#expect(QUIET);
    };
    const retry = () => this.#pollAfter(1000);
    hear();
    stream.addEventListener("ping", hear);
    stream.addEventListener("event", ({ data }) => events.push(JSON.parse(data)));
    let shown = Promise.resolve();
    stream.addEventListener("game", ({ data }) => {
      hear();
      const [told, game] = [events.splice(0), JSON.parse(data)];
      // In turn, as a message's words take a request of their own.
      shown = shown.then(() => withWords(told, game).then((all) => this.accept(all, game), retry));
    });
    stream.addEventListener("reset", () => this.#pollAfter(0));
    stream.addEventListener("end", () => this.#pollAfter(POLL));
    // It does not say why it failed, and the poll will.
    stream.addEventListener("error", retry);
  }

  async #poll() {
    try {
      await this.#catchUp();
      this.#report(true);
      if (this.#stream && Date.now() - this.#heardAt < SILENCE) this.#expect(QUIET);
      else this.#follow();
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
    const game = await call("GET", this.path, { tries: 1, seconds: this.#stream ? 4 : 10 });
    // The same version may be in another language.
    if (game.version === this.game.version) this.game = game;
    // A failover may have lost the last moves.
    if (game.version < known.version) return this.#show([], game);
    this.accept(await eventsBetween(game, known.last_event, game.last_event), game);
  }
}

/**
 * A stream carries no token, so it tells only that something was said.
 * @type {(events: GameEvent[], game: Game) => Promise<GameEvent[]>}
 */
async function withWords(events, game) {
  if (!(tableToken(game) && events.some((event) => event.private))) return events;
  return eventsBetween(game, events[0].seq - 1, events[0].seq - 1 + events.length);
}

/** @type {(game: Game, after: number, last: number) => Promise<GameEvent[]>} */
export async function eventsBetween(game, after, last) {
  const events = [];
  const sending = { tries: 2, token: tableToken(game) };
  for (let start = Math.max(after, 0); start < last; start += 1000) {
    const query = `after=${start}&limit=${Math.min(last - start, 1000)}`;
    events.push(...(await call("GET", `${gamePath(game.id)}/events?${query}`, sending)).items);
  }
  return events;
}
