// The card for the decision at hand. Each answer has its place on it, whether it is allowed or not.
import { badge, holdingOf, isJunior, nameOf, playerOf } from "../../game/pieces.js";
import { button } from "../../lib/button.js";
import { h } from "../../lib/view.js";
import { money, t } from "../../lib/words.js";
import { openRaising } from "../dialogs/deeds.js";
import { warningOfGoingOut } from "../dialogs/player.js";
import { deedChip } from "../dialogs/space.js";
import { findMove, moveButton, withChange } from "../moves.js";
import { Auction } from "./auction.js";
import { boothChoice } from "./pictures.js";

const MOST_BUTTONS = 3;

/** @param {Table} table */
export function decisionOf(table) {
  const { game, mine } = table;
  if (game.paused) return card("paused", paused(table));
  const absent = mine.find(({ bot }) => bot);
  const standing = absent && card(`stand-in ${absent.id}`, standIn(table, absent));
  return (!table.seat?.bot && awaited(table)) || standing;
}

/** @param {Table} table */
function awaited(table) {
  const { game, seat } = table;
  const { turn } = game;
  if (!turn || !table.isCaughtUp) return null;
  const key = String(turn.decision);
  if (game.auction) return card(key, h(Auction, { table }), Boolean(seat));
  if (!seat || !turn.waiting_for.includes(seat.id)) {
    return game.debt && card(key, debtLine(game, game.debt));
  }
  const body = question(table, seat, turn);
  return body && card(key, body, true);
}

/** @type {(key: string, body: Child, asksMe?: boolean) => Child} */
const card = (key, body, asksMe = false) =>
  h(
    "div",
    {
      key,
      class: "card stack tight",
      role: "group",
      "aria-label": t("Decision"),
      tabindex: -1,
      "data-asks": asksMe ? key : undefined,
    },
    body,
  );

/** @type {(table: Table, seat: Player, turn: Schemas["Turn"]) => Child} */
function question(table, seat, { phase, space = 0 }) {
  const { game, rules } = table;
  /** @type {(wanted: GameAction, text: string, kind?: string) => Child} */
  const answer = (wanted, text, kind = "") =>
    moveButton(table, seat, wanted, { text: ({ label }) => label ?? text, class: kind });
  /** @param {GameAction} wanted */
  const reason = (wanted) => h("small", { class: "reason" }, findMove(table, seat, wanted).why);
  const pair = (/** @type {Child[]} */ ...buttons) => h("div", { class: "pair" }, ...buttons);

  if (game.debt) return debt(table, seat, game.debt);
  if (phase === "buy") {
    const price = money(rules.spaces[space].price ?? 0);
    const look = { text: () => t("Buy for {price}", { price }), class: "primary" };
    return [
      deedChip(table, rules.spaces[space]),
      reason({ type: "buy" }),
      pair(moveButton(table, seat, { type: "buy" }, look), answer({ type: "decline" }, "")),
    ];
  }
  if (phase === "mortgage_choice") {
    /** @type {(type: GameAction["type"], text: string) => Child} */
    const choice = (type, text) =>
      moveButton(table, seat, { type, space }, { text: withChange(text), class: "tall" });
    return [
      deedChip(table, rules.spaces[space]),
      reason({ type: "unmortgage", space }),
      pair(choice("unmortgage", t("Lift the mortgage")), choice("keep_mortgage", t("Keep it"))),
    ];
  }
  if (phase === "roll") {
    return (
      seat.in_jail && [
        h("h3", {}, t("{player} is in jail", { player: seat.name })),
        h(
          "small",
          { class: "reason" },
          t("If you roll the dice: {move}", {
            move: findMove(table, seat, { type: "roll" }).label,
          }),
        ),
        reason({ type: "pay_fine" }),
        pair(answer({ type: "pay_fine" }, "…"), answer({ type: "use_jail_card" }, "…")),
      ]
    );
  }
  // A choice of spaces, and any decision that a later release may add.
  const choices = seat.legal_actions.filter(({ awaited }) => awaited);
  if (table.choices.length > MOST_BUTTONS) return h("h3", {}, t("Tap the space that you choose."));
  const buttons = choices.map(({ action, label }) => {
    const chosen = rules.spaces[action.space ?? 0];
    const text = () =>
      isJunior(rules) ? boothChoice(table, chosen, label) : named(table, chosen, action, label);
    return moveButton(table, seat, action, { text, class: "primary" });
  });
  return phase !== "end_turn" && (table.choices.length ? pair(buttons) : buttons);
}

/** @type {(table: Table, space: Space, action: GameAction, label: string) => Child} A phone has no room for three sentences. */
function named({ game, rules, seat }, space, { type }, label) {
  if (type !== "move_to") return label;
  const held = holdingOf(game, space);
  const owner = playerOf(game, held?.owner);
  const rent = held?.rent_multiplier ? `🎲×${held.rent_multiplier}` : money(held?.rent ?? 0);
  const terms = owner
    ? [
        badge(rules, owner),
        owner.id === seat?.id ? t("Yours") : t("Rent {amount}", { amount: rent }),
      ]
    : space.price && t("For sale: {amount}", { amount: money(space.price) });
  return h(
    "span",
    { class: "destination" },
    h("span", { class: "unseen" }, label),
    h("span", { "aria-hidden": "true" }, `${space.icon} ${space.name}`),
    h("small", {}, terms),
  );
}

/** @type {(game: Game, debt: Schemas["Debt"]) => Child} */
function debtLine(game, { debtor, creditor, amount, shortfall }) {
  const values = { debtor: nameOf(game, debtor), creditor: nameOf(game, creditor) };
  const owed = { ...values, amount: money(amount) };
  return [
    h(
      "h3",
      {},
      values.creditor
        ? t("{debtor} owes {creditor} {amount}", owed)
        : t("{debtor} has to pay {amount}", owed),
    ),
    h("p", {}, t("Still to raise: {amount}", { amount: money(shortfall) })),
  ];
}

/** @type {(table: Table, seat: Player, owed: Schemas["Debt"]) => Child} */
function debt(table, seat, owed) {
  const { action: isHopeless, why } = findMove(table, seat, { type: "declare_bankruptcy" });
  const warning = warningOfGoingOut(table, seat);
  const hopeless = t(
    "Selling and mortgaging everything would not be enough. Only a trade could help.",
  );
  return [
    debtLine(table.game, owed),
    h("small", { class: "reason" }, isHopeless ? hopeless : why),
    h(
      "div",
      { class: "pair" },
      button(t("Raise cash"), () => openRaising(table, seat.id), {
        class: !isHopeless && "primary",
      }),
      moveButton(table, seat, { type: "declare_bankruptcy" }, { warning, class: "danger" }),
    ),
  ];
}

/** @param {Table} table */
const paused = (table) => [
  h("h3", {}, t("The host has paused the game.")),
  table.session.keys.host &&
    button(t("Go on playing"), () => table.change({ paused: false }), {
      class: "primary",
      meaning: "go on",
    }),
];

/** @type {(table: Table, seat: Player) => Child} */
const standIn = (table, seat) => [
  h("h3", {}, t("A bot is playing for {player}.", { player: seat.name })),
  button(t("Take the seat back"), () => table.handTo(seat, "none"), {
    class: "primary",
    meaning: "take back",
  }),
];
