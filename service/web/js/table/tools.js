// The row of what a player may want at any time. Each keeps its place for the whole game.
import { playAgain } from "../game/rematch.js";
import { gameLink } from "../lib/api.js";
import { button } from "../lib/button.js";
import { openDialog } from "../lib/dialogs.js";
import { h, icon, link } from "../lib/view.js";
import { t } from "../lib/words.js";
import { openBuilding, openRaising } from "./dialogs/deeds.js";
import { openHint } from "./dialogs/hint.js";
import { offersTo } from "./dialogs/offer.js";
import { openTrade } from "./dialogs/trade.js";
import { moveButton } from "./moves.js";
import { Replay } from "./stage/replay.js";

/** @type {(emoji: string, text: string, count?: number) => Child} */
const face = (emoji, text, count = 0) => [
  icon(emoji),
  h("span", {}, text),
  count > 0 && h("b", { class: "tag urgent" }, count),
];

/** @param {Table} table */
export function tools(table) {
  const { game, chat, seat, session } = table;
  const isOver = Boolean(table.story.game.result);
  const talk = () => openDialog(t("Chat"), () => chat.view(table.seat ?? session.seated[0]));
  return h(
    "nav",
    { class: "tools", "aria-label": t("Tools"), key: String(isOver) },
    isOver ? afterwards(table) : seat ? inPlay(table, seat) : watching(table),
    game.options.chat && button(face("💬", t("Chat"), chat.unread), talk),
  );
}

/** @param {Table} table */
function watching({ session: { seated, keys } }) {
  const why = keys.host
    ? t("You are watching.")
    : t("This game has started without you, but you can watch.");
  return [
    h("p", {}, seated.length ? t("You are out of the game, but you can watch.") : why),
    link("/", { class: "button aside" }, face("🎲", t("A new game"))),
  ];
}

/** @type {(table: Table, seat: Player) => Child} */
function inPlay(table, seat) {
  const offers = offersTo(table).length;
  return [
    seat.trade_partners && [
      button(face("🏠", t("Build")), () => openBuilding(table, seat.id)),
      button(face("🏦", t("Raise cash")), () => openRaising(table, seat.id)),
      button(face("🤝", t("Trade"), offers), () => openTrade(table, seat.id)),
    ],
    button(face("💡", t("Hint")), () => openHint(table, seat)),
    table.game.options.undo &&
      moveButton(
        table,
        undoer(table) ?? seat,
        { type: "undo" },
        { text: () => face("↩️", t("Undo")) },
      ),
  ];
}

/** @param {Table} table At a shared screen, the move to take back may be the last player's. */
const undoer = ({ mine }) =>
  mine.find((player) => player.legal_actions.some(({ action }) => action.type === "undo"));

/** @param {Table} table */
function afterwards(table) {
  const { game, session, replay } = table;
  const toggleReplay = () => {
    replay?.close();
    table.replay = replay ? undefined : new Replay(session);
  };
  const again = game.rematch_id ? t("Join the rematch") : t("Play again");
  return [
    button(replay ? face("🏆", t("Result")) : face("📈", t("Replay")), toggleReplay),
    session.seated.length || session.keys.host
      ? button(face("🎲", again), () => playAgain(game.id), { class: "primary", meaning: "again" })
      : game.rematch_id &&
        link(gameLink(game.rematch_id), { class: "button" }, face("👀", t("Watch the rematch"))),
  ];
}
