// For tsc alone. `scripts/lint` generates build/api.d.ts from the spec.
type Schemas = import("../../build/api.d.ts").components["schemas"];
type Game = Schemas["Game"];
type GameAction = Schemas["GameAction"];
type GameEvent = Schemas["GameEvent"];
type GameSummary = Schemas["GameSummary"];
type LegalAction = Schemas["LegalAction"];
type Player = Schemas["GamePlayer"];
type Ruleset = Schemas["Ruleset"];
type Space = Schemas["Space"];
type TradeGoods = Schemas["TradeGoods"];
type Table = import("./js/table/table.js").Table;
type Child = Node | string | false | null | undefined;
