// For tsc alone. `scripts/lint` generates build/api.d.ts from the spec.
type Schemas = import("../../build/api.d.ts").components["schemas"];
type Game = Schemas["Game"];
type GameAction = Schemas["GameAction"];
type GameEvent = Schemas["GameEvent"];
type GameSummary = Schemas["GameSummary"];
type Player = Schemas["GamePlayer"];
type Ruleset = Schemas["Ruleset"];
type Space = Schemas["Space"];
type Trade = Schemas["Trade"];
type TradeGoods = Schemas["TradeGoods"];

type Session = import("./js/game/session.js").Session;
type Table = import("./js/table/table.js").Table;

/** Anything that can be drawn. */
type Child = import("preact").ComponentChildren;
type Attributes = Record<string, unknown>;

/** The front page, or a game. */
interface Page {
  view(): Child;
  title?(): string;
  /** What every dialog shows beside its title, as it hides the page. */
  reminder?(): Child;
  close?(): void;
}
