// What the players at this screen can do now. Every button comes from their legal actions.

import { button, field, form, h, money, signed } from "../dom.js";
import { badge, nameOf } from "../pieces.js";
import { actionButton, deedCard, openDeed } from "./deed.js";
import { describeGoods, openTrade } from "./trade.js";

/** @param {Table} table */
export function controls(table) {
  const { game, rules, mine } = table;
  const space = game.turn?.space;
  // Each part has a place of its own, so that one coming or going does not disturb the others.
  const parts = [
    space !== undefined && deedCard(table, rules.spaces[space]),
    game.auction && auction(game, game.auction),
    game.debt && debt(game, game.debt),
    ...mine.map((player) => answers(table, player)),
    game.trades.map((trade) => offer(table, trade)),
    extras(table),
    game.turn && !mine.length && h("p", {}, "You are watching."),
  ];
  return parts.map((part) => h("div", { class: "stack" }, part));
}

/**
 * @param {Game} game
 * @param {Schemas["GameAuction"]} auction
 */
function auction(game, { high_bid: bid, high_bidder: bidder, passed }) {
  return h(
    "section",
    { class: "inset", "aria-label": "Auction" },
    h(
      "h3",
      {},
      bid ? `Auction: ${nameOf(game, bidder)} leads with ${money(bid)}` : "Auction: no bids yet",
    ),
    h("small", {}, `Passed: ${passed.map((id) => nameOf(game, id)).join(", ") || "nobody"}`),
  );
}

/**
 * @param {Game} game
 * @param {Schemas["Debt"]} debt
 */
function debt(game, { debtor, creditor, amount, shortfall }) {
  return h(
    "section",
    { class: "inset warning", "aria-label": "Debt" },
    h("h3", {}, `${nameOf(game, debtor)} owes ${nameOf(game, creditor)} ${money(amount)}`),
    h("progress", { max: amount, value: amount - shortfall, "aria-label": "Raised so far" }),
    h("p", {}, `${money(shortfall)} still to raise`),
  );
}

/**
 * @param {Table} table
 * @param {Player} player
 */
function answers(table, player) {
  // Rent comes before the roll that would lose it.
  const claims = player.legal_actions.filter(({ action }) => action.claim);
  const urgent = [...claims, ...player.legal_actions.filter(({ awaited }) => awaited)];
  if (!urgent.length) return null;
  const isList = Boolean(table.game.debt);
  const isShared = table.mine.length > 1;
  const buttons = urgent.map((legal, index) => {
    if (legal.max_amount) return bidForm(table, player, legal);
    const leads = index === 0 && !isList && !table.game.auction;
    return actionButton(table, player, legal, leads ? "primary big" : "");
  });
  const kind = isList ? "answers list" : table.game.auction ? "answers bids" : "answers";
  return h(
    "div",
    { class: kind, role: "group", "aria-label": `${player.name}'s moves` },
    isShared && h("p", { class: "row" }, badge(table.rules, player), h("b", {}, player.name)),
    buttons,
  );
}

/**
 * The form stays as it is while others bid, and looks up the least bid only when it is used.
 * @param {Table} table
 * @param {Player} player
 * @param {LegalAction} legal
 */
function bidForm(table, player, { action, max_amount: most }) {
  const high = () => table.latest.auction?.high_bid ?? 0;
  const bid = (/** @type {number} */ amount) => table.act(player, { ...action, amount });
  const input = h("input", { type: "number", name: "amount", required: true, max: most });
  return form(
    { class: "row end bid", "data-decision": action.decision },
    async (values) => (await bid(Number(values.get("amount")))) && input.form?.reset(),
    field(`Your bid, from ${money(action.amount ?? 0)}`, input),
    h("button", {}, "Bid"),
    [10, 50].map((raise) => button(signed(raise), () => bid(high() + raise))),
  );
}

/**
 * @param {Table} table
 * @param {Schemas["Trade"]} trade
 */
function offer(table, trade) {
  const { game, rules } = table;
  const [give, receive] = [trade.give, trade.receive].map((goods) => describeGoods(rules, goods));
  const purpose = trade.settles_debt ? ", to settle the debt" : "";
  const buttons = table.mine.flatMap((player) =>
    player.legal_actions
      .filter(({ action }) => action.trade === trade.id)
      .map((legal) => actionButton(table, player, legal)),
  );
  return h(
    "div",
    { class: "inset stack", role: "group", "aria-label": "Offer" },
    h(
      "p",
      {},
      `${nameOf(game, trade.player)} offers ${nameOf(game, trade.to)} `,
      h("b", {}, give),
      " for ",
      h("b", {}, receive),
      `${purpose}.`,
    ),
    buttons,
  );
}

/**
 * The way to a trade, and to the deeds on which something can be built.
 * @param {Table} table
 */
function extras(table) {
  const { mine, rules } = table;
  const others = mine.flatMap((player) => player.legal_actions.filter(({ awaited }) => !awaited));
  const site = others.find(({ action }) => action.type === "build")?.action.space;
  const parts = [
    mine.some((player) => player.trade_partners?.length) && button("Trade", () => openTrade(table)),
    site !== undefined && button("Build", () => openDeed(table, rules.spaces[site])),
    others.some(({ action }) => action.space) && h("small", {}, "Open a deed to manage it."),
  ];
  return parts.some(Boolean) && h("div", { class: "row wrap", "data-site": site }, parts);
}
