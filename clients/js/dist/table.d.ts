import { type Following, type Update } from "./feed.js";
import type { Schemas } from "./routes.js";
type Game = Schemas["Game"];
export interface Seat {
    /** A seat's or the host's. Without it, the client's own token or key is used. */
    token?: string;
    /** The seat to play, such as `p1`. */
    player?: string;
}
/** One game, and your seat in it. Keep `id`, `token` and `player`, and you can come back. */
export declare class Table implements Seat {
    #private;
    readonly id: string;
    /** The game's path, such as `/v1/games/5f0c...`. */
    readonly path: `/v1/games/${string}`;
    token?: string;
    player?: string;
    /** The latest that a reply or an update has shown. */
    game?: Game;
    /** Of a table that you created. */
    host_token?: string;
    /**
     * Gives the Game as it is, and then every change, until the game is over. It goes on through
     * lost connections, and throws a `Problem` if the game is gone or is no longer yours to read.
     */
    follow(options?: Following): AsyncGenerator<Update, void>;
    /** Has `follow` read the game again, as it should after a change of `token` or `language`. */
    reconnect(): void;
    /** Makes a move: one of the `legal_actions`, or an offer, a higher bid or `resign`. */
    act(action: Schemas["GameAction"], seat?: Seat): Promise<Schemas["ActionResult"]>;
    /** Makes several moves, all or none. They may be text, such as `build orange 3; end_turn`. */
    batch(batch: Schemas["BatchRequest"], seat?: Seat): Promise<Schemas["BatchResult"]>;
    /** Closes the lobby. */
    start(): Promise<Game>;
    /** Chats, in a game with `options.chat`. */
    say(message: Schemas["MessageRequest"], seat?: Seat): Promise<Schemas["GameEvent"]>;
    /** Once the game is over: the table at which the same seats play again. */
    rematch(body?: Schemas["RematchRequest"]): Promise<Table & {
        game: Game;
    }>;
}
export {};
