// The lobby: who has sat down, the invitation, and the start.
import { call, gameLink, gamePath, randomText } from "./api.js";
import { attempt } from "./dialogs.js";
import { button, field, fill, form, h, select } from "./dom.js";
import { botName } from "./home.js";
import { keep, keysOf, recall, remember } from "./keyring.js";
import { badge } from "./pieces.js";

export class Lobby {
  /**
   * @param {HTMLElement} main
   * @param {Ruleset} rules
   * @param {Game} game
   */
  constructor(main, rules, game) {
    this.rules = rules;
    this.game = game;
    this.path = gamePath(game.id);
    this.card = h("div", { class: "card stack" });
    this.news = h("p", { class: "unseen", role: "status" });
    const heading = h(
      "div",
      { class: "hero" },
      h("h1", {}, rules.name),
      h("p", {}, "Waiting for everybody to sit down."),
    );
    main.replaceChildren(h("div", { class: "page stack" }, heading, this.card, this.news));
    this.update([], game);
  }

  /**
   * @param {GameEvent[]} events
   * @param {Game} game
   */
  update(events, game) {
    this.game = game;
    this.news.textContent = events.map((event) => event.text).join(" ");
    const { host, joinCode, seats } = keysOf(game.id);
    const isSeated = game.players.some((player) => seats[player.id]);
    const hasRoom = game.players.length < this.rules.max_players;
    const mayJoin = Boolean(joinCode || game.listed);
    const addBot = () =>
      this.join({ name: botName(this.game.players.length), bot: this.rules.bots[0].id });
    const start = () => attempt(() => call("POST", `${this.path}/start`, { token: host }));
    fill(
      this.card,
      h("h2", {}, `Players (${game.players.length} of ${this.rules.max_players})`),
      h(
        "ul",
        { class: "stack" },
        game.players.map((player) => this.seat(player, seats[player.id], host)),
      ),
      h("div", {}, hasRoom && mayJoin && this.joinForm(isSeated)),
      h("div", {}, hasRoom && mayJoin && (isSeated || host) && this.invitation(joinCode)),
      host
        ? h(
            "div",
            { class: "row" },
            button("Start the game", start, "primary big grow"),
            hasRoom && button("+ Bot", addBot, "big"),
          )
        : h(
            "p",
            {},
            isSeated || (hasRoom && mayJoin)
              ? "The host will start the game."
              : "You are watching.",
          ),
    );
  }

  /**
   * @param {Player} player
   * @param {string | undefined} own
   * @param {string | undefined} host
   */
  seat(player, own, host) {
    const token = own ?? host;
    const leave = () =>
      attempt(() => call("DELETE", `${this.path}/players/${player.id}`, { token }));
    const remark = player.bot ? `Bot: ${player.bot}` : own && "At this screen";
    return h(
      "li",
      { class: "row", "data-player": player.id, "data-own": Boolean(own) },
      badge(this.rules, player),
      h("span", { class: "grow" }, h("b", {}, player.name), h("small", {}, remark)),
      token &&
        h(
          "button",
          { type: "button", class: "quiet", "aria-label": `Remove ${player.name}`, onclick: leave },
          "✕",
        ),
    );
  }

  /** @param {boolean} isSeated */
  joinForm(isSeated) {
    const free = this.rules.movers.filter(({ id }) =>
      this.game.players.every((player) => player.mover !== id),
    );
    const name = h("input", { name: "name", required: true, maxlength: 40, "data-key": "name" });
    name.defaultValue = isSeated ? "" : recall("name");
    /** @param {FormData} values */
    const sitDown = async (values) => {
      if (!isSeated) remember("name", String(values.get("name")));
      const player = {
        name: values.get("name"),
        mover: values.get("mover"),
        entropy: randomText(),
      };
      name.form?.reset();
      await this.join(player);
    };
    return form(
      { class: "row wrap end", "data-seated": isSeated },
      sitDown,
      field(isSeated ? "Another player at this screen" : "Your name", name),
      field(
        "Mover",
        select(
          free.map((mover) => [mover.id, `${mover.icon} ${mover.name}`]),
          { name: "mover" },
        ),
      ),
      h("button", { class: isSeated ? "" : "primary" }, "Sit down"),
    );
  }

  /** @param {string | undefined} joinCode */
  invitation(joinCode) {
    // In the fragment, the code is sent to no server and lands in no log.
    const value = location.origin + gameLink(this.game.id) + (joinCode ? `#join=${joinCode}` : "");
    const link = h("input", { readonly: true, value, onfocus: () => link.select() });
    const copy = async () => {
      link.select();
      const copied = await navigator.clipboard?.writeText(value).then(
        () => true,
        () => false,
      );
      copier.textContent = copied || document.execCommand("copy") ? "Copied" : "Copy it by hand";
    };
    const copier = button("Copy", copy);
    return h("div", { class: "row end" }, field("Invitation link", link), copier);
  }

  /** @param {object} player */
  async join(player) {
    const { host, joinCode } = keysOf(this.game.id);
    const body = { ...player, join_code: joinCode };
    /** @type {Schemas["JoinedGame"] | undefined} */
    const joined = await attempt(() => call("POST", `${this.path}/players`, { body, token: host }));
    if (!joined?.token) return;
    keep(this.game.id, { seats: { [joined.player]: joined.token } });
    // The stream may have been quicker than the reply that brought the token.
    if (this.card.isConnected) this.update([], this.game);
  }
}
