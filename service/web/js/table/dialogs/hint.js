// What the best bot would do, and why.
import { button } from "../../lib/button.js";
import { confirm, openDialog } from "../../lib/dialogs.js";
import { h } from "../../lib/view.js";
import { t } from "../../lib/words.js";

/** @type {(table: Table, player: Player, trade?: string, done?: () => void) => Promise<void>} */
export async function openHint(table, player, trade, done) {
  const path = `/players/${player.id}/hint${trade ? `?trade=${trade}` : ""}`;
  /** @type {Schemas["Hint"] | undefined} */
  const hint = await table.session.send("GET", path, undefined);
  if (!hint) return;
  const warning = t("{player} will be out of the game.", { player: player.name });
  openDialog(t("Hint"), (close) => {
    const follow = async () => {
      const isFinal = hint.action.type === "declare_bankruptcy";
      if (isFinal && !(await confirm(warning, hint.label))) return;
      if (!(await table.act(player, hint.action))) return;
      close();
      done?.();
    };
    return [
      h("p", {}, hint.reason),
      button(hint.label, follow, { class: "primary big", meaning: "follow" }),
    ];
  });
}
