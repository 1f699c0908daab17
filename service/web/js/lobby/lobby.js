// The lobby: who has sat down, the invitation, the options, and the start.
import { closeButton } from "../game/closing.js";
import { freeBotName } from "../game/pieces.js";
import { presetChoice, settingsBody, settingsFields, settingsSummary } from "../game/settings.js";
import { button } from "../lib/button.js";
import { confirm, openDialog } from "../lib/dialogs.js";
import { form, isValid } from "../lib/fields.js";
import { card, frame, hero } from "../lib/frame.js";
import { link } from "../lib/navigation.js";
import { h } from "../lib/view.js";
import { t, together } from "../lib/words.js";
import { Inviting, offersLink } from "./inviting.js";
import { seatList } from "./seats.js";
import { SittingDown } from "./sitting-down.js";

export class Lobby {
  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.sittingDown = new SittingDown(session);
    this.inviting = new Inviting(session);
  }

  view() {
    const { game, rules, keys, seated, events, chat } = this.session;
    const hasWayIn = Boolean(keys.joinCode || game.listed);
    const hasRoom = Boolean(game.free_seats);
    const mayInvite = hasRoom && Boolean(keys.host || (seated.length && offersLink(this.session)));
    const counts = { count: game.players.length, size: game.table_size ?? rules.max_players };
    const news = this.session
      .heard(events)
      .filter(({ type }) => type !== "said" && type !== "game_created")
      .slice(-3);
    return frame(
      hero(game.name ?? rules.name, this.#state()),
      !seated.length && card(t("Join this game"), this.sittingDown.view()),
      mayInvite && card(t("Invite friends"), this.inviting.view()),
      card(
        t("Players: {count} of {size}", counts),
        seatList(this.session),
        seated.length > 0 && hasRoom && hasWayIn && this.sittingDown.folded(),
        h(
          "div",
          { role: "log", "aria-label": t("What has happened") },
          news.map(({ seq, text }) => h("small", { key: seq }, text)),
        ),
      ),
      card(
        rules.name,
        settingsSummary(rules, game),
        keys.host &&
          h(
            "div",
            { class: "pair" },
            button(t("Change the table"), () => openSettings(this.session)),
            closeButton(this.session),
          ),
      ),
      game.options.chat && card(t("Chat"), chat.view()),
      this.#launch(),
    );
  }

  /** A rematch with no host can get no other players. */
  get #isDeserted() {
    const { game, rules, keys } = this.session;
    const isClosed = !(game.expected || game.listed || keys.host || keys.joinCode);
    return isClosed && game.any_seat_may_start && game.players.length < rules.min_players;
  }

  #state() {
    const { game, keys, isConnected } = this.session;
    if (!isConnected) return t("Reconnecting…");
    if (game.expected) return t("Waiting for {player}", { player: together(game.expected) });
    if (this.#isDeserted) return t("The others are not coming back.");
    if (game.table_size) return t("The game starts when every seat is taken.");
    if (keys.host || game.any_seat_may_start) return t("Start the game when everybody is here.");
    return t("The host will start the game.");
  }

  #launch() {
    const { session } = this;
    const { game, rules, keys, seated } = session;
    const token = keys.host ?? (game.any_seat_may_start ? keys.seats[seated[0]?.id] : undefined);
    if (this.#isDeserted) return link("/", { class: "button primary big" }, t("A new game"));
    if (!token) return null;
    const question = t("The game will start without {player}.", {
      player: together(game.expected ?? []),
    });
    const start = async () =>
      (!game.expected || (await confirm(question, t("Start the game")))) &&
      session.send("POST", "/start", token);
    const bot = { name: freeBotName(game.players), bot: rules.bots[0].id };
    return h(
      "div",
      { class: "launch card" },
      button(t("Start the game"), start, {
        class: "primary big grow",
        meaning: "start",
      }),
      keys.host &&
        button(t("+ Bot"), () => session.send("POST", "/players", token, bot), {
          class: "big",
          meaning: "bot",
          why: !game.free_seats && t("Every seat is taken."),
        }),
    );
  }
}

/** @param {Session} session */
function openSettings(session) {
  const { game, rules } = session;
  const settings = {
    name: game.name ?? "",
    size: String(game.table_size ?? ""),
    listed: game.listed,
    options: { ...game.options },
  };
  /** @param {() => void} close */
  async function save(close) {
    // The API takes an empty name for none given. A table with no name shows its board's.
    const name = settings.name.trim() || (game.name ? rules.name.slice(0, 40) : "");
    const body = settingsBody(rules, { ...settings, name }, session.game.players.length);
    if (isValid("settings") && (await session.send("PATCH", "", session.keys.host, body))) close();
  }
  openDialog(
    t("Change the table"),
    (close) =>
      form(
        { id: "settings", class: "stack" },
        presetChoice(rules, settings),
        settingsFields(rules, settings, session.game.players.length, Boolean(game.table_size)),
        h(
          "div",
          { class: "launch" },
          button(t("Save"), () => save(close), { class: "primary big grow", meaning: "save" }),
        ),
      ),
    "wide",
  );
}
