// The form for a new game. The players stay when another board is chosen; each has its own settings.
import { create } from "../account/creating.js";
import { mayType, me } from "../account/user.js";
import { hasNewerDraft } from "../editor/draft.js";
import { askToForget, isOwnBoard } from "../game/boards.js";
import { botLabel, freeBotName, moverChoices } from "../game/pieces.js";
import { changedSettings, presetChoice, settingsBody, settingsFields } from "../game/settings.js";
import { gameLink } from "../lib/api.js";
import { button, iconButton } from "../lib/button.js";
import { form, isValid, nameInput, select } from "../lib/fields.js";
import { goingOn, link } from "../lib/navigation.js";
import { attempt } from "../lib/notices.js";
import { keep, recall, remember } from "../lib/storage.js";
import { h, icon, redraw } from "../lib/view.js";
import { t } from "../lib/words.js";
import { openQuickMatch } from "./quick-match.js";

/**
 * @typedef {object} Seat
 * @property {number} key
 * @property {string} name
 * @property {string} bot
 * @property {string} mover
 * @property {Record<string, string>} movers Its mover on each board that was looked at.
 * @property {string} madeUpName
 * @property {boolean} [isChanged]
 */

/** @type {{form: NewGame, user?: string} | undefined} It waits while another page is looked at. */
let unfinished;

export class NewGame {
  /** @type {Seat[]} */
  #seats = [];
  /** @type {Record<string, import("../game/settings.js").Settings>} By board. */
  #settingsOf = {};
  #added = 0;
  #isCreating = false;
  #boardId;

  /**
   * @param {Map<string, Ruleset>} boards
   * @param {string} wanted
   */
  constructor(boards, wanted) {
    this.boards = boards;
    this.#boardId = wanted;
    this.#addPerson();
    this.#seats[0].name = recall("name") || this.#seats[0].name;
    this.#addBot();
  }

  /** @type {(boards: Map<string, Ruleset>, wanted: string | null) => NewGame} */
  static resumed(boards, wanted) {
    if (unfinished?.user !== me()?.id) unfinished = undefined;
    unfinished ??= { form: new NewGame(boards, recall("board")), user: me()?.id };
    const { form } = unfinished;
    form.boards = boards;
    form.#choose(wanted ?? form.rules.id);
    return form;
  }

  get rules() {
    return this.boards.get(this.#boardId) ?? [...this.boards.values()][0];
  }

  get #settings() {
    this.#settingsOf[this.rules.id] ??= { name: "", size: "", listed: false, options: {} };
    return this.#settingsOf[this.rules.id];
  }

  /** The first person is the user. */
  get #me() {
    return this.#seats.find((seat) => !seat.bot);
  }

  get #typedName() {
    return this.#me && this.#me.name !== this.#me.madeUpName ? this.#me.name : "";
  }

  /** @param {string} id */
  #choose(id) {
    for (const seat of this.#seats) {
      seat.movers[this.rules.id] = seat.mover;
      seat.mover = seat.movers[id] ?? "";
    }
    this.#boardId = id;
    this.#dealMovers();
    redraw();
  }

  #dealMovers() {
    const ids = this.rules.movers.map(({ id }) => id);
    for (const seat of this.#seats.filter(({ mover }) => !ids.includes(mover))) {
      seat.mover = ids.find((id) => this.#seats.every(({ mover }) => mover !== id)) ?? "";
    }
  }

  /** @type {(name: string, bot: string) => void} */
  #add(name, bot) {
    this.#seats.push({ key: this.#added++, name, madeUpName: name, bot, mover: "", movers: {} });
    this.#dealMovers();
  }

  #addPerson() {
    this.#add(t("Player {number}", { number: this.#seats.length + 1 }), "");
  }

  #addBot() {
    this.#add(freeBotName(this.#seats), this.rules.bots[0].id);
  }

  /** Whoever invites friends may never have seen the bot that the form begins with. */
  get #seatsWithFriends() {
    const isUnseen = this.#added === 2 && this.#seats.length === 2 && !this.#seats[1].isChanged;
    return isUnseen ? this.#seats.slice(0, 1) : this.#seats;
  }

  /** @param {boolean} start */
  async #create(start) {
    if (this.#isCreating || !isValid("new-game")) return;
    const { rules } = this;
    const seats = start ? this.#seats : this.#seatsWithFriends;
    const players = seats.map((seat) => {
      const { name, mover, bot } = seat;
      return { name, mover, bot, me: seat === this.#me };
    });
    const settings = settingsBody(rules, this.#settings, this.#seats.length);
    const body = { ruleset: rules.id, players, start, ...settings };
    const goOn = goingOn();
    this.#isCreating = true;
    /** @type {Schemas["CreatedGame"] | undefined} */
    const made = await attempt(() => create("/games", body, this.#typedName));
    this.#isCreating = false;
    if (!made) return;
    unfinished = undefined;
    const tokens = Object.fromEntries(made.seats.map(({ player, token }) => [player, token ?? ""]));
    keep(made.game.id, { joinCode: made.join_code, seats: tokens });
    remember("board", rules.id);
    if (rules.id.startsWith("rs_")) remember(`ruleset.${rules.id}`, "yes");
    goOn(gameLink(made.game.id));
  }

  view() {
    const [rules, seats, settings] = [this.rules, this.#seats, this.#settings];
    const limit = t("{board} is for {least} to {most} players.", {
      board: rules.name,
      least: rules.min_players,
      most: rules.max_players,
    });
    const full = seats.length >= rules.max_players && limit;
    const tooMany = seats.length > rules.max_players && limit;
    const size = Number(settings.size) >= seats.length ? Number(settings.size) : 0;
    const hasNoRoom = this.#seatsWithFriends.length >= (size || rules.max_players);
    return form(
      { id: "new-game", class: "card stack", "aria-label": t("A new game") },
      h(
        "fieldset",
        {},
        h("legend", {}, t("Choose a game")),
        h("div", { class: "choices" }, [...this.boards.values()].map(this.#choice, this)),
        hasNewerDraft(rules.id) &&
          h(
            "p",
            { class: "warning" },
            link(
              "/?page=editor",
              {},
              t("The editor has changes to this board that are not in it yet."),
            ),
          ),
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
      presetChoice(rules, settings),
      h(
        "details",
        {},
        h(
          "summary",
          {},
          t("Options"),
          h("small", {}, changedSettings(rules, settings, seats.length)),
        ),
        settingsFields(rules, settings, seats.length),
      ),
      h(
        "div",
        { class: "row wrap" },
        button(t("Find people to play"), () => openQuickMatch(rules, this.#typedName)),
        mayType() && link("/?page=editor", { class: "button" }, t("Make your own board")),
      ),
      h(
        "div",
        { class: "launch" },
        button([icon("▶️"), t("Play now")], () => this.#create(true), {
          class: "primary big grow",
          meaning: "play",
          why: tooMany || (seats.length < rules.min_players && limit),
        }),
        button(t("Invite friends"), () => this.#create(false), {
          class: "big",
          meaning: "invite",
          why: tooMany || (hasNoRoom && t("Every seat is taken.")),
        }),
      ),
    );
  }

  /** @param {Ruleset} rules */
  #choice(rules) {
    const ages = rules.min_age ? t("Ages {age} and up.", { age: rules.min_age }) : "";
    const movers = rules.movers.slice(0, 4).map((mover) => mover.icon);
    const remove = t("Remove {player}", { player: rules.name });
    const forget = async () => {
      if (!(await askToForget(rules.id))) return;
      this.boards.delete(rules.id);
      this.#choose(this.rules.id);
    };
    return h(
      "div",
      { class: "offered", key: rules.id },
      h(
        "label",
        { class: "choice" },
        h("input", {
          type: "radio",
          name: "ruleset",
          checked: rules.id === this.rules.id,
          onChange: () => this.#choose(rules.id),
        }),
        icon(movers.join("")),
        h("b", {}, rules.name),
        h("small", {}, `${rules.description} ${ages}`),
      ),
      isOwnBoard(rules.id) && iconButton(remove, "✕", forget),
    );
  }

  /** @param {Seat} seat */
  #seat(seat) {
    const others = this.#seats.filter((other) => other !== seat);
    /** @type {[string, string][]} */
    const bots = this.rules.bots.map(({ id }) => [id, botLabel(id)]);
    const remove = () => {
      this.#seats = others;
      this.#dealMovers();
    };
    const onInput = () => {
      seat.isChanged = true;
    };
    return h(
      "li",
      { class: "seat", key: seat.key, onInput },
      select(seat, "mover", moverChoices(this.rules, others), { "aria-label": t("Mover") }),
      mayType()
        ? nameInput(seat, "name", { "aria-label": t("Name") })
        : h("b", { class: "row" }, seat === this.#me && me()?.name),
      select(seat, "bot", [["", t("Person")], ...bots], { "aria-label": t("Played by") }),
      iconButton(t("Remove {player}", { player: seat.name }), "✕", remove, { meaning: "remove" }),
    );
  }
}
