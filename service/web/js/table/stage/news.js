// What has just happened: the dice, the last card, and the last few lines of the log.
import { Log, told } from "../../game/log.js";
import { badge, playerOf } from "../../game/pieces.js";
import { openDialog } from "../../lib/dialogs.js";
import { h } from "../../lib/view.js";
import { t } from "../../lib/words.js";

/** Which of a 3 by 3 grid's places have a pip, for each face. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {Table} table */
export function openHistory({ story, session }) {
  const label = t("What has happened");
  openDialog(label, () => h(Log, { events: story.events, seats: session.keys.seats, label }));
}

/** @param {Table} table */
export function news({ rules, game, story: { events }, session }) {
  const roll = events.findLast((event) => event.dice);
  const drawn = events.findLast((event) => event.type === "card_drawn" || event.reason === "move");
  const deck = rules.decks.find(({ id }) => id === drawn?.deck);
  const card = deck?.cards.find(({ id }) => id === drawn?.card);
  const drawer = playerOf(game, drawn?.player);
  const { seats } = session.keys;
  const lines = events
    .slice(-12)
    .filter((event) => event.type !== "turn_started" && !(card && event === drawn))
    .slice(-3)
    .map((event) => h("p", { key: event.seq }, told(event, seats)));
  return h(
    "div",
    { class: "news" },
    h("h2", {}, game.name ?? rules.name),
    h("div", { class: "dice", key: roll?.seq }, roll?.dice?.map(die)),
    card &&
      h(
        "p",
        { class: "drawn", key: drawn?.seq },
        h("b", {}, deck?.name),
        drawer && [badge(rules, drawer), `${drawer.name}: `],
        card.text,
      ),
    // A screen reader has these from the log.
    h("div", { class: "latest", "aria-hidden": "true" }, lines),
  );
}

/** @param {number} face */
const die = (face) =>
  h(
    "span",
    { class: "die", role: "img", "aria-label": t("A die showing {face}", { face }) },
    PIPS[face].map((place) =>
      h("i", { style: { gridArea: `${Math.floor(place / 3) + 1} / ${(place % 3) + 1}` } }),
    ),
  );
