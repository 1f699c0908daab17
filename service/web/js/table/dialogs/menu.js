// All that is seldom wanted: the language, pausing, standing orders, the options, and leaving.
import { Invitation } from "../../game/invitation.js";
import { badge } from "../../game/pieces.js";
import { settingsSummary } from "../../game/settings.js";
import { button } from "../../lib/button.js";
import { openDialog } from "../../lib/dialogs.js";
import { languageChoice } from "../../lib/frame.js";
import { h } from "../../lib/view.js";
import { t } from "../../lib/words.js";
import { openHistory } from "../stage/news.js";
import { openOrders } from "./orders.js";
import { seatButtons } from "./player.js";

/** @param {Table} table */
export function openMenu(table) {
  openDialog(t("Menu"), (close) => {
    const { game, rules, session } = table;
    const togglePause = async () => (await table.setPaused(!game.paused)) && close();
    const seats = (game.result ? [] : table.mine).map((player) =>
      h(
        "section",
        { key: player.id, class: "inset stack tight", "aria-label": player.name },
        h("h3", { class: "row" }, badge(rules, player), player.name),
        button(t("Standing orders"), () => openOrders(table, player)),
        seatButtons(table, player, close),
      ),
    );
    return [
      h(
        "div",
        { class: "pair" },
        languageChoice(),
        button(t("What has happened"), () => openHistory(table)),
      ),
      !game.result &&
        button(game.paused ? t("Go on playing") : t("Pause the game"), togglePause, {
          meaning: `pause ${game.paused}`,
          why: !session.keys.host && t("Only the host can do that."),
        }),
      seats,
      h("h3", {}, rules.name),
      settingsSummary(rules, game),
      h(Invitation, { label: t("A link for watching"), gameId: game.id }),
    ];
  });
}
