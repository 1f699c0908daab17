// Going back through a finished game. It keeps its own copy, so news of a rematch leaves it be.

import { isAside } from "../../game/log-line.js";
import { recapOf } from "../../game/session.js";
import { call } from "../../lib/api.js";
import { iconButton } from "../../lib/button.js";
import { attempt } from "../../lib/notices.js";
import { h, pause, redraw } from "../../lib/view.js";
import { t } from "../../lib/words.js";
import { Chances } from "./chances.js";

const PLAYING_BEAT = 500;

export class Replay {
  isPlaying = false;
  #isLoading = false;
  /** @type {Schemas["PlayerChance"][] | undefined} At the moment on show. */
  #chancesNow;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.game = session.game;
    this.events = session.events;
    this.last = session.game.last_action;
    /** The action that is wanted. `game` follows it. */
    this.at = this.last;
    this.chances = new Chances(session);
    this.#go(this.at);
  }

  reword() {
    this.#chancesNow = undefined;
    this.#go(this.at);
  }

  close() {
    this.isPlaying = false;
    this.chances.close();
  }

  /** @param {number} action */
  #seek(action) {
    this.isPlaying = false;
    this.#go(action);
  }

  /** @param {number} action One moment is loaded at a time, however fast the slider goes. */
  async #go(action) {
    this.at = Math.min(Math.max(action, 0), this.last);
    redraw();
    if (this.#isLoading) return;
    this.#isLoading = true;
    while (this.game.last_action !== this.at || !this.#chancesNow) {
      if (!(await attempt(() => this.#load(this.at)))) {
        this.at = this.game.last_action;
        break;
      }
      await pause(120);
      if (this.isPlaying && this.at < this.last) {
        await pause(PLAYING_BEAT);
        if (this.isPlaying) this.at++;
      }
    }
    this.isPlaying = this.#isLoading = false;
    redraw();
  }

  /** @param {number} action All of one moment comes on screen together. */
  async #load(action) {
    const [game, chances] = await Promise.all(
      ["", "/chances"].map((part) =>
        call("GET", `${this.session.path}${part}?at_action=${action}`),
      ),
    );
    [this.events, this.game, this.#chancesNow] = [await recapOf(game), game, chances.items];
    return true;
  }

  /** All that the move on show did. */
  #caption() {
    const events = this.events.filter(
      (event) => event.action_number === this.game.last_action && !isAside(event),
    );
    const told = events.filter(({ type }) => type !== "turn_started");
    return (told.length ? told : events).map(({ text }) => text).join(" ");
  }

  #togglePlaying() {
    this.isPlaying = !this.isPlaying;
    if (this.isPlaying) this.#go(this.at < this.last ? this.at + 1 : 0);
  }

  view() {
    const { at, last, isPlaying } = this;
    const shown = this.game.last_action;
    const seek = (/** @type {number} */ action) => this.#seek(action);
    return h(
      "div",
      { class: "card stack tight replay" },
      this.chances.view(shown, this.#chancesNow, seek),
      h("input", {
        type: "range",
        min: 0,
        max: last,
        value: at,
        "aria-label": t("Move"),
        onInput: (/** @type {{target: HTMLInputElement}} */ { target }) =>
          seek(target.valueAsNumber),
      }),
      h(
        "div",
        { class: "row" },
        iconButton(t("Previous move"), "⏮", () => seek(at - 1)),
        iconButton(isPlaying ? t("Stop") : t("Play"), isPlaying ? "⏸" : "▶", () =>
          this.#togglePlaying(),
        ),
        iconButton(t("Next move"), "⏭", () => seek(at + 1)),
        h("small", { class: "grow" }, t("Move {number} of {last}", { number: shown, last })),
      ),
      h("p", { class: "moment", tabindex: 0 }, this.#caption()),
    );
  }
}
