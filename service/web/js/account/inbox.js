// The games that need the user, and those that they are invited to. Every page keeps an eye on it.
import { call, clientFor, forgetIfEnded, gameLink, randomText } from "../lib/api.js";
import { go } from "../lib/navigation.js";
import { quietly } from "../lib/notices.js";
import { recall, remember } from "../lib/storage.js";
import { redraw } from "../lib/view.js";
import { t, together } from "../lib/words.js";

/** Only the tab that was used last notifies. */
const TAB = randomText();

/** Secure pages have notifications, but on a phone only a service worker may show one. */
export const mayNotify = "Notification" in window && matchMedia("(hover: hover)").matches;

class Inbox {
  /** @type {GameSummary[]} */
  games = [];
  /** @type {GameSummary[]} */
  invitations = [];
  #following = new AbortController();

  /** @param {string} [id] The game on screen, which speaks for itself. */
  gamesBut(id) {
    return this.games.filter((game) => game.id !== id);
  }

  watch() {
    remember("tab", TAB);
    addEventListener("focus", () => remember("tab", TAB));
    addEventListener("storage", ({ key }) => key?.endsWith(".session") && this.startOver());
    this.startOver();
  }

  /** For another user, or none. */
  async startOver() {
    this.#following.abort();
    this.#following = new AbortController();
    this.#show({ games: [], invitations: [] });
    const token = recall("session");
    if (!token) return;
    let isFirst = true;
    try {
      for await (const now of clientFor(token).inbox().follow({ signal: this.#following.signal })) {
        if (!isFirst) announce(now.games, this.games, t("Your turn"));
        if (!isFirst) announce(now.invitations, this.invitations, t("You are invited to a game."));
        isFirst = false;
        this.#show(now);
      }
    } catch (error) {
      if (forgetIfEnded(error, token)) this.startOver();
    }
  }

  /** For a page that cannot be drawn without it. */
  async read() {
    const token = recall("session");
    const now = token && (await quietly(call("GET", "/users/me/inbox", { token, patience: 0 })));
    if (now && token === recall("session")) this.#show(now);
  }

  /** @param {{games: GameSummary[], invitations: GameSummary[]}} now */
  #show({ games, invitations }) {
    [this.games, this.invitations] = [games, invitations];
    redraw();
  }
}

/** @type {(games: GameSummary[], known: GameSummary[], title: string) => void} */
function announce(games, known, title) {
  const isWanted = mayNotify && recall("notify") && Notification.permission === "granted";
  if (!isWanted || document.hasFocus() || recall("tab") !== TAB) return;
  for (const { id, name, players } of games.filter((game) =>
    known.every((k) => k.id !== game.id),
  )) {
    const body = name ?? together(players.map((player) => player.name));
    new Notification(title, { body, tag: id }).onclick = () => {
      focus();
      go(gameLink(id));
    };
  }
}

export const inbox = new Inbox();
