// The middle of the board, where the game is played. From the top: offers and rent to ask for,
// what has just happened, the decision at hand, and the two buttons of every turn.
import { button } from "../../lib/button.js";
import { Component, h, icon } from "../../lib/view.js";
import { t } from "../../lib/words.js";
import { offersTo, offerTitle, openOffer } from "../dialogs/offer.js";
import { openTrade } from "../dialogs/trade.js";
import { moveButton } from "../moves.js";
import { decisionOf } from "./decisions.js";
import { ending } from "./ending.js";
import { news } from "./news.js";

/** @extends {Component<{table: Table}>} */
export class Stage extends Component {
  #asked = "";

  componentDidMount() {
    this.componentDidUpdate();
  }

  /** The focus goes to what holds the buttons, never to one: so a stray Enter does nothing. */
  componentDidUpdate() {
    const stage = /** @type {HTMLElement} */ (this.base);
    const question = /** @type {HTMLElement | null} */ (stage.querySelector("[data-asks]"));
    const asked = question?.dataset.asks ?? "";
    const isLost = document.activeElement === document.body;
    const isNew = asked && asked !== this.#asked && stage.contains(document.activeElement);
    this.#asked = asked;
    if (!(isLost || isNew) || !getSelection()?.isCollapsed) return;
    const place = question ?? stage.querySelector(".dock") ?? stage;
    /** @type {HTMLElement} */ (place).focus({ preventScroll: true });
  }

  render() {
    const { table } = this.props;
    const { replay, story, seat } = table;
    const playing = () => [
      h("div", { class: "asks" }, asks(table)),
      news(table),
      h("div", { class: "decision" }, decisionOf(table)),
      seat && dock(table, seat),
    ];
    return h(
      "section",
      { class: "stage", "aria-label": t("The game"), tabindex: -1 },
      replay ? replay.view() : story.game.result ? ending(table) : playing(),
    );
  }
}

/**
 * An offer only opens from here, so that nothing is traded by a slip.
 * @param {Table} table
 */
function asks(table) {
  const claims = table.mine.flatMap((player) =>
    table.game.rent_claims
      .filter(({ owner }) => owner === player.id)
      .map(({ id }) =>
        h("span", { key: id }, moveButton(table, player, { type: "claim_rent", claim: id })),
      ),
  );
  const offers = offersTo(table).map((trade) =>
    button([icon("🤝"), offerTitle(table, trade)], () => openOffer(table, trade, openTrade), {
      key: trade.id,
    }),
  );
  return [claims, offers];
}

/** @type {(table: Table, seat: Player) => Child} */
function dock(table, seat) {
  const isWaiting = !table.isCaughtUp || Boolean(seat.bot);
  const usual = table.rules.dice > 1 ? t("Roll the dice") : t("Roll the die");
  /** @type {(type: GameAction["type"], text: (move: import("../moves.js").Move) => Child) => Child} */
  const turnButton = (type, text) =>
    moveButton(table, seat, { type }, { text, isWaiting, class: "primary" });
  return h(
    "div",
    { class: "dock pair", role: "group", "aria-label": t("Your turn"), tabindex: -1 },
    turnButton("roll", ({ action, label }) => [
      icon("🎲"),
      action && !seat.in_jail ? label : usual,
    ]),
    table.rules.rules !== "junior" && turnButton("end_turn", () => t("End your turn")),
  );
}
