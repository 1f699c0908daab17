// One game as this browser knows it: its rule set, its latest state, and the seats held here.
import { isBlocked } from "../account/people.js";
import { keysFor, tableToken, userToken } from "../account/user.js";
import { call, clientFor, forgetIfEnded, gamePath, Problem } from "../lib/api.js";
import { attempt, quietly } from "../lib/notices.js";
import { discard, recall, remember } from "../lib/storage.js";
import { pause, redraw } from "../lib/view.js";
import { t } from "../lib/words.js";
import { Chat } from "./chat.js";
import { playerOf } from "./pieces.js";

const RECAP = 200;
/** After so many seconds without a word, it asks whether the server is still there. */
const QUIET = 4;
/** A long poll shows its seat as present for a few seconds longer than this. */
const STILL_HERE = 10;
const TYPED = ["said", "player_changed"];

/** @param {GameEvent} event */
const changesEarlierWords = ({ type, by }) =>
  ["message_removed", "user_erased"].includes(type) || (type === "player_changed" && by === "app");

/** @type {(game: Game, after: number, last: number) => Promise<GameEvent[]>} */
async function eventsBetween(game, after, last) {
  const events = [];
  for (let start = Math.max(after, 0); start < last; start += 1000) {
    const path = `${gamePath(game.id)}/events?after=${start}&limit=${Math.min(last - start, 1000)}`;
    events.push(...(await call("GET", path, { token: tableToken(game) })).items);
  }
  return events;
}

/** @type {(game: Game) => Promise<GameEvent[]>} The last that led up to it. */
export const recapOf = (game) => eventsBetween(game, game.last_event - RECAP, game.last_event);

/** @param {{game: Game, events: GameEvent[]}} holder A session or a replay, whose events grow. */
export async function readEarlier(holder) {
  const last = holder.events[0].seq - 1;
  const earlier = await attempt(() => eventsBetween(holder.game, last - RECAP, last));
  if (earlier && holder.events[0].seq === last + 1) holder.events = earlier.concat(holder.events);
}

export class Session {
  /** @type {(events: GameEvent[], game: Game) => void} */
  onUpdate = () => {};
  isConnected = true;
  /** @type {Problem | undefined} Why the game can no longer be followed. */
  ending;
  /** @type {string[]} */
  present = [];
  /** What has been reported from this page. */
  reported = new Set();
  #following = new AbortController();
  /** @type {Record<string, string>} Each player's user, with those who left. */
  #users;

  /**
   * @param {Ruleset} rules
   * @param {Game} game
   * @param {GameEvent[]} events
   */
  constructor(rules, game, events) {
    this.rules = rules;
    this.game = game;
    this.events = events;
    this.path = gamePath(game.id);
    this.chat = new Chat(this);
    this.#users = JSON.parse(recall(`users.${game.id}`) || "{}");
    this.#noteUsers();
    this.table = this.#follow();
  }

  close() {
    this.#following.abort();
  }

  get isFollowed() {
    return !(this.#following.signal.aborted || this.ending);
  }

  /** Afresh, with the token and the language of this moment. */
  #follow() {
    this.close();
    this.#following = new AbortController();
    const token = tableToken(this.game) ?? userToken();
    const table = clientFor().table(this.game.id, { token });
    table.game = this.game; // With it, an update can tell of a server that never answers.
    this.#readUpdates(table, this.#following.signal);
    this.#keepOtherSeatsPresent(token, this.#following.signal);
    return table;
  }

  /** @type {(table: import("../../passgo.js").Table, signal: AbortSignal) => Promise<void>} */
  async #readUpdates(table, signal) {
    const following = { signal, stay: true, after: this.game.last_event, probe: QUIET };
    try {
      for await (const update of table.follow(following)) this.#show(update);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (forgetIfEnded(error, table.token)) {
        discard(this.game.id, table.token);
        this.table = this.#follow();
      } else this.ending = error;
      redraw();
    }
  }

  /**
   * The stream carries one token, but several people may play at this screen.
   * @type {(streamed: string, signal: AbortSignal) => Promise<void>}
   */
  async #keepOtherSeatsPresent(streamed, signal) {
    while (!(signal.aborted || this.ending || this.game.result)) {
      const tokens = new Set(this.seated.map(({ id }) => this.keys.seats[id]));
      tokens.delete(streamed);
      for (const token of tokens) {
        quietly(call("GET", `${this.path}?wait=0.001`, { token, patience: 0 }));
      }
      await pause(1000 * STILL_HERE);
    }
  }

  /** @param {import("../../passgo.js").Update} update */
  #show({ game, events, connected, present, reset }) {
    this.isConnected = connected;
    redraw();
    if (!(connected || events.length || reset)) return; // Its game may be ahead of our events.
    const isNew = reset || game.version !== this.game.version;
    [this.game, this.present] = [game, present];
    if (!isNew) return;
    this.#noteUsers();
    // After a failover, the game may have gone back.
    const kept = this.events.filter(({ seq }) => seq <= game.last_event - events.length);
    this.events = kept.concat(events);
    this.chat.add(events);
    if (reset || events.some(changesEarlierWords)) quietly(this.#readWordsAgain());
    this.hearIfSeated();
    this.onUpdate(events, game);
  }

  get keys() {
    return keysFor(this.game);
  }

  /** The players whose tokens this browser holds. */
  get seated() {
    const { seats } = this.keys;
    return this.game.players.filter((player) => seats[player.id]);
  }

  /**
   * The Game forgets whoever leaves its lobby, but their lines stay.
   * No name is stored, as an erasure could not reach it here.
   */
  #noteUsers() {
    const { id: gameId, players, status, options } = this.game;
    for (const { id, user } of players) if (user) this.#users[id] = user;
    if (status === "lobby" && options.chat)
      remember(`users.${gameId}`, JSON.stringify(this.#users));
  }

  /** @type {(player: string) => import("../account/people.js").Person | undefined} */
  personAt(player) {
    const named =
      playerOf(this.game, player) ?? this.events.find((e) => e.player === player && e.name);
    const id = this.#users[player];
    return id ? { id, name: named?.name ?? t("this person") } : undefined;
  }

  /** @param {GameEvent[]} events Gives them without what blocked users have typed. */
  heard(events) {
    const blocked = Object.keys(this.#users).filter((player) => isBlocked(this.#users[player]));
    if (!blocked.length) return events;
    return events.filter(
      ({ type, player = "" }) => !(TYPED.includes(type) && blocked.includes(player)),
    );
  }

  /** What was said before this browser had a seat can be read once it has one. */
  hearIfSeated() {
    const token = tableToken(this.game);
    if (!token || token === this.table.token) return;
    this.table = this.#follow();
    const known = [...this.events, ...this.chat.messages];
    if (known.some((event) => event.private)) quietly(this.#readWordsAgain());
  }

  /** In another language. */
  async reword() {
    this.table = this.#follow();
    [this.rules] = await Promise.all([
      call("GET", `/rulesets/${this.rules.id}`),
      this.#readWordsAgain(),
    ]);
  }

  async #readWordsAgain() {
    const last = this.game.last_event;
    const after = (this.events[0]?.seq ?? last - RECAP) - 1;
    const [read] = await Promise.all([eventsBetween(this.game, after, last), this.chat.load()]);
    const earlier = this.events.filter(({ seq }) => seq <= after);
    this.events = [...earlier, ...read, ...this.events.filter(({ seq }) => seq > last)];
    redraw();
  }

  /** @type {(method: string, path: string, token: string | undefined, body?: object) => Promise<any>} */
  request(method, path, token, body) {
    return call(method, this.path + path, { token, body });
  }

  /** @type {Session["request"]} A refusal shows its reason, and gives undefined. */
  send(method, path, token, body) {
    return attempt(() => this.request(method, path, token, body));
  }
}
