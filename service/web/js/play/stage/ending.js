// Who won, and why. It has no button, as a finger may still be tapping where Roll was.
import { badge, isJunior, nameOf, playerOf } from "../../game/pieces.js";
import { classes, h, icon } from "../../lib/view.js";
import { money, number, t, together } from "../../lib/words.js";

/** @param {Table} table */
export function ending({ game, rules, story: { events }, session }) {
  const { winners = [], standings = [] } = game.result ?? {};
  const players = together(winners.map((id) => nameOf(game, id)));
  const isOurs = session.seated.some(({ id }) => winners.includes(id));
  const resignations = events.filter(({ type }) => type === "resigned");
  const end = events.findLast(({ type }) => type === "game_finished");
  const cause = resignations.find((event) => event.action_number === end?.action_number);

  /** @param {Player} player */
  function worth({ id, out, net_worth: amount }) {
    if (!out) return money(amount);
    return resignations.some(({ player }) => player === id)
      ? [icon("🏳️"), " ", t("Gave up")]
      : t("Out");
  }
  const rows = standings.flatMap(({ player: id, rank }) => {
    const player = playerOf(game, id);
    if (!player) return [];
    const name = h(
      "th",
      { scope: "row" },
      `${rank}. `,
      badge(rules, player),
      " ",
      player.name,
      newRating(player),
    );
    return h("tr", {}, name, h("td", {}, worth(player)));
  });
  const badges = game.players
    .filter(({ id }) => winners.includes(id))
    .map((player) => badge(rules, player));
  return h(
    "div",
    {
      class: classes("card stack tight ending", isOurs && "won"),
      tabindex: 0,
      "data-asks": "ending",
    },
    h("p", { class: "podium" }, isOurs && icon("🎉"), icon("🏆"), badges, isOurs && icon("🎉")),
    h(
      "h2",
      {},
      winners.length > 1
        ? t("{players} won!", { players })
        : t("{player} won!", { player: players }),
    ),
    h("p", {}, [cause?.text, end?.text].filter(Boolean).join(" ")),
    h(
      "table",
      { "aria-label": t("Standings") },
      h("thead", {}, h("tr", {}, h("th", {}, t("Players")), h("th", {}, t("Net worth")))),
      h("tbody", {}, rows),
    ),
    !isJunior(rules) &&
      h(
        "small",
        {},
        t(
          "Net worth is cash, and deeds and buildings at their prices. A mortgaged deed counts half.",
        ),
      ),
  );
}

/** @param {Player} player */
function newRating({ rating, rating_change: change }) {
  if (rating === undefined || change === undefined) return null;
  const sign = change < 0 ? "−" : "+";
  return h(
    "small",
    {},
    `${t("Rating")} ${number(rating + change)} (${sign}${number(Math.abs(change))})`,
  );
}
