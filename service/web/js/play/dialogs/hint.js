// What the best bot would do, and why. It is asked again whenever the game moves on.
import { call, Problem } from "../../lib/api.js";
import { button } from "../../lib/button.js";
import { confirm, openDialog } from "../../lib/dialogs.js";
import { explain } from "../../lib/notices.js";
import { h, redraw } from "../../lib/view.js";
import { t } from "../../lib/words.js";

/**
 * Gives a function for the hint as it stands. One for an earlier position is `isStale`.
 * @type {(table: Table, playerId: string, trade?: string) => () => Partial<Schemas["Hint"]> & {isStale: boolean}}
 */
export function followHint(table, playerId, trade) {
  const path = `${table.session.path}/players/${playerId}/hint${trade ? `?trade=${trade}` : ""}`;
  let [hint, askedAt, answeredAt] = [{}, -1, -1];

  /** @param {number} version */
  async function ask(version) {
    askedAt = version;
    const answer = await call("GET", path).catch((error) => {
      if (!(error instanceof Problem)) throw error;
      return { reason: explain(error) };
    });
    if (askedAt === version) [hint, answeredAt] = [answer, version];
    redraw();
  }

  return () => {
    const { version } = table.game;
    if (askedAt !== version && !table.isSending) ask(version);
    return { ...hint, isStale: answeredAt !== version };
  };
}

/** @type {(table: Table, player: Player, showOffer: (trade: Trade) => void) => void} */
export function openHint(table, player, showOffer) {
  const latest = followHint(table, player.id);
  openDialog(t("Hint"), (close) => {
    const { action, label = "", reason, isStale } = latest();
    // An offer is answered only where all its terms are on show.
    const offer = table.game.trades.find(
      ({ id }) => action?.type === "accept_trade" && id === action.trade,
    );
    async function follow() {
      const warning = t("{player} will be out of the game.", { player: player.name });
      if (action?.type === "declare_bankruptcy" && !(await confirm(warning, label))) return;
      if (!action || !(offer || (await table.act(player, action)))) return;
      close();
      if (offer) showOffer(offer);
    }
    const look = {
      class: "primary big",
      meaning: JSON.stringify(action),
      isResting: isStale || table.isSending,
    };
    return [
      offer && h("h3", {}, label),
      h("p", { role: "status" }, reason ?? "…"),
      action && button(offer ? t("Look at the offer") : label, follow, look),
    ];
  });
}
