// The player's invitations and games, and the public ones. They keep themselves up to date.
import { inbox } from "../account/inbox.js";
import { recoveryOffer } from "../account/recovery.js";
import { callAsMe, gamesOfMine, keysFor, me } from "../account/user.js";
import { isOwnBoard } from "../game/boards.js";
import { call, gameLink, gamePath, summariesOf } from "../lib/api.js";
import { button, iconButton } from "../lib/button.js";
import { confirm } from "../lib/dialogs.js";
import { card } from "../lib/frame.js";
import { link } from "../lib/navigation.js";
import { attempt, quietly } from "../lib/notices.js";
import { keysOf, myGames, recall, remember } from "../lib/storage.js";
import { h, redraw } from "../lib/view.js";
import { t, together, when } from "../lib/words.js";

const REFRESH = 5000;
const PAGE = 5;
const OWN_AT_FIRST = 3;

/** @typedef {{query: string, pages: number, games: GameSummary[], next?: string}} PublicList */

/** @param {GameSummary} game */
function needsMe(game) {
  const { seats } = keysFor(game);
  return game.players.some(({ id, bot }) => seats[id] && !bot && game.attention.includes(id));
}

/** @param {GameSummary} game */
const urgency = (game) => (needsMe(game) ? 0 : game.status === "finished" ? 2 : 1);

/** @param {GameSummary} game One that was put away comes back when it needs the player. */
const isShown = (game) => !recall(`hidden.${game.id}`) || needsMe(game);

/** @type {(games: GameSummary[]) => GameSummary[]} */
const eachOnce = (games) => [...new Map(games.map((game) => [game.id, game])).values()];

/**
 * A seat that is held by its token has no inbox, so the games that ended last are asked.
 * @type {(games: GameSummary[]) => Promise<GameSummary[]>}
 */
async function rematchesOf(games) {
  const ended = games.filter(({ id, result }) => result && Object.keys(keysOf(id).seats).length);
  const reads = ended.slice(0, 3).map(({ id }) => call("GET", gamePath(id), { patience: 0 }));
  const ids = (await Promise.all(reads)).flatMap((game) => game.rematch_id ?? []);
  const unknown = await summariesOf(ids.filter((id) => games.every((game) => game.id !== id)));
  return unknown.filter(({ status }) => status === "lobby");
}

export class Lists {
  /** @type {GameSummary[]} */
  #mine = [];
  /** @type {GameSummary[]} */
  #rematches = [];
  #showsAllMine = false;
  /** @type {PublicList} */
  #open = { query: "open=true", pages: 1, games: [] };
  /** @type {PublicList} */
  #playing = { query: "status=playing", pages: 1, games: [] };
  /** @type {Map<string, string | undefined>} Of boards, by id. */
  #names = new Map();
  #hasFailed = false;
  #timer = setInterval(() => this.refresh(), REFRESH);

  /** @param {Map<string, Ruleset>} boards */
  constructor(boards) {
    this.boards = boards;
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
    const lists = await Promise.all([summariesOf(myGames()), gamesOfMine(), inbox.games]);
    const games = eachOnce(lists.reverse().flat());
    games.sort((a, b) => b.created_at.localeCompare(a.created_at));
    this.#mine = games.toSorted((a, b) => urgency(a) - urgency(b));
    this.#rematches = await rematchesOf(games);
    // An earlier version of a board is not on offer, but its games still go by its name.
    const unknown = ({ ruleset = "" }) => !(this.boards.has(ruleset) || this.#names.has(ruleset));
    for (const id of new Set(
      this.#mine
        .filter(unknown)
        .slice(0, PAGE)
        .map((game) => game.ruleset),
    )) {
      this.#names.set(id, (await quietly(call("GET", `/rulesets/${id}`, { patience: 0 })))?.name);
    }
  }

  /** @param {PublicList} list */
  async #read(list) {
    const games = [];
    let next = "";
    for (let left = list.pages; left > 0 && next !== undefined; left--) {
      const after = next && `&after=${encodeURIComponent(next)}`;
      const page = await call("GET", `/games?${list.query}&limit=${PAGE}${after}`, { patience: 0 });
      games.push(...page.items);
      next = page.next;
    }
    Object.assign(list, { games, next });
  }

  yours() {
    const invitations = eachOnce([...inbox.invitations, ...this.#rematches.filter(isShown)]);
    const mine = this.#mine.filter(
      (game) => isShown(game) && !invitations.some(({ id }) => id === game.id),
    );
    const shown = mine.filter(
      (game, index) => this.#showsAllMine || index < OWN_AT_FIRST || needsMe(game),
    );
    const hasMuchToLose =
      this.#mine.some(({ status }) => status !== "lobby") ||
      [...this.boards.keys()].some(isOwnBoard);
    const showAll = () => {
      this.#showsAllMine = true;
    };
    return [
      this.#card(t("Invitations"), invitations, false, declineButton),
      this.#card(t("Your games"), shown, shown.length < mine.length && showAll, hideButton),
      hasMuchToLose && recoveryOffer(),
    ];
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

  /**
   * @param {string} title
   * @param {GameSummary[]} games
   * @param {false | (() => unknown)} more
   * @param {(game: GameSummary) => Child} [beside]
   */
  #card(title, games, more, beside) {
    if (!games.length && !more) return null;
    const rows = games.map((game) =>
      h("li", { key: game.id, class: "row" }, this.#link(game), beside?.(game)),
    );
    return card(
      title,
      h("ul", { class: "stack tight" }, rows),
      more && button(t("Show more"), more, { class: "quiet" }),
    );
  }

  /** @param {GameSummary} game */
  #link(game) {
    const board =
      this.boards.get(game.ruleset)?.name ??
      this.#names.get(game.ruleset) ??
      t("A board of its own");
    const state = {
      lobby: t("Free seats: {count}", { count: game.free_seats }),
      playing: game.paused ? t("Paused") : t("Round {number}", { number: game.turn?.round }),
      finished: t("Finished"),
    }[game.status];
    const players = together(game.players.map(({ name }) => name));
    const facts = [game.name && board, game.rated && t("Rated"), players, when(game.created_at)];
    return link(
      gameLink(game.id),
      { class: "button listed grow" },
      h(
        "span",
        { class: "grow" },
        h("b", {}, game.name ?? board),
        h("small", {}, facts.filter(Boolean).join(" · ")),
      ),
      needsMe(game) ? h("b", { class: "tag urgent" }, t("Your turn")) : h("small", {}, state),
    );
  }
}

/** @param {GameSummary} game */
function declineButton({ id }) {
  async function decline() {
    const isInvited = inbox.invitations.some((game) => game.id === id);
    const path = `${gamePath(id)}/invitations/${me()?.id}`;
    if (isInvited && !(await attempt(() => callAsMe("DELETE", path)))) return;
    if (isInvited) await inbox.read();
    else remember(`hidden.${id}`, "yes");
  }
  return iconButton(t("Decline"), "✕", decline, { meaning: id });
}

/** @param {GameSummary} game Its tokens stay, so that no seat is lost by tidying up. */
function hideButton(game) {
  const [label, question] = [
    t("Take off this list"),
    t("This game is not over. It comes back here when it needs you."),
  ];
  const hide = async () =>
    (game.result || (await confirm(question, label))) && remember(`hidden.${game.id}`, "yes");
  const why = needsMe(game) && t("This game is waiting for you. To leave it, give up in its menu.");
  return iconButton(label, "✕", hide, { meaning: game.id, why });
}
