// Junior without words: the latest turn as rows of pictures, and the choice of a booth.
import { badge, groupOf, holdingOf, playerOf } from "../../game/pieces.js";
import { h, icon } from "../../lib/view.js";
import { bareSum } from "../../lib/words.js";
import { diceOf } from "./dice.js";

const MOST_COINS = 10;
const MOST_ROWS = 4;

const arrow = () => h("i", { class: "arrow" });
const booth = () => h("i", { class: "booth" });

/** @type {(rules: Ruleset, space: Space) => Child} As it looks on the board. */
const tile = (rules, space) =>
  h("span", { class: "tile", style: { "--group": groupOf(rules, space)?.color } }, space.icon);

/** @param {number} amount To be counted, while they are few. */
function coins(amount) {
  const heap = Array.from({ length: Math.min(amount, MOST_COINS) }, () =>
    h("i", { class: "coin" }),
  );
  return h("span", { class: "coins" }, heap, h("b", {}, bareSum(amount)));
}

/** @type {(table: Table, id: string | undefined) => Child} A player, the pot or the bank. */
function party({ game, rules }, id) {
  const player = playerOf(game, id);
  const pot = rules.spaces.find(({ type }) => type === "loose_change");
  return player ? badge(rules, player) : id === "pot" && pot ? tile(rules, pot) : icon("🏦");
}

/** @type {(rules: Ruleset, drawn: GameEvent) => Child} */
function card(rules, { deck, card: id, obstacle }) {
  const effect = rules.decks
    .find((each) => each.id === deck)
    ?.cards.find((each) => each.id === id)?.effect;
  const places = rules.spaces
    .filter(({ space, type, group }) =>
      effect?.group
        ? group === effect.group
        : effect?.type === "advance"
          ? space === (effect.space ?? 0)
          : type === "rest_rooms",
    )
    .map((space) => tile(rules, space));
  const back = rules.spaces.find((space) => space.deck === deck)?.icon ?? "❓";
  const face = effect?.group ? [icon("🎁"), booth()] : arrow();
  return h("span", { class: "chance" }, icon(back), face, places, obstacle && icon("🚫"));
}

/** @type {(table: Table, event: GameEvent, next?: GameEvent) => Child} */
function picture(table, event, next) {
  const { rules } = table;
  const place = (/** @type {GameEvent} */ { space = 0 }) => tile(rules, rules.spaces[space]);
  const who = party(table, event.player);
  switch (event.type) {
    case "rolled":
      return [who, diceOf(event), next?.type === "moved" && [arrow(), place(next)]];
    case "moved":
      return event.reason === "space" && [who, arrow(), place(event)];
    case "card_drawn":
      return card(rules, event);
    case "paid":
      return [
        party(table, event.payer),
        coins(event.amount ?? 0),
        arrow(),
        party(table, event.payee),
      ];
    case "booth_placed":
      return [who, booth(), arrow(), place(event)];
    case "booth_removed":
      return [who, booth(), icon("❌"), place(event)];
    default:
      return null;
  }
}

/** @type {(table: Table, events: GameEvent[]) => Child} A screen reader has the same from the log. */
export function turnInPictures(table, events) {
  const start = events.findLastIndex(({ type, reason }) => type === "rolled" && reason === "move");
  const turn = start < 0 ? [] : events.slice(start);
  const rows = turn.flatMap((event, index) => {
    const shown = picture(table, event, turn[index + 1]);
    return shown ? h("p", { key: event.seq, class: event.type }, shown) : [];
  });
  const style = { "--rows": Math.min(Math.max(rows.length, 2), MOST_ROWS) };
  return h("div", { class: "pictures", style, "aria-hidden": "true" }, rows.slice(-MOST_ROWS));
}

/** @type {(table: Table, space: Space, label: string) => Child} */
export function boothChoice(table, space, label) {
  const owner = holdingOf(table.game, space)?.owner;
  const pictures = [booth(), arrow(), tile(table.rules, space), owner && party(table, owner)];
  return [
    h("span", { class: "unseen" }, label),
    h("span", { class: "pictured-choice", "aria-hidden": "true" }, pictures),
  ];
}
