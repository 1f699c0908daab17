// The state of the table: what is on show, who is playing at this screen, and making a move.
import { Chat } from "../game/chat.js";
import { call } from "../lib/api.js";
import { quietly } from "../lib/notices.js";
import { redraw } from "../lib/view.js";
import { Story } from "./story.js";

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
    this.rules = session.rules;
    this.story = new Story(session, game);
    this.chat = new Chat(session);
    this.#askWhyNot();
  }

  close() {
    this.story.close();
    this.replay?.close();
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

  /** @param {string} id */
  pick(id) {
    this.#picked = { id, version: this.game.version };
  }

  /** @type {(events: GameEvent[], game: Game) => void} */
  update(events, game) {
    this.story.add(events, game);
    this.#askWhyNot();
  }

  /** One round of requests at a time, however fast the game goes. */
  async #askWhyNot() {
    if (this.#isAskingWhy) return;
    this.#isAskingWhy = true;
    for (let version = -1; version !== this.game.version && !this.game.result; redraw()) {
      version = this.game.version;
      const requests = this.mine.map(async ({ id }) => {
        const path = `${this.session.path}/players/${id}/unavailable_actions`;
        this.refusals[id] = (await quietly(call("GET", path, { tries: 2 })))?.items;
      });
      await Promise.all(requests);
    }
    this.#isAskingWhy = false;
  }

  /** @type {(player: {id: string}, action: GameAction) => Promise<Game | undefined>} */
  async act(player, action) {
    if (this.isSending) return undefined;
    const { session } = this;
    this.isSending = true;
    try {
      return (await session.send("POST", "/actions", session.keys.seats[player.id], action))?.game;
    } finally {
      this.isSending = false;
    }
  }

  /** @type {(player: Player, bot: string) => Promise<unknown>} With "none" it is taken back. */
  handTo(player, bot) {
    const { seats, host } = this.session.keys;
    return this.session.send("PATCH", `/players/${player.id}`, seats[player.id] ?? host, { bot });
  }

  /** @param {boolean} paused */
  setPaused(paused) {
    return this.session.send("PATCH", "", this.session.keys.host, { paused });
  }
}
