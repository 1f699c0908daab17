// Finding strangers to play with. The seat in the queue belongs to the dialog, and goes with it.
import { create } from "../account/creating.js";
import { mayType, me, userToken } from "../account/user.js";
import { BOT_PACE, sizeChoices } from "../game/settings.js";
import { call, gameLink, gamePath, hasCode } from "../lib/api.js";
import { button } from "../lib/button.js";
import { countdown } from "../lib/countdown.js";
import { openDialog } from "../lib/dialogs.js";
import { field, form, input, isValid, select, tick } from "../lib/fields.js";
import { goingOn } from "../lib/navigation.js";
import { attempt, notify } from "../lib/notices.js";
import { recall } from "../lib/storage.js";
import { h, redraw } from "../lib/view.js";
import { t, together } from "../lib/words.js";

/** The same for everybody, since only those who ask for the same terms meet. */
const PATIENCE_SECONDS = 30;

/** @type {(rules: Ruleset, name: string) => Promise<void>} */
export async function openQuickMatch(rules, name) {
  const wish = { name, size: String(rules.min_players), rated: false };
  const [goOn, closing] = [goingOn(), new AbortController()];
  /** @type {Game | undefined} The table, while the player waits at it. */
  let game;

  async function ask() {
    if (!isValid("match")) return;
    const body = {
      ruleset: rules.id,
      name: wish.name.trim(),
      table_size: Number(wish.size),
      rated: wish.rated,
      options: wish.rated ? {} : BOT_PACE,
      fill_after_seconds: PATIENCE_SECONDS,
    };
    const seated = await attempt(() => create("/matches", body, body.name));
    if (seated) attempt(() => wait(seated.game, seated.player));
  }

  /** @type {(table: Game, player: string) => Promise<void>} */
  async function wait(table, player) {
    const isWaiting = () =>
      game?.status === "lobby" && game.players.some(({ id }) => id === player);
    try {
      for (game = table; game && isWaiting(); ) {
        redraw();
        const { signal } = closing;
        game = await (signal.aborted ? leave(game, player) : nextVersion(game, signal));
      }
      if (game?.status === "lobby") notify(t("You have left the queue."));
      else if (game) goOn(gameLink(game.id));
    } finally {
      game = undefined;
    }
  }

  // The first name that is typed becomes the user's, and later ones do not.
  const isOtherName = () =>
    recall("name") && me() && wish.name.trim() && wish.name.trim() !== me()?.name;
  const asking = () =>
    form(
      { id: "match", class: "stack" },
      h("p", {}, t("You sit down with others who want to play {board}.", { board: rules.name })),
      mayType() && field(t("Your name"), input(wish, "name", { maxlength: 40 })),
      field(t("Seats"), select(wish, "size", sizeChoices(rules, 0))),
      !rules.id.startsWith("rs_") &&
        tick(t("Rated: it counts for the leaderboard, and has no hints"), wish, "rated"),
      wish.rated &&
        isOtherName() &&
        h(
          "p",
          { class: "warning" },
          t("The leaderboard will call you {player}. You can change that under “You”.", {
            player: me()?.name,
          }),
        ),
      h(
        "small",
        {},
        t("It is a whole game with the usual rules, and a clock for each decision."),
        " ",
        t("Bots take the seats that are still free after {count} seconds.", {
          count: PATIENCE_SECONDS,
        }),
        Boolean(me()?.blocked?.length) &&
          ` ${t("You may meet somebody whom you have blocked, but you will not see their chat.")}`,
      ),
      h(
        "div",
        { class: "launch" },
        button(t("Find a table"), ask, { class: "primary big grow", meaning: "match" }),
      ),
    );
  await openDialog(t("Find people to play"), (close) => (game ? waiting(game, close) : asking()));
  closing.abort();
}

/** @type {(game: Game, signal: AbortSignal) => Promise<Game>} */
async function nextVersion(game, signal) {
  const news = `${gamePath(game.id)}?wait=20&after_version=${game.version}`;
  try {
    return await call("GET", news, { signal, patience: 30 });
  } catch (error) {
    if (signal.aborted) return game;
    throw error;
  }
}

/**
 * Only if nothing has changed, as leaving a game that has started would be giving up.
 * @type {(game: Game, player: string) => Promise<Game | undefined>} Otherwise, the game as it is.
 */
async function leave(game, player) {
  const path = gamePath(game.id);
  try {
    await call("DELETE", `${path}/players/${player}`, { token: userToken(), unchanged: game });
    return undefined;
  } catch (error) {
    if (!hasCode(error, "stale_etag")) throw error;
    return call("GET", path);
  }
}

/** @type {(game: Game, close: () => void) => Child} */
function waiting({ players, table_size: size, fills_at: fillsAt }, close) {
  const label = t("Bots sit down in");
  return [
    h(
      "p",
      { role: "status" },
      h("b", {}, t("Players: {count} of {size}", { count: players.length, size })),
      h("small", {}, together(players.map(({ name }) => name))),
    ),
    fillsAt && h("p", { class: "row spread" }, label, countdown(fillsAt, label, "clock")),
    button(t("Cancel"), close, { meaning: "cancel" }),
  ];
}
