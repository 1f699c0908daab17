// Building on a whole colour group at once. It is one batch, so it is made, and undone, as one.
import { buildings, holdingOf } from "../../game/pieces.js";
import { button } from "../../lib/button.js";
import { confirm } from "../../lib/dialogs.js";
import { attempt } from "../../lib/notices.js";
import { h } from "../../lib/view.js";
import { money, t } from "../../lib/words.js";
import { findMove } from "../moves.js";

/** @type {(game: Game, site: Space) => number} */
const levelOf = (game, site) => holdingOf(game, site)?.buildings ?? 0;

/** @type {(table: Table, player: Player, sites: Space[]) => string | undefined} */
function whyNoBuilding(table, player, sites) {
  const [lowest] = sites.toSorted((a, b) => levelOf(table.game, a) - levelOf(table.game, b));
  return findMove(table, player, { type: "build", space: lowest.space }).why;
}

/** @type {(table: Table, player: Player, held: import("./deeds.js").Held) => Child} */
export function groupBuilding(table, player, { group, spaces: sites, isWhole }) {
  const reason = h("small", { class: "reason" }, whyNoBuilding(table, player, sites));
  return [isWhole && levels(table, player, sites, group), reason];
}

/**
 * A button for each level that the whole group can be built up to.
 * @type {(table: Table, player: Player, sites: Space[], group: Schemas["SpaceGroup"]) => Child}
 */
function levels(table, player, sites, { id, name, rent_labels: labels }) {
  const { game } = table;
  const all = game.building_levels ?? [...labels.keys()];
  const buttons = all.slice(1).map((level) => {
    const missing = (/** @type {Space} */ site) =>
      all.filter((each) => levelOf(game, site) < each && each <= level);
    const cost = sites.reduce(
      (sum, site) => sum + missing(site).length * (site.building_price ?? 0),
      0,
    );
    const values = {
      label: labels[level],
      group: name,
      cost: money(cost),
      cash: money(player.cash),
    };
    const question = t("{group}: build up to “{label}” on every site, for {cost}.", values);
    const why =
      (!cost && t("That is built already.")) ||
      whyNoBuilding(table, player, sites) ||
      (cost > player.cash && t("That costs {cost}, and you have {cash}.", values));
    const press = async () =>
      (await confirm(question, t("Build"))) &&
      attempt(() => table.say(player, `build ${id} ${level}`));
    const text = [
      h("span", { class: "unseen" }, question),
      h("span", { class: "level" }, buildings(sites[0], level)),
      h("small", {}, cost ? money(cost) : "✓"),
    ];
    return button(text, press, {
      why,
      class: "tall",
      isResting: table.isSending,
    });
  });
  return h("div", { class: "pair levels" }, buttons);
}
