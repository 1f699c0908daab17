// The front page: a new game, the player's games, and the public ones.
import { boardsOnOffer } from "../game/boards.js";
import { frame, hero } from "../lib/frame.js";
import { recall } from "../lib/storage.js";
import { h } from "../lib/view.js";
import { t } from "../lib/words.js";
import { Lists } from "./lists.js";
import { NewGame } from "./new-game.js";

/** @type {(wanted: string | null) => Promise<Page>} */
export async function openHome(wanted) {
  const boards = await boardsOnOffer(wanted);
  const form = new NewGame(boards, wanted ?? recall("board"));
  const lists = new Lists(boards);
  await lists.refresh();
  return {
    view: () =>
      frame(
        hero(
          t("Roll the dice!"),
          t("Play against a bot, around one screen, or with friends far away."),
        ),
        h("div", { class: "stack" }, lists.yours()),
        form.view(),
        lists.others(),
      ),
    rules: () => form.rules,
    isNeeded: () => lists.isMyTurnSomewhere,
    async reword() {
      for (const [id, rules] of await boardsOnOffer(wanted)) boards.set(id, rules);
    },
    close: () => lists.close(),
  };
}
