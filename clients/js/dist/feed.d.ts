import type { Schemas } from "./routes.js";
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
export {};
