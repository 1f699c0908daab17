// The front page: a new game, the player's games, and the public ones.
import { signInButton } from "../account/provider.js";
import { me, refreshMe } from "../account/user.js";
import { boardsOnOffer } from "../game/boards.js";
import { frame, hero } from "../lib/frame.js";
import { h } from "../lib/view.js";
import { t } from "../lib/words.js";
import { Lists } from "./lists.js";
import { NewGame } from "./new-game.js";

/** @type {(wanted: string | null) => Promise<Page>} */
export async function openHome(wanted) {
  await refreshMe();
  const boards = await boardsOnOffer(wanted);
  const form = NewGame.resumed(boards, wanted);
  const lists = new Lists(boards);
  await lists.refresh();
  return {
    view: () =>
      frame(
        hero(
          t("Roll the dice!"),
          t("Play against a bot, around one screen, or with friends far away."),
        ),
        !me() && signInButton(),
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
