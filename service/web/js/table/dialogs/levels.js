// Building on a whole colour group at once.
import { buildings, holdingOf } from "../../game/pieces.js";
import { button } from "../../lib/button.js";
import { confirm } from "../../lib/dialogs.js";
import { h } from "../../lib/view.js";
import { money, t } from "../../lib/words.js";
import { findMove } from "../moves.js";

/** @type {(game: Game, site: Space) => number} */
const levelOf = (game, site) => holdingOf(game, site)?.buildings ?? 0;

/** @type {(game: Game, sites: Space[]) => Space[]} */
const lowestFirst = (game, sites) => sites.toSorted((a, b) => levelOf(game, a) - levelOf(game, b));

/** @type {(table: Table, player: Player, sites: Space[]) => string | undefined} */
const whyNoBuilding = (table, player, sites) =>
  findMove(table, player, { type: "build", space: lowestFirst(table.game, sites)[0].space }).why;

/** @type {(table: Table, player: Player, held: import("./deeds.js").Held) => Child} */
export function groupBuilding(table, player, { group, spaces: sites, isWhole }) {
  const reason = h("small", { class: "reason" }, whyNoBuilding(table, player, sites));
  return [isWhole && levels(table, player, sites, group), reason];
}

/**
 * A button for each level that the whole group can be built up to.
 * @type {(table: Table, player: Player, sites: Space[], group: Schemas["SpaceGroup"]) => Child}
 */
function levels(table, player, sites, { name, rent_labels: labels }) {
  const { game } = table;
  const buttons = labels.slice(1).map((label, index) => {
    const level = index + 1;
    const cost = sites.reduce(
      (sum, site) => sum + Math.max(level - levelOf(game, site), 0) * (site.building_price ?? 0),
      0,
    );
    const values = { label, group: name, cost: money(cost), cash: money(player.cash) };
    const question = t("{group}: build up to “{label}” on every site, for {cost}.", values);
    const why =
      (!cost && t("That is built already.")) ||
      whyNoBuilding(table, player, sites) ||
      (cost > player.cash && t("That costs {cost}, and you have {cash}.", values));
    const press = async () =>
      (await confirm(question, t("Build"))) && buildUpTo(table, player.id, sites, level);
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

/**
 * One building after another, until the level is reached or the server refuses.
 * @type {(table: Table, playerId: string, sites: Space[], level: number) => Promise<void>}
 */
async function buildUpTo(table, playerId, sites, level) {
  /** @type {Game | undefined} */
  let game = table.game;
  while (game) {
    const [site] = lowestFirst(game, sites);
    if (levelOf(game, site) >= level) return;
    game = await table.act({ id: playerId }, { type: "build", space: site.space });
  }
}
