// One game as this browser knows it: its rule set, its latest state, and the seats held here.
import { isBlocked } from "../account/people.js";
import { keysFor, tableToken } from "../account/user.js";
import { call, gamePath } from "../lib/api.js";
import { attempt, quietly } from "../lib/notices.js";
import { redraw } from "../lib/view.js";
import { Chat } from "./chat.js";
import { eventsBetween, Feed } from "./connection.js";
import { playerOf } from "./pieces.js";

export const RECAP = 200;

/** @type {(game: Game) => Promise<GameEvent[]>} The last that led up to it. */
export const recapOf = (game) => eventsBetween(game, game.last_event - RECAP, game.last_event);

export class Session {
  /** @type {(events: GameEvent[], game: Game) => void} */
  onUpdate = () => {};
  #heardWith = "";

  /**
   * @param {Ruleset} rules
   * @param {Game} game
   * @param {GameEvent[]} events
   */
  constructor(rules, game, events) {
    this.rules = rules;
    this.events = events;
    this.path = gamePath(game.id);
    this.feed = new Feed(game, (fresh, next) => {
      // After a failover, the game may have gone back.
      const kept = this.events.filter(({ seq }) => seq <= next.last_event - fresh.length);
      this.events = kept.concat(fresh);
      this.chat.add(fresh);
      const isRewritten = fresh.some(({ type }) =>
        ["message_removed", "user_erased"].includes(type),
      );
      if (isRewritten) quietly(this.#readWordsAgain());
      this.hearIfSeated();
      this.onUpdate(fresh, next);
    });
    this.chat = new Chat(this);
  }

  get game() {
    return this.feed.game;
  }

  get keys() {
    return keysFor(this.game);
  }

  /** The players whose tokens this browser holds. */
  get seated() {
    const { seats } = this.keys;
    return this.game.players.filter((player) => seats[player.id]);
  }

  /** @param {GameEvent[]} events Gives them without what blocked users have said. */
  heard(events) {
    const blocked = this.game.players.filter(({ user }) => isBlocked(user));
    if (!blocked.length) return events;
    return events.filter(
      ({ type, player }) => type !== "said" || !isBlocked(playerOf(this.game, player)?.user),
    );
  }

  /** What was said before this browser had a seat can be read once it has one. */
  hearIfSeated() {
    const token = tableToken(this.game);
    if (!token || token === this.#heardWith) return;
    this.#heardWith = token;
    const known = [...this.events, ...this.chat.messages];
    if (known.some((event) => event.private)) quietly(this.#readWordsAgain());
  }

  async readEarlier() {
    const last = this.events[0].seq - 1;
    const earlier = await attempt(() => eventsBetween(this.game, last - RECAP, last));
    if (earlier && this.events[0].seq === last + 1) this.events = earlier.concat(this.events);
  }

  /** In another language. */
  async reword() {
    this.feed.reconnect();
    [this.rules] = await Promise.all([
      call("GET", `/rulesets/${this.rules.id}`),
      this.#readWordsAgain(),
    ]);
  }

  async #readWordsAgain() {
    const after = this.events[0].seq - 1;
    const [read] = await Promise.all([
      eventsBetween(this.game, after, this.game.last_event),
      this.chat.load(),
    ]);
    this.events = this.events.map((event) => read[event.seq - after - 1] ?? event);
    redraw();
  }

  /**
   * Sends a request about this game, and shows what its reply brings.
   * @type {(method: string, path: string, token: string | undefined, body?: object) => Promise<any>}
   */
  async request(method, path, token, body) {
    const reply = await call(method, this.path + path, { token, body });
    if (reply.game) this.feed.accept(reply.events ?? [], reply.game);
    return reply;
  }

  /** @type {Session["request"]} A refusal shows its reason, and gives undefined. */
  send(method, path, token, body) {
    return attempt(() => this.request(method, path, token, body));
  }
}
