// The state of the table: what is on show, who is playing at this screen, and making a move.
import { call } from "../lib/api.js";
import { attempt, quietly } from "../lib/notices.js";
import { redraw } from "../lib/view.js";
import { Story } from "./animation.js";
import { openTyping } from "./dialogs/typing.js";
import { Orders } from "./orders.js";

export class Table {
  /** @type {Record<string, Schemas["UnavailableAction"][] | undefined>} By player. */
  refusals = {};
  /** @type {import("./stage/replay.js").Replay | undefined} */
  replay;
  isSending = false;
  /** The seat that was picked at a shared screen, and the game's version then. */
  #picked = { id: "", version: -1 };
  #isAskingWhy = false;

  /**
   * @param {Session} session
   * @param {Game} game Where the story begins.
   */
  constructor(session, game) {
    this.session = session;
    this.story = new Story(session, game);
    this.orders = new Orders(session);
    this.#askWhyNot();
    addEventListener("keydown", this.#onKey);
  }

  close() {
    this.story.close();
    this.replay?.close();
    removeEventListener("keydown", this.#onKey);
  }

  /** @param {KeyboardEvent} event */
  #onKey = (event) => {
    const isTyping = event.target instanceof HTMLInputElement || document.getElementById("typing");
    if (event.key !== "/" || isTyping || !this.seat || this.game.result) return;
    event.preventDefault();
    openTyping(this);
  };

  get rules() {
    return this.session.rules;
  }

  /** The latest state, which moves are made in. */
  get game() {
    return this.session.game;
  }

  /** What the board shows. It lags while events are acted out, and goes back in a replay. */
  get shown() {
    return this.replay ?? this.story;
  }

  /** Whether the board has got as far as the decision that the game waits for. */
  get isCaughtUp() {
    const [shown, latest] = [this.story.game, this.game];
    return shown.turn?.decision === latest.turn?.decision && shown.status === latest.status;
  }

  /** The players at this screen who are still in. */
  get mine() {
    return this.session.seated.filter((player) => !player.out);
  }

  /** The one whom the controls are for. Bidders who share a screen take turns. */
  get seat() {
    const { mine, game } = this;
    const people = mine.filter(({ bot }) => !bot);
    const picked = mine.find(({ id }) => id === this.#picked.id);
    if (picked && this.#picked.version === game.version) return picked;
    const awaited = people.filter(({ id }) => game.turn?.waiting_for.includes(id));
    const place = (/** @type {string | undefined} */ id) =>
      game.players.findIndex((player) => player.id === id);
    const next = awaited.find(({ id }) => place(id) > place(game.auction?.high_bidder));
    return next ?? awaited.at(0) ?? people.at(0) ?? mine.at(0);
  }

  /** The spaces that the seat is to choose among, to move to or to put a booth on. */
  get choices() {
    const actions = this.isCaughtUp && !this.seat?.bot ? this.seat?.legal_actions : undefined;
    return actions?.filter(({ action }) => ["move_to", "place_booth"].includes(action.type)) ?? [];
  }

  /** @param {string} id */
  pick(id) {
    this.#picked = { id, version: this.game.version };
  }

  /** @type {(events: GameEvent[], game: Game) => void} */
  update(events, game) {
    this.story.add(events, game);
    this.#askWhyNot();
    if (events.some(({ by }) => by === "order")) this.orders.read();
  }

  reword() {
    this.replay?.reword();
    return this.#askWhyNot();
  }

  /** One round of requests at a time, however fast the game goes. */
  async #askWhyNot() {
    if (this.#isAskingWhy) return;
    this.#isAskingWhy = true;
    for (let version = -1; version !== this.game.version && !this.game.result; redraw()) {
      version = this.game.version;
      const requests = this.mine.map(async ({ id }) => {
        const path = `${this.session.path}/players/${id}/unavailable_actions`;
        this.refusals[id] = (await quietly(call("GET", path, { patience: 1 })))?.items;
      });
      await Promise.all(requests);
    }
    this.#isAskingWhy = false;
  }

  /** @type {(player: {id: string}, action: GameAction) => Promise<Schemas["ActionResult"] | undefined>} A refusal shows, and gives undefined. */
  act(player, action) {
    return attempt(() =>
      this.#send(player, (seat) => this.session.table.act(/** @type {any} */ (action), seat)),
    );
  }

  /** @type {(player: {id: string}, text: string) => Promise<Schemas["BatchResult"]>} Moves in notation, all or none. */
  say(player, text) {
    return this.#send(player, (seat) => this.session.table.batch({ text }, seat));
  }

  /** @type {(player: {id: string}, move: (seat: {token: string, player: string}) => Promise<any>) => Promise<any>} */
  async #send({ id }, move) {
    this.isSending = true;
    try {
      return await move({ token: this.session.keys.seats[id], player: id });
    } finally {
      this.isSending = false;
    }
  }

  /** @type {(player: Player, bot: string) => Promise<unknown>} With "none" it is taken back. */
  handTo(player, bot) {
    const { seats, host } = this.session.keys;
    return this.session.send("PATCH", `/players/${player.id}`, seats[player.id] ?? host, { bot });
  }

  /** @param {Schemas["UpdateGameRequest"]} change */
  change(change) {
    return this.session.send("PATCH", "", this.session.keys.host, change);
  }
}
