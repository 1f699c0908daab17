// A space up close: what it does, who owns it, and its rents.
import { badge, groupOf, holdingOf, playerOf } from "../../game/pieces.js";
import { button } from "../../lib/button.js";
import { openDialog } from "../../lib/dialogs.js";
import { h, icon } from "../../lib/view.js";
import { money, t } from "../../lib/words.js";
import { moveButton } from "../moves.js";

/** @type {(table: Table, space: Space) => Child} A deed in brief, which opens in full. */
export function deedChip(table, space) {
  const group = groupOf(table.rules, space);
  const isMortgaged = holdingOf(table.game, space)?.mortgaged;
  const facts = [group?.name, money(space.price ?? 0), isMortgaged && t("mortgaged")];
  const words = [h("b", {}, space.name), h("small", {}, facts.filter(Boolean).join(" · "))];
  return button(
    [icon(space.icon), h("span", { class: "grow" }, words)],
    () => openSpace(table, space),
    {
      class: "deed",
      style: { "--group": group?.color },
    },
  );
}

/** @param {number} factor */
const timesTheRoll = (factor) => t("{factor} × the roll", { factor });

/** @param {Schemas["OwnedProperty"]} held */
export const rentOf = (held) =>
  held.rent_multiplier ? timesTheRoll(held.rent_multiplier) : money(held.rent ?? 0);

/** @type {(table: Table, space: Space) => void} */
export function openSpace(table, space) {
  const group = groupOf(table.rules, space);
  openDialog(space.name, (close) => [
    h("div", { class: "deed-top", style: { "--group": group?.color } }, icon(space.icon)),
    h("p", {}, space.description),
    movesOn(table, space, close),
    group && deed(table, space, group),
  ]);
}

/** @type {(table: Table, space: Space, done: () => void) => Child} Choosing it, or lifting its mortgage. */
function movesOn(table, space, done) {
  const { seat, choices, game } = table;
  const choice = choices.find(({ action }) => action.space === space.space);
  if (seat && choice) {
    const text = () => [icon("👉"), choice.label];
    return moveButton(table, seat, choice.action, { text, class: "primary big", done });
  }
  const held = holdingOf(game, space);
  const owner = table.mine.find(({ id }) => id === held?.owner);
  return (
    owner &&
    held?.mortgaged &&
    !game.result &&
    moveButton(table, owner, { type: "unmortgage", space: space.space })
  );
}

/** @type {(table: Table, space: Space, group: Schemas["SpaceGroup"]) => Child} */
function deed({ rules, shown: { game } }, space, group) {
  const held = holdingOf(game, space);
  const owner = playerOf(game, held?.owner);
  const rents = space.rents?.map(money) ?? space.rent_multipliers?.map(timesTheRoll) ?? [];
  const all = group.rent_labels.map((label, index) => [label, rents[index]]);
  const withBuildings = held?.buildings ? all[held.buildings] : undefined;
  const rows = (space.building_price && game.building_levels?.map((level) => all[level])) || all;
  if (space.group_rent) rows.splice(1, 0, [t("With the whole colour"), money(space.group_rent)]);
  const inForce = held && (withBuildings ?? rows.find(([, rent]) => rent === rentOf(held)));
  /** @type {[string, number | undefined][]} */
  const costs = [
    [t("Price"), space.price],
    [t("Each building"), space.building_price],
    [t("Mortgage value"), space.mortgage_value],
    [t("Lifting the mortgage"), space.unmortgage_cost],
  ];
  const values = { player: owner?.name, rent: held && rentOf(held) };
  const state = held?.mortgaged
    ? t("{player} owns it, and has mortgaged it.", values)
    : t("{player} owns it. Landing here costs {rent}.", values);
  return [
    h("p", { class: "row" }, owner ? [badge(rules, owner), state] : t("Nobody owns it.")),
    figures(t("Rent"), rows, inForce),
    figures(
      group.name,
      costs.flatMap(([label, cost]) => (cost ? [[label, money(cost)]] : [])),
    ),
  ];
}

/** @type {(caption: string, rows: string[][], current?: string[]) => Child} */
function figures(caption, rows, current) {
  const lines = rows.map((row) =>
    h(
      "tr",
      { "aria-current": row === current ? "true" : undefined },
      h("th", { scope: "row" }, row[0]),
      h("td", {}, row[1]),
    ),
  );
  return h("table", {}, h("caption", {}, caption), h("tbody", {}, lines));
}
