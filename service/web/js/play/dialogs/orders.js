// Standing orders, as a few switches.
import { openDialog } from "../../lib/dialogs.js";
import { tick } from "../../lib/fields.js";
import { h } from "../../lib/view.js";
import { money, t } from "../../lib/words.js";

const TURNS = 10;

/**
 * Each order that this game has a use for: its label, and its fields when it is on.
 * @type {(table: Table, player: Player, orders: Schemas["Orders"]) => [string, Record<string, unknown>][]}
 */
function switches({ game }, player, orders) {
  const rolling = t("Roll for me (turns to go: {count})", { count: orders.roll_turns || TURNS });
  if (!player.trade_partners) return [[rolling, { roll_turns: TURNS }]];
  const usual = Math.max(Math.round((game.options.starting_cash ?? 0) / 5), 1);
  const keeping = (/** @type {number | undefined} */ reserve) => ({
    amount: money(reserve ?? usual),
  });
  const bidding = keeping(orders.bid_percent ? (orders.bid_reserve ?? 0) : undefined);
  /** @type {[string, Record<string, unknown>][]} */
  const all = [
    [t("End my turn for me"), { end_turn: true }],
    [rolling, { roll_turns: TURNS }],
    [t("Buy deeds for me, but keep {amount}", keeping(orders.buy_reserve)), { buy_reserve: usual }],
    [
      t("Bid for me, up to the deed's price, but keep {amount}", bidding),
      { bid_percent: 100, bid_reserve: usual },
    ],
    [t("Build for me, but keep {amount}", keeping(orders.build_reserve)), { build_reserve: usual }],
    [t("Raise cash for my debts"), { raise_money: true }],
  ];
  if (game.options.rent === "claimed") all.push([t("Ask for my rent"), { claim_rent: true }]);
  return all;
}

/** @type {(table: Table, player: Player) => void} */
export function openOrders(table, player) {
  const about = t("The game can make these moves for {player}. Nobody else sees which.", {
    player: player.name,
  });
  table.orders.read();
  openDialog(t("Standing orders"), () => {
    const orders = table.orders.of[player.id] ?? {};
    const rows = switches(table, player, orders).map(([label, on]) => {
      const names = Object.keys(on);
      const checked = Boolean(orders[names[0]]);
      const off = Object.fromEntries(names.map((name) => [name, null]));
      const onInput = () => table.orders.set(player.id, checked ? off : on);
      return tick(label, { checked }, "checked", { role: "switch", onInput });
    });
    return [h("p", {}, about), rows];
  });
}
