import { Inbox } from "./inbox.js";
import { Sender, type Sending } from "./requests.js";
import type { Body, Method, Query, Reply, Route, Schemas } from "./routes.js";
import { type Seat, Table } from "./table.js";

export type { Following, Update } from "./feed.js";
export type { InboxUpdate } from "./inbox.js";
export { type Options, Problem } from "./requests.js";
export type { Inbox, Schemas, Seat, Sending, Table };
export type Game = Schemas["Game"];
export type GameAction = Schemas["GameAction"];
export type GameEvent = Schemas["GameEvent"];
export type Ruleset = Schemas["Ruleset"];

/**
 * A client of one server. Every request is sent again until it is answered, and acts once.
 * A refusal throws a `Problem`.
 */
export class PassGo extends Sender {
  /** As a new guest, unless the body has another way. Later requests are that user's. */
  async signIn(body: Schemas["SessionRequest"] = {}): Promise<Schemas["NewSession"]> {
    const session = await this.request("POST", "/v1/sessions", { body, token: "" });
    this.token = session.token;
    return session;
  }

  /** A new game. The table's seat is the one that has `me`, or else the first that is no bot's. */
  async create(body: Schemas["CreateGameRequest"]): Promise<Table & Schemas["CreatedGame"]> {
    const made = await this.request("POST", "/v1/games", { body });
    const players = body.players ?? [];
    const mine = players.findIndex(({ me }) => me);
    const seat = made.seats[mine] ?? made.seats.find(({ token }) => token);
    return Object.assign(this.table(made.game.id, seat ?? { token: made.host_token }), made);
  }

  /** A seat in somebody else's lobby. */
  async join(id: string, body: Schemas["JoinGameRequest"] = {}) {
    const { path } = this.table(id);
    return this.#seated(
      await this.send<Schemas["JoinedGame"]>("POST", `${path}/players`, { body }),
    );
  }

  /** A seat with strangers who ask for the same. */
  async match(body: Schemas["MatchRequest"]) {
    return this.#seated(await this.request("POST", "/v1/matches", { body }));
  }

  /** A game that you have a seat in already, or want to watch. It sends nothing yet. */
  table(id: string, seat: Seat = {}): Table {
    return new Table(this, id, seat);
  }

  inbox(): Inbox {
    return new Inbox(this);
  }

  /** Any route of the API, such as `request("GET", "/v1/leaderboards/harbour")`. */
  request<M extends Method, const Path extends string>(
    method: M,
    path: Path & ([Route<M, Path>] extends [never] ? "a route of the API" : unknown),
    sending?: Sending<Query<Route<M, Path>>, Body<Route<M, Path>>>,
  ): Promise<Reply<Route<M, Path>>> {
    return this.send(method, path, sending as Sending);
  }

  #seated(joined: Schemas["JoinedGame"]): Table & Schemas["JoinedGame"] {
    return Object.assign(this.table(joined.game.id), joined);
  }
}
