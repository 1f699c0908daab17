// The table's parts, put together. table.css fits them to the screen.
import { Log } from "../game/log.js";
import { h } from "../lib/view.js";
import { t } from "../lib/words.js";
import { bar } from "./bar.js";
import { board } from "../board/board.js";
import { playerList } from "./players.js";
import { Stage } from "./stage/stage.js";
import { tools } from "./tools.js";

/** @param {Table} table */
export function tableView(table) {
  const { events } = table.shown;
  const log = { events, seats: table.session.keys.seats, label: t("What has happened") };
  return h(
    "main",
    { class: "table", key: table.game.id },
    bar(table),
    board(table, h(Stage, { table })),
    playerList(table),
    h("div", { class: "history" }, h(Log, log)),
    tools(table),
  );
}
