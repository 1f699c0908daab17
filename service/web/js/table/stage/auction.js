// An auction. Its field and buttons stay as they are while others bid.
import { nameOf } from "../../game/pieces.js";
import { button } from "../../lib/button.js";
import { confirm } from "../../lib/dialogs.js";
import { form, isValid, numberInput } from "../../lib/fields.js";
import { Component, h } from "../../lib/view.js";
import { money, t, together } from "../../lib/words.js";
import { seatChoice } from "../dialogs/seat-choice.js";
import { deedChip } from "../dialogs/space.js";
import { findMove, moveButton } from "../moves.js";

/** A typed bid of this many times the price may be a slip. */
const SUSPICIOUS = 3;

/** @param {number} price Gives a small raise and a large one, in round numbers. */
function raisesFor(price) {
  const unit = 10 ** Math.max(Math.round(Math.log10(price)) - 1, 0);
  return [unit, 5 * unit];
}

/** @extends {Component<{table: Table}>} */
export class Auction extends Component {
  typed = "";

  render() {
    const { table } = this.props;
    const { game, rules, seat } = table;
    if (!game.auction) return null;
    const { space, high_bid: high = 0, high_bidder: leader, passed } = game.auction;
    const lead = { player: nameOf(game, leader), amount: money(high) };
    const out = t("Passed: {players}", { players: together(passed.map((id) => nameOf(game, id))) });
    const pass = { text: () => t("Pass") };
    return [
      h(
        "div",
        { class: "row" },
        deedChip(table, rules.spaces[space]),
        seat && moveButton(table, seat, { type: "pass", space }, pass),
      ),
      h(
        "p",
        { class: "lead" },
        h("b", {}, high ? t("{player} leads with {amount}", lead) : t("Auction: no bids yet")),
        passed.length > 0 && ` · ${out}`,
      ),
      seat && this.#bidding(table, seat, rules.spaces[space], high),
    ];
  }

  /** @type {(table: Table, seat: Player, space: Space, high: number) => Child} */
  #bidding(table, seat, { space, price = 1 }, high) {
    const { action, why: refusal } = findMove(table, seat, { type: "bid", space });
    const why = !action && (refusal ?? t("You cannot do that now."));
    const bid = async (/** @type {number} */ amount) =>
      action && table.act(seat, { ...action, amount });
    const bidTyped = async () => {
      const amount = Number(this.typed);
      if (!isValid("bid")) return;
      const question = t("{amount} is far above the price.", { amount: money(amount) });
      const isOdd = amount > SUSPICIOUS * Math.max(price, high) && amount <= seat.cash;
      if (isOdd && !(await confirm(question, t("Bid")))) return;
      if (await bid(amount)) this.typed = "";
    };
    const raises = raisesFor(price).map((raise) => {
      const amount = high + raise;
      return button(money(amount), () => bid(amount), {
        "aria-label": t("Bid {amount}", { amount: money(amount) }),
        meaning: `${seat.id} ${amount}`,
        why: why || (amount > seat.cash && t("You have {cash}.", { cash: money(seat.cash) })),
      });
    });
    const hint = action ? t("From {amount}", { amount: money(action.amount ?? 0) }) : "";
    return [
      h(
        "div",
        { class: "pair" },
        seatChoice(table, seat.id, (id) => table.pick(id)),
        raises,
      ),
      form(
        { id: "bid", class: "pair", onEnter: bidTyped },
        numberInput(this, "typed", {
          required: true,
          min: 1,
          max: 1e9,
          placeholder: hint,
          "aria-label": t("Your bid"),
        }),
        button(t("Bid"), bidTyped, { meaning: seat.id, why, class: "primary" }),
      ),
    ];
  }
}
