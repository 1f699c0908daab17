// An auction. Its field and buttons stay as they are while others bid.
import { badge, nameOf } from "../../game/pieces.js";
import { button } from "../../lib/button.js";
import { confirm } from "../../lib/dialogs.js";
import { form, isValid, numberInput } from "../../lib/fields.js";
import { Component, h, icon } from "../../lib/view.js";
import { money, t, together } from "../../lib/words.js";
import { seatChoice } from "../dialogs/seat-choice.js";
import { deedChip } from "../dialogs/space.js";
import { findMove, moveButton, whyGreyed } from "../moves.js";

/** A typed bid of this many times the price may be a slip. */
const SUSPICIOUS = 3;

/** @param {Ruleset} rules Gives a small raise and a large one, in round numbers for this board. */
function raisesOn({ spaces }) {
  const prices = spaces.flatMap(({ price }) => price ?? []).sort((a, b) => a - b);
  const unit = 10 ** Math.max(Math.round(Math.log10(prices[prices.length >> 1]) - 1.2), 0);
  return [unit, 5 * unit];
}

/** @extends {Component<{table: Table}>} */
export class Auction extends Component {
  /** @type {Record<string, string>} By player, so that nobody bids what another has typed. */
  typed = {};

  render() {
    const { table } = this.props;
    const { game, rules, mine } = table;
    if (!game.auction) return null;
    const { space, high_bid: high = 0, high_bidder: leader, passed } = game.auction;
    const isTyping = (/** @type {Player} */ { id }) => this.typed[id] && !passed.includes(id);
    const seat = mine.find(isTyping) ?? table.seat;
    const lead = { player: nameOf(game, leader), amount: money(high) };
    const gone = game.players.filter(({ id }) => passed.includes(id));
    const out = t("Passed: {players}", { players: together(gone.map(({ name }) => name)) });
    const choose = (/** @type {string} */ id) => {
      this.typed = {};
      table.pick(id);
    };
    return [
      h(
        "div",
        { class: "row" },
        deedChip(table, rules.spaces[space]),
        seat && moveButton(table, seat, { type: "pass", space }, { text: () => t("Pass") }),
      ),
      h(
        "div",
        { class: "row lead" },
        seat && seatChoice(table, seat.id, choose),
        h(
          "b",
          { class: "grow" },
          high ? t("{player} leads with {amount}", lead) : t("Auction: no bids yet"),
        ),
        gone.length > 0 &&
          h(
            "span",
            { role: "img", "aria-label": out, title: out },
            icon("✋"),
            gone.map((player) => badge(rules, player)),
          ),
      ),
      seat && this.#bidding(table, seat, rules.spaces[space], high),
    ];
  }

  /** @type {(table: Table, seat: Player, space: Space, high: number) => Child} */
  #bidding(table, seat, { space, price = 1 }, high) {
    const move = findMove(table, seat, { type: "bid", space });
    const { action } = move;
    const why = whyGreyed(move);
    /** @param {number} amount */
    const bid = async (amount) => {
      if (action && (await table.act(seat, { ...action, amount }))) this.typed[seat.id] = "";
      this.forceUpdate();
    };
    const bidTyped = async () => {
      const amount = Number(this.typed[seat.id]);
      if (!isValid("bid")) return;
      const question = t("{amount} is far above the price.", { amount: money(amount) });
      const isOdd = amount > SUSPICIOUS * Math.max(price, high) && amount <= seat.cash;
      if (!isOdd || (await confirm(question, t("Bid")))) await bid(amount);
    };
    const raises = raisesOn(table.rules).map((raise) => {
      const amount = high + raise;
      return button(t("Bid {amount}", { amount: money(amount) }), () => bid(amount), {
        meaning: `${seat.id} ${amount}`,
        why: why || (amount > seat.cash && t("You have {cash}.", { cash: money(seat.cash) })),
      });
    });
    const hint = action ? t("From {amount}", { amount: money(action.amount ?? 0) }) : "";
    const bidder = table.mine.length > 1 && badge(table.rules, seat);
    return [
      h("div", { class: "pair" }, raises),
      form(
        { id: "bid", class: "pair", onEnter: bidTyped },
        numberInput(this.typed, seat.id, {
          required: true,
          min: 1,
          max: 1e9,
          placeholder: hint,
          "aria-label": t("Your bid"),
        }),
        button([bidder, t("Bid")], bidTyped, { meaning: seat.id, why, class: "primary" }),
      ),
    ];
  }
}
