import { Feed, type Following, type Update } from "./feed.js";
import type { Sender } from "./requests.js";
import type { Schemas } from "./routes.js";

type Game = Schemas["Game"];

export interface Seat {
  /** A seat's or the host's. Without it, the client's own token or key is used. */
  token?: string;
  /** The seat to play, such as `p1`. */
  player?: string;
}

/** One game, and your seat in it. Keep `id`, `token` and `player`, and you can come back. */
export class Table implements Seat {
  readonly id: string;
  /** The game's path, such as `/v1/games/5f0c...`. */
  readonly path: `/v1/games/${string}`;
  token?: string;
  player?: string;
  /** The latest that a reply or an update has shown. */
  game?: Game;
  /** Of a table that you created. */
  host_token?: string;
  #sender: Sender;
  #feeds = new Set<Feed>();

  /** @internal */
  constructor(sender: Sender, id: string, { token, player }: Seat) {
    this.#sender = sender;
    this.id = id;
    this.path = `/v1/games/${encodeURIComponent(id)}`;
    this.token = token;
    this.player = player;
  }

  /**
   * Gives the Game as it is, and then every change, until the game is over. It goes on through
   * lost connections, and throws a `Problem` if the game is gone or is no longer yours to read.
   */
  async *follow(options: Following = {}): AsyncGenerator<Update, void> {
    const feed = new Feed(this.#sender, this, options);
    this.#feeds.add(feed);
    try {
      for await (const update of feed.updates()) {
        this.game = update.game;
        yield update;
      }
    } finally {
      this.#feeds.delete(feed);
    }
  }

  /** Has `follow` read the game again, as it should after a change of `token` or `language`. */
  reconnect() {
    for (const feed of this.#feeds) feed.reconnect();
  }

  /** Makes a move: one of the `legal_actions`, or an offer, a higher bid or `resign`. */
  act(action: Schemas["GameAction"], seat: Seat = this): Promise<Schemas["ActionResult"]> {
    return this.#move("/actions", action, seat);
  }

  /** Makes several moves, all or none. They may be text, such as `build orange 3; end_turn`. */
  batch(batch: Schemas["BatchRequest"], seat: Seat = this): Promise<Schemas["BatchResult"]> {
    return this.#move("/batches", batch, seat);
  }

  /** Closes the lobby. */
  async start(): Promise<Game> {
    const game = await this.#post<Game>("/start", {}, { token: this.host_token ?? this.token });
    this.#hear([], game, false);
    return game;
  }

  /** Chats, in a game with `options.chat`. */
  say(message: Schemas["MessageRequest"], seat: Seat = this): Promise<Schemas["GameEvent"]> {
    return this.#post("/messages", message, seat);
  }

  /** Once the game is over: the table at which the same seats play again. */
  async rematch(body: Schemas["RematchRequest"] = {}): Promise<Table & { game: Game }> {
    const game = await this.#post<Game>("/rematch", body, this);
    const table = new Table(this.#sender, game.id, this);
    return Object.assign(table, { game, host_token: this.host_token });
  }

  #post<Reply>(end: string, body: object, { token, player }: Seat) {
    return this.#sender.send<Reply>("POST", this.path + end, { token, query: { player }, body });
  }

  async #move<Reply extends Omit<Schemas["ActionResult"], "number">>(
    end: string,
    body: object,
    seat: Seat,
  ) {
    const known = this.game?.last_event ?? 0;
    const reply = await this.#post<Reply>(end, body, seat);
    // A new move's events come after all that were known, unless the store has lost some.
    this.#hear(reply.events, reply.game, reply.events[0]?.seq <= known);
    return reply;
  }

  #hear(events: Schemas["GameEvent"][], game: Game, isRolledBack: boolean) {
    if (isRolledBack || game.version >= (this.game?.version ?? 0)) this.game = game;
    for (const feed of this.#feeds) feed.hear(events, game, isRolledBack);
  }
}
