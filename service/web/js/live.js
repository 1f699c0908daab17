// Following a game: on its stream, and back onto it after sleep or a server's restart.
import { call, gamePath, Problem } from "./api.js";

const SILENCE = 40_000;
const REMATCH_POLL = 2500;

/**
 * @param {Game} game Where to go on from.
 * @param {(reason: string) => void} onGone
 * @param {(events: GameEvent[], game: Game) => void} onUpdate
 */
export function follow(game, onGone, onUpdate) {
  const path = gamePath(game.id);
  /** @type {EventSource | undefined} */
  let stream;
  let timer = 0;

  /** @param {number} milliseconds */
  function checkAfter(milliseconds) {
    clearTimeout(timer);
    timer = window.setTimeout(check, milliseconds);
  }

  /** @param {boolean} isConnected */
  function report(isConnected) {
    document.getElementById("connection")?.replaceChildren(isConnected ? "" : "Reconnecting…");
  }

  function listen() {
    stream?.close();
    const source = new EventSource(`/v1${path}/stream?after=${game.last_event}`);
    stream = source;
    /** @type {GameEvent[]} */
    let events = [];
    checkAfter(SILENCE);
    source.addEventListener("ping", () => checkAfter(SILENCE));
    source.addEventListener("event", (message) => events.push(JSON.parse(message.data)));
    source.addEventListener("game", (message) => {
      game = JSON.parse(message.data);
      report(true);
      checkAfter(SILENCE);
      onUpdate(events, game);
      events = [];
    });
    source.addEventListener("end", () => {
      source.close();
      checkAfter(REMATCH_POLL);
    });
    source.addEventListener("error", () => {
      source.close();
      report(false);
      checkAfter(1000);
    });
  }

  /** An EventSource does not say why it failed, so ask for the game before listening again. */
  async function check() {
    stream?.close();
    if (game.rematch_id) return;
    try {
      /** @type {Game} */
      const now = await call("GET", path, { tries: 1 });
      if (now.status !== "finished" || now.last_event > game.last_event) return listen();
      report(true);
    } catch (error) {
      if (error instanceof Problem && error.code === "game_not_found") {
        report(true);
        return onGone(error.message);
      }
      report(false);
    }
    checkAfter(game.status === "finished" ? REMATCH_POLL : 1000);
  }

  addEventListener("online", () => checkAfter(0));
  document.addEventListener("visibilitychange", () => document.hidden || checkAfter(0));
  if (game.status === "finished") checkAfter(REMATCH_POLL);
  else listen();
}
