// Going back through a finished game. It keeps its own copy, so news of a rematch leaves it be.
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

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.game = session.game;
    this.events = session.events;
    this.last = session.game.last_action;
    /** The action that is wanted. `game` follows it. */
    this.at = this.last;
    this.chances = new Chances(session);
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
    while (this.game.last_action !== this.at) {
      const moment = await attempt(async () => {
        const game = await call("GET", `${this.session.path}?at_action=${this.at}`);
        return { game, events: await recapOf(game) };
      });
      Object.assign(this, moment ?? { at: this.game.last_action, isPlaying: false });
      redraw();
      await pause(120);
      if (this.isPlaying && this.at < this.last) {
        await pause(PLAYING_BEAT);
        if (this.isPlaying) this.at++;
      }
    }
    this.isPlaying = this.#isLoading = false;
    redraw();
  }

  #togglePlaying() {
    this.isPlaying = !this.isPlaying;
    if (this.isPlaying) this.#go(this.at < this.last ? this.at + 1 : 0);
  }

  view() {
    const { at, last, isPlaying } = this;
    const seek = (/** @type {number} */ action) => this.#seek(action);
    return h(
      "div",
      { class: "card stack tight replay" },
      this.chances.view(at, seek),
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
        h("small", { class: "grow" }, t("Move {number} of {last}", { number: at, last })),
      ),
      h(
        "p",
        { class: "moment" },
        this.events.findLast(({ type }) => type !== "turn_started")?.text,
      ),
    );
  }
}
