// The user's boards, on whichever device they were made.
import { boardsOfMine } from "../account/user.js";
import { askToForget } from "../game/boards.js";
import { button } from "../lib/button.js";
import { openDialog } from "../lib/dialogs.js";
import { link } from "../lib/navigation.js";
import { attempt } from "../lib/notices.js";
import { h } from "../lib/view.js";
import { t, when } from "../lib/words.js";

/** @param {(board: {id: string}) => Promise<unknown>} copy Says whether it has. */
export async function openOwnBoards(copy) {
  let boards = await attempt(boardsOfMine);
  /** @type {(board: Schemas["UserRuleset"], close: () => void) => Child} */
  function row({ id, name, posted_at: postedAt }, close) {
    async function forget() {
      if (await askToForget(id)) boards = boards?.filter((board) => board.id !== id);
    }
    return h(
      "li",
      { key: id, class: "inset stack tight" },
      h("p", {}, h("b", {}, name), h("small", {}, when(postedAt))),
      h(
        "div",
        { class: "pair" },
        link(`/?ruleset=${id}`, { class: "button" }, t("Play it")),
        button(t("Edit a copy"), async () => (await copy({ id })) && close()),
        button(t("Remove"), forget, { class: "danger" }),
      ),
    );
  }
  if (!boards) return;
  openDialog(t("Your boards"), (close) => [
    h("small", {}, t("A board is kept here once you have played it or shared it.")),
    h(
      "ul",
      { class: "stack" },
      boards?.map((board) => row(board, close)),
    ),
  ]);
}
