// A game's page: its lobby, and then its table.
import { call, gamePath } from "../lib/api.js";
import { deadEnd } from "../lib/frame.js";
import { notify, quietly } from "../lib/notices.js";
import { isForgetful } from "../lib/storage.js";
import { t, useCurrency } from "../lib/words.js";
import { Lobby } from "../lobby/lobby.js";
import { reminder } from "../table/bar.js";
import { tableView } from "../table/layout.js";
import { Table } from "../table/table.js";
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
  ]);
  useCurrency(rules.currency);
  document.body.classList.toggle("young", rules.min_age < 8);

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
  const isNeeded = () =>
    session.seated.some((p) => !p.bot && session.game.attention.includes(p.id));
  const whyGone = () =>
    table
      ? t("This game has been deleted.")
      : t("This table has closed. It was deleted, or nobody came in time.");
  return {
    view: () =>
      session.feed.isGone ? deadEnd(whyGone()) : table ? tableView(table) : lobby.view(),
    title: () => (isNeeded() ? `🔔 ${t("Your turn")}` : (session.game.name ?? rules.name)),
    reminder: () => table && reminder(table),
    close() {
      session.feed.close();
      table?.close();
    },
  };
}
