// The games that need the user, and those that they are invited to. Every page keeps an eye on it.
import { call, gameLink } from "../lib/api.js";
import { go } from "../lib/navigation.js";
import { quietly } from "../lib/notices.js";
import { recall } from "../lib/storage.js";
import { newerTabs, tabs } from "../lib/tabs.js";
import { pause, redraw } from "../lib/view.js";
import { t, together } from "../lib/words.js";

const WAIT_SECONDS = 25;
const POLL = 10_000;

/** Secure pages have notifications, but on a phone only a service worker may show one. */
export const mayNotify = "Notification" in window && matchMedia("(hover: hover)").matches;

class Inbox {
  /** @type {GameSummary[]} */
  games = [];
  /** @type {GameSummary[]} */
  invitations = [];
  #cursor = "";
  #round = new AbortController();

  /** @param {string} [id] The game on screen, which speaks for itself. */
  gamesBut(id) {
    return this.games.filter((game) => game.id !== id);
  }

  /** For another user, or none. */
  startOver() {
    [this.games, this.invitations, this.#cursor] = [[], [], ""];
    this.#round.abort();
  }

  /** @type {(wait?: number, signal?: AbortSignal) => Promise<boolean>} Says whether it could. */
  async read(wait = 0, signal = undefined) {
    const token = recall("session");
    const path = `/users/me/inbox?after=${this.#cursor}&wait=${wait}`;
    /** @type {Schemas["Inbox"] | undefined} */
    const now =
      token && (await quietly(call("GET", path, { token, signal, tries: 1, seconds: wait + 10 })));
    if (!recall("session")) [this.games, this.invitations] = [[], []];
    if (now && token === recall("session")) {
      if (this.#cursor) announce(now.games, this.games, t("Your turn"));
      if (this.#cursor)
        announce(now.invitations, this.invitations, t("You are invited to a game."));
      [this.games, this.invitations, this.#cursor] = [now.games, now.invitations, now.cursor];
    }
    redraw();
    return Boolean(now);
  }

  /** The tab that was used last waits for news, and the others ask now and then. */
  async watch() {
    tabs.addEventListener("change", () => this.#round.abort());
    for (;;) {
      this.#round = new AbortController();
      const [{ signal }, wait] = [this.#round, newerTabs() ? 0 : WAIT_SECONDS];
      const isRead = await this.read(wait, signal);
      if (!signal.aborted) await pause(isRead && wait ? 500 : POLL, signal);
    }
  }
}

/** @type {(games: GameSummary[], known: GameSummary[], title: string) => void} */
function announce(games, known, title) {
  const isWanted = mayNotify && recall("notify") && Notification.permission === "granted";
  if (!isWanted || document.hasFocus() || newerTabs()) return;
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
