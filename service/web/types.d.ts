// For tsc alone.
type Schemas = import("./passgo.js").Schemas;
type Game = Schemas["Game"];
type GameAction = Schemas["AnyAction"];
type GameEvent = Schemas["AnyEvent"];
type GameSummary = Schemas["GameSummary"];
type Player = Schemas["GamePlayer"];
type Ruleset = Schemas["Ruleset"];
type Space = Schemas["Space"];
type Trade = Schemas["Trade"];
type TradeGoods = Schemas["TradeGoods"];
type User = Schemas["User"];

type Session = import("./js/game/session.js").Session;
type Table = import("./js/play/table.js").Table;

/** Anything that can be drawn. */
type Child = import("preact").ComponentChildren;
type Attributes = Record<string, unknown>;

/** What one address shows. All that it holds goes when it is left. */
interface Page {
  view(): Child;
  title?(): string;
  gameId?: string;
  /** The board that it is about, for its money and its looks. */
  rules?(): Ruleset | undefined;
  /** Whether somebody at this screen has a move to make. */
  isNeeded?(): boolean;
  /** What every dialog shows beside its title, as it hides the page. */
  reminder?(): Child;
  /** Reads what the server has worded again, in another language. */
  reword?(): Promise<unknown>;
  close?(): void;
}
