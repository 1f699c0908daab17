// An auction. Its field and buttons stay as they are while others bid.
import { badge, nameOf, seatChoice } from "../../game/pieces.js";
import { button, SETTLING } from "../../lib/button.js";
import { confirm } from "../../lib/dialogs.js";
import { form, isValid, numberInput } from "../../lib/fields.js";
import { notify } from "../../lib/notices.js";
import { Component, h, icon } from "../../lib/view.js";
import { money, readSum, t, together } from "../../lib/words.js";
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
  /** @type {{since: number, amounts: number[]}[]} What the quick bids have said, and since when. */
  #shown = [];

  /** @param {number[]} amounts */
  #show(amounts) {
    const since = this.#shown.length ? performance.now() : 0;
    if (String(amounts) !== String(this.#shown.at(-1)?.amounts))
      this.#shown.push({ since, amounts });
  }

  /**
   * A press bids what the player has had time to read. If that is too low by now, the server says so.
   * @type {(index: number, pressedAt: number) => number}
   */
  #amountRead(index, pressedAt) {
    const read =
      this.#shown.findLast(({ since }) => since <= pressedAt - SETTLING) ?? this.#shown[0];
    return read.amounts[index];
  }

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
        seat && seatChoice(rules, mine, seat.id, choose),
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
      const amount = readSum(this.typed[seat.id] ?? "");
      if (why) return notify(why);
      if (table.isSending || !isValid("bid")) return;
      const question = t("{amount} is far above the price.", { amount: money(amount) });
      const isOdd = amount > SUSPICIOUS * Math.max(price, high) && amount <= seat.cash;
      if (!isOdd || (await confirm(question, t("Bid")))) await bid(amount);
    };
    const [small, large] = raisesOn(table.rules);
    const least = Math.max(action?.amount ?? 0, high + small);
    const amounts = [least, least + large - small];
    this.#show(amounts);
    const raises = amounts.map((amount, index) =>
      button(
        t("Bid {amount}", { amount: money(amount) }),
        (at) => bid(this.#amountRead(index, at)),
        {
          meaning: seat.id,
          isAlwaysReady: true,
          isResting: table.isSending,
          why: why || (amount > seat.cash && t("You have {cash}.", { cash: money(seat.cash) })),
        },
      ),
    );
    const hint = action ? t("From {amount}", { amount: money(action.amount ?? 0) }) : "";
    const bidder = table.mine.length > 1 && badge(table.rules, seat);
    return [
      h("div", { class: "pair" }, raises),
      form(
        { id: "bid", class: "pair", onEnter: bidTyped },
        numberInput(this.typed, seat.id, {
          required: true,
          min: 1,
          isMoney: true,
          placeholder: hint,
          "aria-label": t("Your bid"),
        }),
        button([bidder, t("Bid")], bidTyped, {
          meaning: seat.id,
          isAlwaysReady: true,
          why,
          class: "primary",
        }),
      ),
    ];
  }
}
