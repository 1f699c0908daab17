// One offer, in full. The dialog stays with that offer, whatever others come and go.
import { holdingOf, jailCardName, nameOf, playerOf } from "../../game/pieces.js";
import { button } from "../../lib/button.js";
import { openDialog } from "../../lib/dialogs.js";
import { h, icon } from "../../lib/view.js";
import { money, t } from "../../lib/words.js";
import { findMove, moveButton } from "../moves.js";
import { followHint } from "./hint.js";
import { deedChip } from "./space.js";

/** @param {Table} table Gives those that wait for somebody at this screen. */
export const offersTo = ({ game, mine }) =>
  game.trades.filter(({ to }) => mine.some(({ id, bot }) => id === to && !bot));

/** @param {Table} table Gives those that somebody at this screen has made, and no one here can answer. */
export const offersFrom = (table) =>
  table.game.trades.filter(
    (trade) => table.session.keys.seats[trade.player] && !offersTo(table).includes(trade),
  );

/** @type {(table: Table, trade: Trade) => string} */
export const offerTitle = ({ game }, { player, to }) =>
  t("{player}'s offer to {partner}", { player: nameOf(game, player), partner: nameOf(game, to) });

/** @typedef {(table: Table, playerId: string, countered: Trade) => void} OpenCounterOffer */

/** @type {(table: Table, trade: Trade, openCounterOffer: OpenCounterOffer) => void} */
export function openOffer(table, trade, openCounterOffer) {
  /** @type {ReturnType<typeof followHint> | undefined} */
  let latestHint;
  const askForHint = () => {
    latestHint = followHint(table, trade.to, trade.id);
  };
  const body = (/** @type {() => void} */ close) => {
    const isOpen = table.game.trades.some(({ id }) => id === trade.id);
    const { seats } = table.session.keys;
    const me = playerOf(table.game, seats[trade.to] ? trade.to : trade.player);
    const hint = isOpen && latestHint?.();
    const reply = !isOpen && offersTo(table).find(({ player }) => player === trade.to);
    if (reply) {
      const see = () => {
        close();
        openOffer(table, reply, openCounterOffer);
      };
      return [
        h(
          "p",
          { role: "status" },
          t("{player} has made you an offer in its place.", {
            player: nameOf(table.game, trade.to),
          }),
        ),
        button(t("See it"), see, { class: "primary" }),
      ];
    }
    const counter = () => {
      close();
      openCounterOffer(table, trade.to, trade);
    };
    return [
      h(
        "div",
        { class: "choices" },
        side(table, trade.player, trade.give),
        side(table, trade.to, trade.receive),
      ),
      trade.settles_debt && h("p", {}, t("This settles the debt between you.")),
      h(
        "div",
        { role: "status" },
        hint &&
          h(
            "p",
            { class: "inset" },
            icon("💡"),
            " ",
            h("b", {}, hint.label),
            " ",
            hint.reason ?? "…",
          ),
      ),
      me && answers(table, trade, me, close, { counter, hint: askForHint }),
    ];
  };
  openDialog(offerTitle(table, trade), body, "wide");
}

/** @type {(table: Table, giver: string, goods: TradeGoods) => Child} */
function side(table, giver, { cash, spaces = [], jail_cards: cards = [] }) {
  const { game, rules } = table;
  const deeds = spaces.map((number) => {
    const space = rules.spaces[number];
    const { unmortgage_cost: lifting = 0, mortgage_value: loan = 0 } = space;
    const costs = { lifting: money(lifting), interest: money(lifting - loan) };
    const warning = t(
      "It is mortgaged. Its new owner pays {lifting} to lift that, or {interest} to keep it.",
      costs,
    );
    return [
      deedChip(table, space),
      holdingOf(game, space)?.mortgaged && h("small", { class: "warning" }, warning),
    ];
  });
  const title = t("{player} gives", { player: nameOf(game, giver) });
  return h(
    "section",
    { class: "inset stack tight", "aria-label": title },
    h("h3", {}, title),
    deeds,
    cards.map((deck) => h("p", {}, jailCardName(rules, deck))),
    Boolean(cash) && h("p", { class: "sum" }, money(cash ?? 0)),
    !(cash || spaces.length || cards.length) && h("p", {}, t("Nothing")),
  );
}

/**
 * @type {(table: Table, trade: Trade, me: Player, done: () => void,
 *   others: {counter: () => void, hint: () => void}) => Child}
 */
function answers(table, trade, me, done, { counter, hint }) {
  const isOpen = table.game.trades.some(({ id }) => id === trade.id);
  /** @type {GameAction[]} */
  const [accept, reject] = [
    { type: "accept_trade", trade: trade.id },
    { type: "reject_trade", trade: trade.id },
  ];
  const why = !isOpen && t("This offer is no longer open.");
  if (me.id !== trade.to) {
    const withdraw = moveButton(table, me, reject, { text: () => t("Withdraw it"), done });
    return [withdraw, h("small", { class: "reason", role: "status" }, why)];
  }
  return h(
    "div",
    { class: "launch stack tight" },
    h(
      "div",
      { class: "pair" },
      button(t("Counter-offer"), counter, { why }),
      button(t("Hint"), hint, { why }),
    ),
    h(
      "div",
      { class: "pair" },
      moveButton(table, me, accept, { text: () => t("Accept"), class: "primary", done }),
      moveButton(table, me, reject, { text: () => t("Turn down"), done }),
    ),
    h("small", { class: "reason", role: "status" }, why || findMove(table, me, accept).why),
  );
}
