// What has just happened: the dice, the last card, and the last few lines of the log.

import { told } from "../../game/log-line.js";
import { badge, isJunior, playerOf } from "../../game/pieces.js";
import { h } from "../../lib/view.js";
import { t } from "../../lib/words.js";
import { diceOf } from "./dice.js";
import { turnInPictures } from "./pictures.js";

/** @param {Table} table */
export function news(table) {
  const { rules, game, session } = table;
  const events = session.heard(table.story.events);
  const roll = events.findLast((event) => event.dice);
  const drawn = events.findLast((event) => event.type === "card_drawn" || event.reason === "move");
  const deck = rules.decks.find(({ id }) => id === drawn?.deck);
  const card = deck?.cards.find(({ id }) => id === drawn?.card);
  const drawer = playerOf(game, drawn?.player);
  const { seats } = session.keys;
  const lines = events
    .slice(-12)
    .filter(
      (event) => event.type !== "turn_started" && !(card && event === drawn && !isJunior(rules)),
    )
    .slice(-3)
    .map((event) => h("p", { key: event.seq }, told(event, session, seats)));
  // A screen reader has these from the log.
  const latest = h("div", { class: "latest", "aria-hidden": "true" }, lines);
  if (isJunior(rules))
    return h("div", { class: "news pictured" }, turnInPictures(table, events), latest);
  return h(
    "div",
    { class: "news" },
    h("h2", {}, game.name ?? rules.name),
    h("div", { class: "dice", key: roll?.seq }, roll && diceOf(roll)),
    roll?.speed_die === "onward" &&
      h(
        "p",
        { class: "onward" },
        t(
          "⏩ Onward: after this space, on to the next deed for sale, or else to the next rent, if there is one.",
        ),
      ),
    card &&
      h(
        "p",
        { class: "drawn", key: drawn?.seq },
        h("b", {}, deck?.name),
        drawer && [badge(rules, drawer), `${drawer.name}: `],
        card.text,
      ),
    latest,
  );
}
