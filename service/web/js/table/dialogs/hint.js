// What the best bot would do, and why. It is asked again whenever the game moves on.
import { call, Problem } from "../../lib/api.js";
import { button } from "../../lib/button.js";
import { confirm, openDialog } from "../../lib/dialogs.js";
import { explain } from "../../lib/notices.js";
import { h, redraw } from "../../lib/view.js";
import { t } from "../../lib/words.js";

/** @type {(table: Table, player: Player, trade?: string, done?: () => void) => void} */
export function openHint(table, player, trade, done) {
  const path = `${table.session.path}/players/${player.id}/hint${trade ? `?trade=${trade}` : ""}`;
  /** @type {Partial<Schemas["Hint"]>} */
  let hint = {};
  let askedAt = -1;

  async function ask() {
    const { version } = table.game;
    askedAt = version;
    const answer = await call("GET", path).catch((error) => {
      if (!(error instanceof Problem)) throw error;
      return { reason: explain(error) };
    });
    if (askedAt === version) hint = answer;
    redraw();
  }

  openDialog(t("Hint"), (close) => {
    if (askedAt !== table.game.version && !table.isSending) ask();
    const { action, label = "", reason } = hint;
    const follow = async () => {
      const warning = t("{player} will be out of the game.", { player: player.name });
      if (action?.type === "declare_bankruptcy" && !(await confirm(warning, label))) return;
      if (!action || !(await table.act(player, action))) return;
      close();
      done?.();
    };
    return [
      h("p", { role: "status" }, reason ?? "…"),
      action && button(label, follow, { class: "primary big", meaning: JSON.stringify(action) }),
    ];
  });
}
