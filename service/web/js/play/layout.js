// The table's parts, put together. table.css fits them to the screen.
import { board } from "../board/board.js";
import { movers } from "../board/movers.js";
import { Log } from "../game/log.js";
import { classes, h } from "../lib/view.js";
import { t } from "../lib/words.js";
import { bar } from "./bar.js";
import { openSpace } from "./dialogs/space.js";
import { playerList } from "./players.js";
import { Stage } from "./stage/stage.js";
import { tools } from "./tools.js";

/** @param {Table} table */
export function tableView(table) {
  const { rules, session, choices } = table;
  const { game, events } = table.shown;
  /** @type {import("../board/board.js").Scene} */
  const scene = {
    rules,
    game,
    open: (space) => openSpace(table, space),
    markOf: ({ space }) =>
      choices.some(({ action }) => action.space === space)
        ? "choosable"
        : game.turn?.space === space && "decided",
  };
  return h(
    "main",
    { class: classes("table", !session.isConnected && "cut-off"), key: table.game.id },
    bar(table),
    board(scene, h(Stage, { table }), movers(table)),
    playerList(table),
    h(
      "div",
      { class: "history" },
      h(Log, { session, events, source: table.replay, label: t("What has happened") }),
    ),
    tools(table),
  );
}
