// This browser's games, and the public ones. They keep themselves up to date.
import { call, gameLink, summariesOf } from "../lib/api.js";
import { button } from "../lib/button.js";
import { card } from "../lib/frame.js";
import { quietly } from "../lib/notices.js";
import { keysOf, myGames } from "../lib/storage.js";
import { h, link, redraw } from "../lib/view.js";
import { t, together, when } from "../lib/words.js";

const REFRESH = 5000;
const PAGE = 5;
const OWN_AT_FIRST = 3;

/** @typedef {{query: string, pages: number, games: GameSummary[], next?: string}} PublicList */

/** @param {GameSummary} game */
function needsMe({ id, players, attention }) {
  const { seats } = keysOf(id);
  return players.some((player) => seats[player.id] && !player.bot && attention.includes(player.id));
}

/** @param {GameSummary} game */
const urgency = (game) => (needsMe(game) ? 0 : game.status === "finished" ? 2 : 1);

export class Lists {
  /** @type {GameSummary[]} */
  #mine = [];
  #showsAllMine = false;
  /** @type {PublicList} */
  #open = { query: "open=true", pages: 1, games: [] };
  /** @type {PublicList} */
  #playing = { query: "status=playing", pages: 1, games: [] };
  #hasFailed = false;
  #timer = setInterval(() => this.refresh(), REFRESH);

  /** @param {Map<string, Ruleset>} rulesets */
  constructor(rulesets) {
    this.rulesets = rulesets;
  }

  close() {
    clearInterval(this.#timer);
  }

  get isMyTurnSomewhere() {
    return this.#mine.some(needsMe);
  }

  async refresh() {
    const reads = [this.#readMine(), this.#read(this.#open), this.#read(this.#playing)];
    this.#hasFailed = !(await quietly(Promise.all(reads)));
    redraw();
  }

  async #readMine() {
    this.#mine = (await summariesOf(myGames())).sort((a, b) => urgency(a) - urgency(b));
  }

  /** @param {PublicList} list */
  async #read(list) {
    const games = [];
    let next = "";
    for (let left = list.pages; left > 0 && next !== undefined; left--) {
      const after = next && `&after=${encodeURIComponent(next)}`;
      const page = await call("GET", `/games?${list.query}&limit=${PAGE}${after}`, { tries: 1 });
      games.push(...page.items);
      next = page.next;
    }
    Object.assign(list, { games, next });
  }

  yours() {
    const shown = this.#mine.filter(
      (game, index) => this.#showsAllMine || index < OWN_AT_FIRST || needsMe(game),
    );
    const showAll = () => {
      this.#showsAllMine = true;
    };
    return this.#card(t("Your games"), shown, shown.length < this.#mine.length && showAll);
  }

  others() {
    /** @type {(title: string, list: PublicList) => Child} */
    const publicCard = (title, list) => {
      const more = () => {
        list.pages++;
        return this.refresh();
      };
      const games = list.games.filter((game) => this.#mine.every(({ id }) => id !== game.id));
      return this.#card(title, games, Boolean(list.next) && more);
    };
    return [
      this.#hasFailed &&
        h("p", { class: "card" }, t("The lists of games cannot be read just now.")),
      publicCard(t("Open tables"), this.#open),
      publicCard(t("Being played"), this.#playing),
    ];
  }

  /** @type {(title: string, games: GameSummary[], more: false | (() => unknown)) => Child} */
  #card(title, games, more) {
    if (!games.length && !more) return null;
    return card(
      title,
      h("ul", { class: "stack tight" }, games.map(this.#row, this)),
      more && button(t("Show more"), more, { class: "quiet" }),
    );
  }

  /** @param {GameSummary} game */
  #row(game) {
    const board = this.rulesets.get(game.ruleset)?.name ?? t("A board of its own");
    const state = {
      lobby: t("Free seats: {count}", { count: game.free_seats }),
      playing: game.paused ? t("Paused") : t("Round {number}", { number: game.turn?.round }),
      finished: t("Finished"),
    }[game.status];
    const facts = [game.name && board, together(game.players.map(({ name }) => name))];
    return h(
      "li",
      { key: game.id },
      link(
        gameLink(game.id),
        { class: "button listed" },
        h(
          "span",
          { class: "grow" },
          h("b", {}, game.name ?? board),
          h("small", {}, [...facts, when(game.created_at)].filter(Boolean).join(" · ")),
        ),
        needsMe(game) ? h("b", { class: "tag urgent" }, t("Your turn")) : h("small", {}, state),
      ),
    );
  }
}
