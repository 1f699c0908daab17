// All that is seldom wanted: the language, sounds, pausing, standing orders, the options, and leaving.
import { openNewDevice } from "../../account/devices.js";
import { closeButton } from "../../game/closing.js";
import { Log } from "../../game/log.js";
import { badge } from "../../game/pieces.js";
import { settingsSummary } from "../../game/settings.js";
import { gameLink } from "../../lib/api.js";
import { audio, hasVoice } from "../../lib/audio.js";
import { button } from "../../lib/button.js";
import { confirm, openDialog } from "../../lib/dialogs.js";
import { tick } from "../../lib/fields.js";
import { languageChoice } from "../../lib/frame.js";
import { linkToCopy } from "../../lib/sharing.js";
import { h } from "../../lib/view.js";
import { t, together } from "../../lib/words.js";
import { openOrders } from "./orders.js";
import { seatButtons, whyNotIfRated } from "./player.js";
import { openTyping } from "./typing.js";

/** @param {Table} table */
export function openMenu(table) {
  const body = (/** @type {() => void} */ close) => {
    const { game, rules, session } = table;
    const isPlaying = !game.result;
    const seats = (isPlaying ? table.mine : []).map((player) =>
      h(
        "section",
        { key: player.id, class: "inset stack tight", "aria-label": player.name },
        h("h3", { class: "row" }, badge(rules, player), player.name),
        button(t("Standing orders"), () => openOrders(table, player)),
        seatButtons(table, player, close),
      ),
    );
    const type = () => {
      close();
      openTyping(table);
    };
    return [
      h(
        "div",
        { class: "pair" },
        languageChoice(),
        button(t("What has happened"), () => openHistory(table)),
      ),
      h(
        "div",
        { class: "pair" },
        tick(t("Sounds"), audio, "sounds", { role: "switch" }),
        hasVoice && tick(t("Read aloud"), audio, "voice", { role: "switch" }),
      ),
      isPlaying &&
        h(
          "div",
          { class: "pair" },
          pauseButton(table, close),
          lastRoundButton(table, t("Make this the last round"), close),
        ),
      seats.length > 0 &&
        h(
          "div",
          { class: "pair" },
          button([t("Type a move"), h("kbd", {}, "/")], type),
          button(t("Play on another device"), () => openNewDevice(game.id), { meaning: "device" }),
        ),
      seats,
      h("h3", {}, rules.name),
      settingsSummary(rules, game),
      linkToCopy(t("A link for watching"), gameLink(game.id)),
      closeButton(session),
    ];
  };
  openDialog(() => t("Menu"), body);
}

/** @param {Table} table */
function openHistory({ story, session }) {
  const label = t("What has happened");
  openDialog(label, () => h(Log, { session, events: story.events, label }));
}

/** @param {Table} table */
const whyNotForHost = ({ game, session }) =>
  whyNotIfRated(game) || (!session.keys.host && t("Only the host can do that."));

/** @type {(table: Table, done: () => void) => Child} */
function pauseButton(table, done) {
  const { paused = false } = table.game;
  const toggle = async () => (await table.change({ paused: !paused })) && done();
  const label = paused ? t("Go on playing") : t("Pause the game");
  return button(label, toggle, { meaning: label, why: whyNotForHost(table) });
}

/** @param {Table} table */
function turnsLeft({ game, session }) {
  const turns = session.events.filter(
    ({ type, round }) => type === "turn_started" && round === game.turn?.round,
  );
  const names = game.players
    .filter(({ id, out }) => !out && turns.every(({ player }) => player !== id))
    .map(({ name }) => name);
  return names.length
    ? t("Still to have a turn: {players}.", { players: together(names) })
    : t("After this turn, nobody gets another.");
}

/** @type {(table: Table, label: Child, done?: () => void) => Child} */
export function lastRoundButton(table, label, done) {
  const question = () =>
    `${t("This round will be played to its end, and then the richest player wins.")} ${turnsLeft(table)}`;
  const call = async () =>
    (await confirm(question(), t("Make this the last round"))) &&
    (await table.change({ last_round: true })) &&
    done?.();
  const isCalled = Boolean(table.game.turn?.last_round) && t("This is the last round already.");
  return button(label, call, { why: isCalled || whyNotForHost(table) });
}
