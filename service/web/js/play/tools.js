// The row of what a player may want at any time. Each keeps its place for the whole game.

import { isJunior } from "../game/pieces.js";
import { playAgain } from "../game/rematch.js";
import { gameLink } from "../lib/api.js";
import { audio, hasVoice, speak } from "../lib/audio.js";
import { button } from "../lib/button.js";
import { openDialog } from "../lib/dialogs.js";
import { link } from "../lib/navigation.js";
import { h, icon } from "../lib/view.js";
import { t } from "../lib/words.js";
import { status } from "./bar.js";
import { openBuilding, openRaising } from "./dialogs/deeds.js";
import { openHint } from "./dialogs/hint.js";
import { lastRoundButton } from "./dialogs/menu.js";
import { offersTo, openOffer } from "./dialogs/offer.js";
import { whyNotIfRated } from "./dialogs/player.js";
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
  const {
    game,
    seat,
    session: { chat },
  } = table;
  const isOver = Boolean(table.story.game.result);
  const talk = () => openDialog(t("Chat"), () => chat.view(true));
  return h(
    "nav",
    { class: "tools", "aria-label": t("Tools"), key: String(isOver) },
    isOver ? afterwards(table) : seat ? inPlay(table, seat) : watching(table),
    isJunior(table.rules) && audioSwitches(table),
    game.options.chat && button(face("💬", t("Chat"), chat.unread), talk),
  );
}

/** @param {Table} table They are in the menu too, where a child would not find them. */
function audioSwitches(table) {
  const toggleSounds = () => {
    audio.sounds = !audio.sounds;
  };
  const toggleVoice = () => {
    audio.voice = !audio.voice;
    speak(status(table));
  };
  return [
    button(face(audio.sounds ? "🔊" : "🔇", t("Sounds")), toggleSounds, {
      "aria-pressed": String(audio.sounds),
    }),
    hasVoice &&
      button(face("🗣️", t("Read aloud")), toggleVoice, { "aria-pressed": String(audio.voice) }),
  ];
}

/** @param {Table} table */
function watching(table) {
  const { seated, keys, game } = table.session;
  const areOnlyBotsLeft = game.players.every(({ bot, out }) => bot || out);
  const why = keys.host
    ? t("You are watching.")
    : t("This game has started without you, but you can watch.");
  return [
    h("p", {}, seated.length ? t("You are out of the game, but you can watch.") : why),
    keys.host && areOnlyBotsLeft && lastRoundButton(table, face("⏭️", t("Skip to the end"))),
    link("/", { class: "button aside" }, face("🎲", t("A new game"))),
  ];
}

/** @type {(table: Table, seat: Player) => Child} */
function inPlay(table, seat) {
  const offers = offersTo(table).length;
  const showOffer = (/** @type {Trade} */ trade) => openOffer(table, trade, openTrade);
  return [
    seat.trade_partners && [
      button(face("🏠", t("Build")), () => openBuilding(table, seat.id)),
      button(face("🏦", t("Raise cash")), () => openRaising(table, seat.id)),
      button(face("🤝", t("Trade"), offers), () => openTrade(table, seat.id)),
    ],
    button(face("💡", t("Hint")), () => openHint(table, seat, showOffer), {
      why: whyNotIfRated(table.game),
    }),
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
      ? button(face("🔁", again), () => playAgain(game), { class: "primary", meaning: "again" })
      : game.rematch_id &&
        link(gameLink(game.rematch_id), { class: "button" }, face("👀", t("Watch the rematch"))),
  ];
}
