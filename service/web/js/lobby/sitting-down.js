// The form for taking a seat, or the reason why there is none to take.
import { inbox } from "../account/inbox.js";
import { mayType, me, noteName } from "../account/user.js";
import { codeInLink, join } from "../game/joining.js";
import { moverChoices } from "../game/pieces.js";
import { playAgain } from "../game/rematch.js";
import { call, gamePath, hasCode } from "../lib/api.js";
import { button } from "../lib/button.js";
import { field, form, input, isValid, nameInput, select } from "../lib/fields.js";
import { attempt } from "../lib/notices.js";
import { recall } from "../lib/storage.js";
import { h } from "../lib/view.js";
import { t } from "../lib/words.js";

export class SittingDown {
  code = "";
  #wish = { name: "", mover: "" };
  #codeInLink = "";
  #wasRefused = false;
  #isAsking = false;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    if (!session.seated.length) this.#wish.name = recall("name") || (me()?.name ?? "");
  }

  get #isInvited() {
    return inbox.invitations.some(({ id }) => id === this.session.game.id);
  }

  /** For somebody who has no seat here. */
  view() {
    const { game, keys, events } = this.session;
    const wasRemoved = events.some(
      ({ type, player = "", by }) =>
        type === "player_left" && by && !keys.host && (keys.seats[player] || keys.sat === player),
    );
    const { previous } = keys;
    if (game.expected && !wasRemoved && (previous || this.#isInvited)) {
      const comeBack = () =>
        attempt(async () =>
          previous ? playAgain(await call("GET", gamePath(previous))) : join(game, {}, ""),
        );
      return button(t("Take your seat again"), comeBack, {
        class: "primary big",
        meaning: "return",
      });
    }
    if (wasRemoved)
      return h("p", { class: "warning", role: "alert" }, t("The host has removed you."));
    return game.free_seats
      ? this.#form()
      : h("p", {}, t("Every seat is taken, but you can watch."));
  }

  /** For a screen that has a seat already. */
  folded() {
    return h("details", {}, h("summary", {}, t("Another player at this screen")), this.#form());
  }

  #form() {
    const { game, rules, keys, seated } = this.session;
    if (this.#codeInLink !== codeInLink()) {
      this.code = this.#codeInLink = codeInLink();
      this.#wasRefused = false;
    }
    const wish = this.#wish;
    // The server wants a name for a seat that is no user's, though it may not use it.
    if (!mayType()) wish.name = t("Player {number}", { number: game.players.length + 1 });
    const hasWayIn = keys.host || keys.joinCode || game.listed || codeInLink() || this.#isInvited;
    const movers = moverChoices(rules, game.players);
    const sitDown = () => this.#sitDown();
    return form(
      { id: "sit-down", class: "stack", onEnter: sitDown },
      (this.#wasRefused || !hasWayIn) && [
        h("p", {}, t("This link lacks the right join code. Ask for the whole link, or the code.")),
        field(t("Join code"), input(this, "code", { required: true, maxlength: 40 })),
      ],
      h(
        "div",
        { class: "row wrap end" },
        mayType() && field(seated.length ? t("Name") : t("Your name"), nameInput(wish, "name")),
        field(t("Mover"), select(wish, "mover", [["", t("Any mover")], ...movers])),
        button(t("Sit down"), sitDown, { class: "primary", meaning: "sit" }),
      ),
    );
  }

  async #sitDown() {
    if (this.#isAsking || !isValid("sit-down")) return;
    const [{ game, seated }, wish] = [this.session, this.#wish];
    this.#isAsking = true;
    await attempt(async () => {
      try {
        await join(game, { ...wish }, this.code);
        this.session.hearIfSeated();
        if (!seated.length) await noteName(wish.name);
        Object.assign(wish, { name: "", mover: "" });
        this.#wasRefused = false;
      } catch (error) {
        this.#wasRefused ||= hasCode(error, "wrong_join_code");
        throw error;
      } finally {
        this.#isAsking = false;
      }
    });
  }
}
