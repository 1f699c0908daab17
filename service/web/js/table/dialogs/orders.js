// Standing orders, as a few switches.
import { openDialog } from "../../lib/dialogs.js";
import { tick } from "../../lib/fields.js";
import { h, redraw } from "../../lib/view.js";
import { money, t } from "../../lib/words.js";

const TURNS = 10;

/**
 * Each order that this game has a use for: its field, its value when on, and its label.
 * @type {(table: Table, player: Player, orders: Schemas["Orders"]) => [string, unknown, string][]}
 */
function switches({ game }, player, orders) {
  const rolling = t("Roll for me, for {count} more turns", { count: orders.roll_turns || TURNS });
  if (!player.trade_partners) return [["roll_turns", TURNS, rolling]];
  const usual = Math.max(Math.round((game.options.starting_cash ?? 0) / 5), 1);
  const keeping = (/** @type {number | undefined} */ reserve) => ({
    amount: money(reserve ?? usual),
  });
  /** @type {[string, unknown, string][]} */
  const all = [
    ["end_turn", true, t("End my turn for me")],
    ["roll_turns", TURNS, rolling],
    ["buy_reserve", usual, t("Buy deeds for me, but keep {amount}", keeping(orders.buy_reserve))],
    ["bid_percent", 100, t("Bid for me, up to the deed's price")],
    ["build_reserve", usual, t("Build for me, but keep {amount}", keeping(orders.build_reserve))],
    ["raise_money", true, t("Raise cash for my debts")],
  ];
  if (game.options.rent === "claimed") all.push(["claim_rent", true, t("Ask for my rent")]);
  return all;
}

/** @type {(table: Table, player: Player) => Promise<void>} */
export async function openOrders(table, player) {
  const { session } = table;
  const [path, token] = [`/players/${player.id}/orders`, session.keys.seats[player.id]];
  /** @type {Record<string, any> | undefined} */
  let orders = await session.send("GET", path, token);
  if (!orders) return;
  let saving = Promise.resolve();

  /** @type {(name: string, value: unknown) => void} The others are read anew, as one counts down. */
  function set(name, value) {
    orders = { ...orders, [name]: value };
    redraw();
    saving = saving.then(async () => {
      const standing = await session.send("GET", path, token);
      const saved =
        standing && (await session.send("PUT", path, token, { ...standing, [name]: value }));
      orders = { ...orders, [name]: saved ? saved[name] : !value };
      redraw();
    });
  }

  openDialog(t("Standing orders"), () => [
    h(
      "p",
      {},
      t("The game can make these moves for {player}. Nobody else sees which.", {
        player: player.name,
      }),
    ),
    switches(table, player, orders ?? {}).map(([name, on, label]) =>
      tick(label, orders, name, {
        role: "switch",
        checked: Boolean(orders?.[name]),
        onInput: () => set(name, orders?.[name] ? null : on),
      }),
    ),
  ]);
}
