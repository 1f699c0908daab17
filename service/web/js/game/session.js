// One game as this browser knows it: its rule set, its latest state, and the seats held here.
import { call, gamePath } from "../lib/api.js";
import { attempt } from "../lib/notices.js";
import { keysOf } from "../lib/storage.js";
import { Feed } from "./feed.js";

const RECAP = 200;

/** @type {(game: Game) => Promise<GameEvent[]>} The last that led up to it. */
export async function recapOf(game) {
  const limit = Math.min(RECAP, game.last_event);
  const query = `after=${game.last_event - limit}&limit=${limit}`;
  return (await call("GET", `${gamePath(game.id)}/events?${query}`)).items;
}

export class Session {
  /** @type {(events: GameEvent[], game: Game) => void} */
  onUpdate = () => {};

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
      this.events = this.events.concat(fresh);
      this.onUpdate(fresh, next);
    });
  }

  get game() {
    return this.feed.game;
  }

  get keys() {
    return keysOf(this.game.id);
  }

  /** The players whose tokens this browser holds. */
  get seated() {
    const { seats } = this.keys;
    return this.game.players.filter((player) => seats[player.id]);
  }

  /**
   * Sends a request about this game. A refusal shows its reason, and gives undefined.
   * @param {string} method
   * @param {string} path
   * @param {string | undefined} token
   * @param {object} [body]
   */
  async send(method, path, token, body = undefined) {
    const reply = await attempt(() => call(method, this.path + path, { token, body }));
    if (reply?.game) this.feed.accept(reply.events ?? [], reply.game);
    return reply;
  }
}
