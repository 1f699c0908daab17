// The form for a new game. Choosing another board keeps all that was filled in.
import { botLabel, freeBotName, moverChoices } from "../game/pieces.js";
import { settingsBody, settingsFields } from "../game/settings.js";
import { gameLink } from "../lib/api.js";
import { button, iconButton } from "../lib/button.js";
import { form, isValid, nameInput, select } from "../lib/fields.js";
import { attempt } from "../lib/notices.js";
import { keep, recall, remember } from "../lib/storage.js";
import { goingOn, h, icon, redraw } from "../lib/view.js";
import { t } from "../lib/words.js";
import { create } from "./creating.js";
import { openOwnBoard } from "./own-board.js";
import { openQuickMatch } from "./quick-match.js";

/**
 * `movers` has the seat's mover on each board that was looked at.
 * @typedef {{key: number, name: string, bot: string, mover: string, movers: Record<string, string>}} Seat
 */

export class NewGame {
  /** @type {Map<string, Ruleset>} */
  rulesets = new Map();
  /** @type {Seat[]} */
  seats = [];
  /** @type {import("../game/settings.js").Settings} */
  settings = { name: "", size: "", listed: false, options: {} };
  #added = 0;
  #isCreating = false;

  /** @param {Ruleset} rules */
  constructor(rules) {
    this.rules = rules;
    this.#addPerson(recall("name"));
    this.#addBot();
  }

  /** @type {(rulesets: Map<string, Ruleset>, wanted?: string) => void} */
  offer(rulesets, wanted = this.rules.id) {
    this.rulesets = rulesets;
    this.#choose(rulesets.get(wanted) ?? [...rulesets.values()][0]);
  }

  /** @param {Ruleset} rules */
  #choose(rules) {
    for (const seat of this.seats) {
      seat.movers[this.rules.id] = seat.mover;
      seat.mover = seat.movers[rules.id] ?? "";
    }
    this.rules = rules;
    this.rulesets.set(rules.id, rules);
    this.#dealMovers();
    document.body.classList.toggle("young", rules.min_age < 8);
    redraw();
  }

  #dealMovers() {
    const ids = this.rules.movers.map(({ id }) => id);
    for (const seat of this.seats.filter(({ mover }) => !ids.includes(mover))) {
      seat.mover = ids.find((id) => this.seats.every(({ mover }) => mover !== id)) ?? "";
    }
  }

  /** @type {(name: string, bot: string) => void} */
  #add(name, bot) {
    this.seats.push({ key: this.#added++, name, bot, mover: "", movers: {} });
    this.#dealMovers();
  }

  #addPerson(name = "") {
    this.#add(name || t("Player {number}", { number: this.seats.length + 1 }), "");
  }

  #addBot() {
    this.#add(freeBotName(this.seats), this.rules.bots[0].id);
  }

  /** @param {boolean} start */
  async #create(start) {
    if (this.#isCreating || !isValid("new-game")) return;
    // Whoever invites friends may never have seen the bot that the form begins with.
    const isUntouched = this.#added === 2 && this.seats.length === 2 && this.seats[1].bot;
    const seats = !start && isUntouched ? this.seats.slice(0, 1) : this.seats;
    const players = seats.map(({ name, bot, mover }) => ({ name, mover, bot: bot || null }));
    const settings = settingsBody(this.rules, this.settings);
    const body = { ruleset: this.rules.id, players, start, ...settings };
    const goOn = goingOn();
    this.#isCreating = true;
    /** @type {Schemas["CreatedGame"] | undefined} */
    const made = await attempt(() => create("/games", body));
    this.#isCreating = false;
    if (!made) return;
    const tokens = Object.fromEntries(made.seats.map(({ player, token }) => [player, token ?? ""]));
    keep(made.game.id, { host: made.host_token, joinCode: made.join_code, seats: tokens });
    remember("name", this.#firstName);
    goOn(gameLink(made.game.id));
  }

  get #firstName() {
    return this.seats.find((seat) => !seat.bot)?.name ?? "";
  }

  view() {
    const { rules, seats } = this;
    const limit = t("{board} is for {least} to {most} players.", {
      board: rules.name,
      least: rules.min_players,
      most: rules.max_players,
    });
    const full = seats.length >= rules.max_players && limit;
    const tooMany = seats.length > rules.max_players && limit;
    return form(
      { id: "new-game", class: "card stack", "aria-label": t("A new game") },
      h(
        "fieldset",
        {},
        h("legend", {}, t("Choose a game")),
        h("div", { class: "choices" }, [...this.rulesets.values()].map(this.#choice, this)),
      ),
      h(
        "fieldset",
        { class: "stack" },
        h("legend", {}, t("Who is playing here?")),
        h("ul", { class: "stack" }, seats.map(this.#seat, this)),
        tooMany && h("p", { class: "warning" }, tooMany),
        h(
          "div",
          { class: "row" },
          button(t("+ Person"), () => this.#addPerson(), { why: full, meaning: "person" }),
          button(t("+ Bot"), () => this.#addBot(), { why: full, meaning: "bot" }),
        ),
      ),
      h(
        "details",
        {},
        h("summary", {}, t("Options")),
        settingsFields(rules, this.settings, seats.length),
      ),
      h(
        "div",
        { class: "row wrap" },
        button(t("Find people to play"), () => openQuickMatch(rules, this.#firstName)),
        button(t("Load your own board"), () => openOwnBoard((own) => this.#choose(own))),
      ),
      h(
        "div",
        { class: "launch" },
        button(t("Play now"), () => this.#create(true), {
          class: "primary big grow",
          meaning: "play",
          why: tooMany || (seats.length < rules.min_players && limit),
        }),
        button(t("Invite friends"), () => this.#create(false), {
          class: "big",
          meaning: "invite",
          why: tooMany,
        }),
      ),
    );
  }

  /** @param {Ruleset} rules */
  #choice(rules) {
    const ages = rules.min_age ? t("Ages {age} and up.", { age: rules.min_age }) : "";
    const movers = rules.movers.slice(0, 4).map((mover) => mover.icon);
    return h(
      "label",
      { class: "choice", key: rules.id },
      h("input", {
        type: "radio",
        name: "ruleset",
        checked: rules.id === this.rules.id,
        onChange: () => this.#choose(rules),
      }),
      icon(movers.join("")),
      h("b", {}, rules.name),
      h("small", {}, `${rules.description} ${ages}`),
    );
  }

  /** @param {Seat} seat */
  #seat(seat) {
    const others = this.seats.filter((other) => other !== seat);
    /** @type {[string, string][]} */
    const bots = this.rules.bots.map(({ id }) => [id, botLabel(id)]);
    const remove = () => {
      this.seats = others;
      this.#dealMovers();
    };
    return h(
      "li",
      { class: "seat", key: seat.key },
      select(seat, "mover", moverChoices(this.rules, others), { "aria-label": t("Mover") }),
      nameInput(seat, "name", { "aria-label": t("Name") }),
      select(seat, "bot", [["", t("Person")], ...bots], { "aria-label": t("Played by") }),
      iconButton(t("Remove {player}", { player: seat.name }), "✕", remove, { meaning: "remove" }),
    );
  }
}
