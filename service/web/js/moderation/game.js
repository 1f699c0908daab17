// One game as a moderator sees it: its name, its players and what they said.
import { callAsMe } from "../account/user.js";
import { messagesOf } from "../game/chat.js";
import { gameLink, gamePath } from "../lib/api.js";
import { openDialog } from "../lib/dialogs.js";
import { link } from "../lib/navigation.js";
import { attempt } from "../lib/notices.js";
import { h } from "../lib/view.js";
import { t } from "../lib/words.js";
import { actionButton } from "./list.js";
import { renameButton } from "./people.js";

/** @type {(id: string, seq: number | undefined, done: () => unknown) => Child} */
export const removalButton = (id, seq, done) =>
  actionButton(
    t("Remove this message"),
    ["DELETE", `${gamePath(id)}/messages/${seq}`],
    done,
    t("Its words will be gone for everybody, for good."),
  );

/** @param {string} id */
export async function openGameAsModerator(id) {
  const path = gamePath(id);
  /** @type {Game | undefined} */
  let game;
  /** @type {GameEvent[]} */
  let messages = [];
  const read = () =>
    attempt(async () => {
      [game, messages] = await Promise.all([callAsMe("GET", path), messagesOf(id)]);
    });
  await read();
  if (!game) return;

  /** @param {Player} player */
  function seat({ id: player, name, muted }) {
    const seatPath = `${path}/players/${player}`;
    const question = t("{player} will be out of this game, and cannot come back.", {
      player: name,
    });
    const silence = muted ? t("Let them speak") : t("Silence");
    return h(
      "li",
      { key: player, class: "inset row wrap" },
      h("b", { class: "grow" }, name),
      renameButton(seatPath, name, read),
      actionButton(silence, ["PATCH", seatPath, { muted: !muted }], read),
      actionButton(t("Put out"), ["DELETE", seatPath], read, question),
    );
  }
  /** @param {GameEvent} said */
  const line = ({ seq, text, removed }) =>
    h(
      "li",
      { key: seq, class: "row wrap spread" },
      h("p", {}, text),
      !removed && removalButton(id, seq, read),
    );
  const question = t("The game will be deleted, for everybody and for good.");
  const body = (/** @type {() => void} */ close) =>
    game && [
      h(
        "div",
        { class: "row wrap" },
        link(gameLink(id), { class: "button" }, t("Watch")),
        game.name && renameButton(path, game.name, read),
        !(game.rated && !game.result) &&
          actionButton(t("Close the table"), ["DELETE", path], close, question),
      ),
      h("h3", {}, t("Players")),
      h("ul", { class: "stack tight" }, game.players.map(seat)),
      messages.length > 0 && [
        h("h3", {}, t("Chat")),
        h("ul", { class: "stack tight" }, messages.map(line)),
      ],
    ];
  await openDialog(() => game?.name ?? t("The game"), body, "wide");
}
