// The front page: a new game, this browser's games, and the public ones.
import { call } from "../lib/api.js";
import { frame, hero } from "../lib/frame.js";
import { attempt, quietly } from "../lib/notices.js";
import { idsOf } from "../lib/storage.js";
import { h } from "../lib/view.js";
import { t } from "../lib/words.js";
import { Lists } from "./lists.js";
import { NewGame } from "./new-game.js";

/** @type {NewGame | undefined} It outlives the page, so that another language loses nothing. */
let newGame;

/** @type {(wanted: string | null) => Promise<Page>} */
export async function openHome(wanted) {
  const read = (/** @type {string} */ id) => call("GET", `/rulesets/${encodeURIComponent(id)}`);
  const [{ items: offered }, asked, ...own] = await Promise.all([
    call("GET", "/rulesets"),
    wanted && attempt(() => read(wanted)),
    ...idsOf("ruleset").map((id) => quietly(read(id))),
  ]);
  /** @type {Map<string, Ruleset>} */
  const rulesets = new Map([...offered, asked, ...own].filter(Boolean).map((r) => [r.id, r]));
  const form = newGame ?? new NewGame(offered[0]);
  newGame = form;
  form.offer(rulesets, asked?.id);
  const lists = new Lists(rulesets);
  await lists.refresh();
  return {
    view: () =>
      frame(
        hero(
          t("Roll the dice!"),
          t("Play against a bot, around one screen, or with friends far away."),
        ),
        h("div", {}, lists.yours()),
        form.view(),
        lists.others(),
      ),
    title: () => (lists.isMyTurnSomewhere ? `🔔 ${t("Your turn")}` : ""),
    close: () => lists.close(),
  };
}
