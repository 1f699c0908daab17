// Following one game: each event once and in order, whatever the network does.
import { createParser } from "eventsource-parser";
import { Claim } from "./connections.js";
import { isPassing, Problem, type Sender, type Sending } from "./requests.js";
import type { Schemas } from "./routes.js";
import { backoff, pause, within } from "./timers.js";

type Game = Schemas["Game"];
type GameEvent = Schemas["GameEvent"];

export interface Update {
  game: Game;
  /** Those since the last update, which lead to `game`. */
  events: GameEvent[];
  /** False while the server cannot be reached. `game` is then the last that was known. */
  connected: boolean;
  /** The players who have the game open. */
  present: string[];
  /** The store has lost its latest moves. Draw `game`, and forget the events that you had. */
  reset?: true;
}

export interface Following {
  /** Ends the loop, as `break` does. */
  signal?: AbortSignal;
  /** Go on after the game's end, for its chat and its `rematch_id`. */
  stay?: boolean;
  /** Have the first update bring the events after this `seq`. Otherwise it has none. */
  after?: number;
  /** After so many seconds with no word, ask the server, to notice a dead network sooner. */
  probe?: number;
}

/** A stream has a ping every 15 seconds. */
const SILENCE = 20;
const POLL_EVERY = 1.5;
const FOR_EVER = Number.POSITIVE_INFINITY;

/** Its words are left out, as they change with the language, an erasure or a removal. */
const isSame = (one: GameEvent, other?: GameEvent) =>
  one.at === other?.at && one.type === other.type && one.action_number === other.action_number;

/** @internal */
export class Feed {
  #game?: Game;
  #lastEvent?: GameEvent;
  /** The highest version that anything has shown. No older Game is given out. */
  #newest = 0;
  #untold: GameEvent[] = [];
  #state = { connected: true, present: [] as string[] };
  #isReset = false;
  #hasNews = false;
  #failure?: unknown;
  #onNews = () => {};
  #stop: AbortController;
  /** Of the requests or the stream now under way. Aborting it begins them afresh. */
  #round = new AbortController();

  constructor(
    private readonly sender: Sender,
    private readonly table: { readonly path: string; token?: string; game?: Game },
    private readonly options: Following,
  ) {
    this.#stop = within(options.signal);
  }

  async *updates(): AsyncGenerator<Update, void> {
    const { signal } = this.#stop;
    signal.addEventListener("abort", () => this.#onNews());
    const claim = new Claim(this.sender.url, () => this.reconnect());
    this.#keepUp(claim)
      .catch((error) => {
        this.#failure = error;
        this.#onNews();
      })
      .finally(() => claim.release());
    // Without `after`, the first Game says where the events begin, so it must be the present one.
    let hasBegun = this.options.after !== undefined;
    try {
      while (!signal.aborted) {
        const game = this.#game;
        if (game && this.#hasNews && !this.#isBehind) {
          const reset = this.#isReset && { reset: true as const };
          this.#hasNews = this.#isReset = false;
          hasBegun = true;
          yield { game, events: this.#untold.splice(0), ...this.#state, ...reset };
          if (game.status === "finished" && !this.options.stay) return;
        } else if (this.#failure) {
          throw this.#failure;
        } else if (hasBegun && this.#hasNews && !this.#state.connected && this.table.game) {
          // Cut off before it could catch up. The events come when it has.
          this.#hasNews = false;
          yield { game: this.table.game, events: [], ...this.#state };
        } else {
          await new Promise<void>((resolve) => {
            this.#onNews = resolve;
          });
        }
      }
    } finally {
      this.#stop.abort();
    }
  }

  reconnect() {
    this.#round.abort();
  }

  /** From a reply. If other events came in between, the stream should bring them in a moment. */
  async hear(events: GameEvent[], game: Game, isRolledBack: boolean) {
    if (isRolledBack)
      this.#reset(
        game,
        events.find(({ seq }) => seq === game.last_event),
      );
    else this.#accept(events, game);
    if (this.#isBehind) await pause(0.25, this.#stop.signal);
    if (this.#isBehind || isRolledBack) this.reconnect();
  }

  get #isBehind() {
    return (this.#game?.version ?? 0) < this.#newest;
  }

  #tell() {
    this.#hasNews = true;
    this.#onNews();
  }

  #note(change: Partial<Pick<Update, "connected" | "present">>) {
    const state = { ...this.#state, ...change };
    if (JSON.stringify(state) !== JSON.stringify(this.#state)) this.#tell();
    this.#state = state;
  }

  #begin(game: Game, lastEvent: GameEvent | undefined, untold: GameEvent[]) {
    [this.#game, this.#lastEvent, this.#untold] = [game, lastEvent, untold];
    this.#newest = Math.max(this.#newest, game.version);
    this.#tell();
  }

  #reset(game: Game, lastEvent?: GameEvent) {
    this.#newest = 0;
    this.#isReset = true;
    this.#begin(game, lastEvent, []);
  }

  #accept(events: GameEvent[], game: Game) {
    const [known, last] = [this.#game, this.#lastEvent];
    this.#newest = Math.max(this.#newest, game.version);
    const again = events.find(({ seq }) => seq === last?.seq);
    if (again && !isSame(again, last)) return this.reconnect();
    if (!known || game.version < known.version) return;
    const fresh = events.filter(({ seq }) => seq > known.last_event && seq <= game.last_event);
    if (fresh.length !== game.last_event - known.last_event) return;
    if (game.version === known.version && isEqual(game, known)) return;
    this.#begin(game, fresh.at(-1) ?? last, this.#isReset ? [] : this.#untold.concat(fresh));
  }

  async #keepUp(claim: Claim) {
    for (let failures = 0; !this.#stop.signal.aborted; this.#round.abort()) {
      this.#round = within(this.#stop.signal);
      const { signal } = this.#round;
      try {
        const isPolling = !claim.isAllowed || this.#game?.status === "finished";
        // A long poll with no condition is answered at once, and makes the seat present.
        await this.#catchUp({ signal }, isPolling ? { wait: 0.001 } : {});
        const isOver = this.#game?.status === "finished";
        if (isOver) claim.release();
        if (isOver || !claim.isAllowed) {
          failures = 0;
          await pause(isOver && !this.options.stay ? FOR_EVER : POLL_EVERY, signal);
        } else {
          const { wasHeard, retryAfter } = await this.#listen(signal);
          failures = wasHeard ? 0 : failures + 1;
          await pause(Math.max(retryAfter, backoff(failures)), signal);
        }
      } catch (error) {
        if (signal.aborted) continue;
        if (!isPassing(error)) throw error;
        this.#note({ connected: false });
        await pause(Math.max(error.retryAfter, backoff(++failures)), signal);
      }
    }
  }

  /** Reads the last known event again too, as a rollback would have changed it. */
  async #catchUp(limits: Pick<Sending, "signal" | "timeout">, query = {}) {
    const { path, token } = this.table;
    const sending = { ...limits, token, patience: 0 };
    const [known, last, newest] = [this.#game, this.#lastEvent, this.#newest];
    const game = await this.sender.send<Game>("GET", path, { ...sending, query });
    const after = Math.min(known?.last_event ?? this.options.after ?? FOR_EVER, game.last_event);
    const isAsKnown = last && this.#state.connected && isEqual(game, known);
    const [events, { players }] = await Promise.all([
      isAsKnown ? [last] : this.#events(Math.max(after, 1), game.last_event, sending),
      this.sender.send<Schemas["Presence"]>("GET", `${path}/presence`, sending),
    ]);
    if (game.version < newest || (last && !isSame(last, events[0]))) {
      this.#reset(game, events.at(-1));
    } else if (known) {
      this.#accept(events, game);
    } else {
      const untold = events.filter(({ seq }) => seq > after);
      this.#begin(game, events.at(-1), untold);
    }
    this.#note({ connected: true, present: players });
  }

  async #events(first: number, last: number, sending: Sending) {
    const events: GameEvent[] = [];
    for (let after = first - 1; after < last; after += 1000) {
      const query = { after, limit: Math.min(last - after, 1000) };
      const path = `${this.table.path}/events`;
      const page = await this.sender.send<Schemas["EventList"]>("GET", path, { ...sending, query });
      events.push(...page.items);
    }
    if (events.length > last - first) return events;
    throw new Problem({ code: "unreachable", status: 0, detail: "The game has just gone back." });
  }

  /** Until the stream ends or falls silent. If it fails, catching up will tell why. */
  async #listen(signal: AbortSignal) {
    const [stream, { probe = SILENCE }] = [within(signal), this.options];
    const outcome = { wasHeard: false, retryAfter: 0 };
    const events: GameEvent[] = [];
    let [heardAt, version] = [Date.now(), 0];
    const parser = createParser({
      onEvent: ({ event: kind, data }) => {
        if (stream.signal.aborted) return;
        [heardAt, outcome.wasHeard] = [Date.now(), true];
        const content = JSON.parse(data);
        if (kind === "event") events.push(content);
        else if (kind === "presence") this.#note({ present: content.players });
        else if (kind === "reset" || (kind === "game" && content.version < version)) stream.abort();
        else if (kind === "game") {
          version = content.version;
          this.#accept(events.splice(0), content);
        }
      },
    });
    const { path, token } = this.table;
    const query = { after: (this.#game?.last_event ?? 1) - 1 };
    this.sender
      .stream(`${path}/stream`, { token, query, signal: stream.signal }, parser.feed)
      .catch((problem: Problem) => {
        outcome.retryAfter = problem.retryAfter;
      })
      .finally(() => stream.abort());
    for (let quiet = 0; !stream.signal.aborted && quiet < SILENCE; ) {
      if (quiet >= probe) await this.#catchUp({ signal, timeout: probe });
      await pause(Math.min(quiet < probe ? probe - quiet : probe, SILENCE - quiet), stream.signal);
      quiet = (Date.now() - heardAt) / 1000;
    }
    stream.abort();
    return outcome;
  }
}

const isEqual = (one: Game, other?: Game) => JSON.stringify(one) === JSON.stringify(other);
