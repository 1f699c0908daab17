// The best rated players on a board, and those around the user.
import { chooser } from "../lib/fields.js";
import { card } from "../lib/frame.js";
import { attempt } from "../lib/notices.js";
import { h } from "../lib/view.js";
import { number, t } from "../lib/words.js";
import { callAsMe, me } from "./user.js";

const TOP = 10;
const GAMES_NEEDED = 5;

export class Leaderboard {
  /** @type {Schemas["Leader"][]} */
  #leaders = [];
  #board = "";

  /** @param {string} board */
  async show(board) {
    const isRated = me()?.stats.some((each) => each.ruleset === board && each.rated_games);
    const queries = isRated ? [`limit=${TOP}`, "limit=5&around=me"] : [`limit=${TOP}`];
    const reads = queries.map((query) => callAsMe("GET", `/leaderboards/${board}?${query}`));
    const pages = await attempt(() => Promise.all(reads));
    if (!pages) return;
    const byUser = new Map(pages.flatMap(({ items }) => items).map((each) => [each.user, each]));
    [this.#board, this.#leaders] = [board, [...byUser.values()]];
  }

  /** @param {Ruleset[]} boards */
  view(boards) {
    const heads = [t("Players"), t("Played"), t("Rating")];
    const played = me()?.stats.find(({ ruleset }) => ruleset === this.#board)?.rated_games ?? 0;
    const rows = this.#leaders.map(({ rank, user, name, rating, rated_games: games }, index) => [
      index === TOP && rank > TOP + 1 && h("tr", {}, h("td", { colspan: 3, class: "gap" }, "⋮")),
      h(
        "tr",
        { key: user, "aria-current": user === me()?.id ? "true" : undefined },
        h("th", { scope: "row" }, `${rank}. `, h("bdi", {}, name)),
        h("td", {}, number(games)),
        h("td", {}, number(rating)),
      ),
    ]);
    /** @type {[string, string][]} */
    const choices = boards.map(({ id, name }) => [id, name]);
    return card(
      t("Leaderboard"),
      chooser(this.#board, choices, (id) => this.show(id), { "aria-label": t("Board") }),
      rows.length > 0 &&
        h(
          "table",
          { class: "figures" },
          h(
            "thead",
            {},
            h(
              "tr",
              {},
              heads.map((head) => h("th", {}, head)),
            ),
          ),
          h("tbody", {}, rows),
        ),
      h(
        "small",
        {},
        t("Five rated games put you on it. You get them under “Find people to play”."),
        0 < played &&
          played < GAMES_NEEDED &&
          ` ${t("Still needed: {count}.", { count: GAMES_NEEDED - played })}`,
      ),
    );
  }
}
