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
export declare class PassGo extends Sender {
    #private;
    /** As a new guest, unless the body has another way. Later requests are that user's. */
    signIn(body?: Schemas["SessionRequest"]): Promise<Schemas["NewSession"]>;
    /** A new game. The table's seat is the one that has `me`, or else the first that is no bot's. */
    create(body: Schemas["CreateGameRequest"]): Promise<Table & Schemas["CreatedGame"]>;
    /** A seat in somebody else's lobby. */
    join(id: string, body?: Schemas["JoinGameRequest"]): Promise<Table & {
        player: string;
        game: import("../api.js").components["schemas"]["Game"];
        token?: string;
    }>;
    /** A seat with strangers who ask for the same. */
    match(body: Schemas["MatchRequest"]): Promise<Table & {
        player: string;
        game: import("../api.js").components["schemas"]["Game"];
        token?: string;
    }>;
    /** A game that you have a seat in already, or want to watch. It sends nothing yet. */
    table(id: string, seat?: Seat): Table;
    inbox(): Inbox;
    /** Any route of the API, such as `request("GET", "/v1/leaderboards/harbour")`. */
    request<M extends Method, const Path extends string>(method: M, path: Path & ([Route<M, Path>] extends [never] ? "a route of the API" : unknown), sending?: Sending<Query<Route<M, Path>>, Body<Route<M, Path>>>): Promise<Reply<Route<M, Path>>>;
}
