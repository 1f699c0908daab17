// What the players at this screen can do now. Every button comes from their legal actions.

import { actionButton, deedCard, openDeed } from "./deed.js";
import { button, dollars, field, form, h, signed } from "./dom.js";
import { badge, nameOf } from "./pieces.js";
import { describeGoods, openTrade } from "./trade.js";

/** @param {Table} table */
export function controls(table) {
  const { game, rules, mine } = table;
  const space = game.turn?.space;
  return [
    space !== undefined && deedCard(table, rules.spaces[space]),
    game.auction && auction(game, game.auction),
    game.debt && debt(game, game.debt),
    ...mine.map((player) => answers(table, player)),
    ...game.trades.map((trade) => offer(table, trade)),
    extras(table),
    game.turn && !mine.length && h("p", {}, "You are watching."),
  ];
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
      bid ? `Auction: ${nameOf(game, bidder)} leads with ${dollars(bid)}` : "Auction: no bids yet",
    ),
    passed.length > 0 &&
      h("small", {}, `Passed: ${passed.map((id) => nameOf(game, id)).join(", ")}`),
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
    h("h3", {}, `${nameOf(game, debtor)} owes ${nameOf(game, creditor)} ${dollars(amount)}`),
    h("progress", { max: amount, value: amount - shortfall, "aria-label": "Raised so far" }),
    h("p", {}, `${dollars(shortfall)} still to raise`),
  );
}

/**
 * @param {Table} table
 * @param {Player} player
 */
function answers(table, player) {
  const urgent = player.legal_actions.filter(({ awaited, action }) => awaited || action.claim);
  if (!urgent.length) return null;
  const buttons = urgent.map((legal, index) =>
    legal.max_amount
      ? bidForm(table, player, legal)
      : actionButton(table, player, legal, index ? "" : "primary big"),
  );
  return h(
    "div",
    { class: "answers", role: "group", "aria-label": `${player.name}'s moves` },
    table.mine.length > 1 &&
      h("p", { class: "row" }, badge(table.rules, player), h("b", {}, player.name)),
    buttons,
  );
}

/**
 * @param {Table} table
 * @param {Player} player
 * @param {LegalAction} legal
 */
function bidForm(table, player, { action, max_amount: most = 0 }) {
  const least = action.amount ?? 0;
  const bid = (/** @type {number} */ amount) => table.act(player, { ...action, amount });
  const raises = [10, 50].filter((raise) => least - 1 + raise <= most);
  const limits = { min: least, max: most, value: least, "data-key": `bid ${player.id}` };
  return form(
    { class: "row end bid", "data-action": JSON.stringify(action) },
    (values) => bid(Number(values.get("amount"))),
    field("Your bid", h("input", { type: "number", name: "amount", required: true, ...limits })),
    h("button", {}, "Bid"),
    raises.map((raise) => button(signed(raise), () => bid(least - 1 + raise))),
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
  const buttons = mine.flatMap((player) => {
    const whose = mine.length > 1 ? ` as ${player.name}` : "";
    const site = player.legal_actions.find(({ action }) => action.type === "build")?.action.space;
    return [
      Boolean(player.trade_partners?.length) &&
        button(`Trade${whose}`, () => openTrade(table, player.id)),
      site !== undefined && button(`Build${whose}`, () => openDeed(table, rules.spaces[site])),
    ];
  });
  const sites = mine.map((player) => player.legal_actions.map(({ action }) => action.space));
  const hasMore = mine.some((player) =>
    player.legal_actions.some(({ awaited, action }) => !awaited && action.space),
  );
  return (
    (hasMore || buttons.some(Boolean)) &&
    h(
      "div",
      { class: "row wrap", "data-for": sites },
      buttons,
      hasMore && h("small", {}, "Open a deed to manage it."),
    )
  );
}
