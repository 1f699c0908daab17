// The middle of the board, where the game is played. From the top: offers and rent to ask for,
// what has just happened, the decision at hand, and the two buttons of every turn.
import { badge, isJunior, nameOf, playerOf } from "../../game/pieces.js";
import { speak } from "../../lib/audio.js";
import { button } from "../../lib/button.js";
import { Component, h, icon } from "../../lib/view.js";
import { t } from "../../lib/words.js";
import { status } from "../bar.js";
import { offersFrom, offersTo, offerTitle, openOffer } from "../dialogs/offer.js";
import { openTrade } from "../dialogs/trade.js";
import { moveButton } from "../moves.js";
import { chime } from "../sounds.js";
import { decisionOf } from "./decisions.js";
import { ending } from "./ending.js";
import { news } from "./latest-turn.js";

/** @extends {Component<{table: Table}>} */
export class Stage extends Component {
  #asked = "";
  #turn = "";

  componentDidMount() {
    this.componentDidUpdate();
  }

  /** The focus goes to what holds the buttons, never to one: so a stray Enter does nothing. */
  componentDidUpdate() {
    const stage = /** @type {HTMLElement} */ (this.base);
    const question = /** @type {HTMLElement | null} */ (stage.querySelector("[data-asks]"));
    const asked = question?.dataset.asks ?? "";
    const isLost = document.activeElement === document.body;
    const isNew = asked && asked !== this.#asked;
    const isAmongMoves = document.activeElement?.closest(".stage, .tools");
    this.#asked = asked;
    if (isNew) this.#announce();
    if (!(isLost || (isNew && isAmongMoves)) || !getSelection()?.isCollapsed) return;
    const place = question ?? stage.querySelector(".dock") ?? stage;
    /** @type {HTMLElement} */ (place).focus({ preventScroll: true });
  }

  /** Once in a turn, and for each choice of a space. */
  #announce() {
    const { table } = this.props;
    const { turn } = table.game;
    const isNewTurn = turn && this.#turn !== `${turn.round} ${turn.player}`;
    const choices = table.choices.length < 4 ? table.choices.map(({ label }) => label) : [];
    this.#turn = `${turn?.round} ${turn?.player}`;
    if (isNewTurn) chime();
    if (isNewTurn || choices.length) speak([status(table), ...choices].join(". "));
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
 * What goes on beside the turn. An offer only opens from here, so that nothing is traded by a slip.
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
  const sent = offersFrom(table).map((trade) =>
    button(
      [icon("📨"), t("Offer sent to {player}", { player: nameOf(table.game, trade.to) })],
      () => openOffer(table, trade, openTrade),
      { key: trade.id, class: "sign" },
    ),
  );
  const orders = table.mine
    .filter(({ id }) => table.orders.areOn(id))
    .map((player) =>
      button(
        [
          table.mine.length > 1 ? badge(table.rules, player) : icon("📋"),
          t("Stop standing orders"),
        ],
        () => table.orders.set(player.id),
        { key: player.id, class: "sign" },
      ),
    );
  return [claims, offers, sent, orders];
}

/** @type {(table: Table, seat: Player) => Child} */
function dock(table, seat) {
  const { rules, game, story } = table;
  const isWaiting = !table.isCaughtUp || Boolean(seat.bot);
  const usual = rules.dice > 1 ? t("Roll the dice") : t("Roll the die");
  /** @type {(type: GameAction["type"], text: (move: import("../moves.js").Move) => Child) => Child} */
  const turnButton = (type, text) =>
    moveButton(table, seat, { type }, { text, isWaiting, class: "primary" });
  const isAsked =
    !isWaiting &&
    seat.legal_actions.some(({ action }) => ["roll", "end_turn"].includes(action.type));
  const current = playerOf(story.game, story.game.turn?.player);
  return h(
    "div",
    {
      class: "dock pair",
      role: "group",
      "aria-label": t("Your turn"),
      tabindex: -1,
      "data-asks": isAsked ? game.turn?.decision : undefined,
    },
    turnButton("roll", ({ action, label }) =>
      isJunior(rules)
        ? [
            current && badge(rules, current),
            icon(action ? "🎲" : "⏳"),
            h("span", {}, action ? label : usual),
          ]
        : [icon("🎲"), action && !seat.in_jail ? label : usual],
    ),
    !isJunior(rules) && turnButton("end_turn", () => t("End your turn")),
  );
}
