// A game's page: its lobby, and then its table.
import { inbox } from "../account/inbox.js";
import { findOtherSeats, refreshMe } from "../account/user.js";
import { call, gamePath } from "../lib/api.js";
import { deadEnd } from "../lib/frame.js";
import { explain, notify, quietly } from "../lib/notices.js";
import { isForgetful } from "../lib/storage.js";
import { h } from "../lib/view.js";
import { t } from "../lib/words.js";
import { Lobby } from "../lobby/lobby.js";
import { reminder } from "../play/bar.js";
import { tableView } from "../play/layout.js";
import { Table } from "../play/table.js";
import { resumeJoining } from "./joining.js";
import { inheritKeys } from "./rematch.js";
import { recapOf, Session } from "./session.js";

/** @type {(id: string) => Promise<Page>} */
export async function openGame(id) {
  /** @type {Game} */
  const first = await call("GET", gamePath(id));
  const [rules, events] = await Promise.all([
    call("GET", `/rulesets/${first.ruleset}`),
    recapOf(first),
    quietly(resumeJoining(first.id)),
    quietly(inheritKeys(first)),
    refreshMe(),
    quietly(findOtherSeats(first)),
    first.status === "lobby" && inbox.read(),
  ]);
  if (isForgetful()) {
    notify(t("This browser stores nothing. If you close or reload this tab, you lose your seat."));
  }

  const session = new Session(rules, first, events);
  const lobby = new Lobby(session);
  let table = first.status === "lobby" ? undefined : new Table(session, first);
  let previous = first;
  session.onUpdate = (fresh, game) => {
    if (game.status !== "lobby") table ??= new Table(session, previous);
    table?.update(fresh, game);
    previous = game;
  };
  await quietly(session.chat.load());
  session.hearIfSeated();
  /** @param {import("../lib/api.js").Problem} problem */
  function whyGone(problem) {
    if (problem.code !== "game_not_found") return explain(problem);
    return table
      ? t("This game has been deleted.")
      : t("This table has closed. It was deleted, or nobody came in time.");
  }
  return {
    view: () =>
      session.ending ? deadEnd(whyGone(session.ending)) : table ? tableView(table) : lobby.view(),
    title: () => session.game.name ?? session.rules.name,
    gameId: first.id,
    rules: () => session.rules,
    isNeeded: () => session.seated.some((p) => !p.bot && session.game.attention.includes(p.id)),
    reminder: () =>
      session.isConnected
        ? table && reminder(table)
        : h("b", { class: "tag urgent", role: "status" }, t("Reconnecting…")),
    reword: () => Promise.all([session.reword(), table?.reword()]),
    close() {
      session.close();
      table?.close();
    },
  };
}
