// A space up close: a deed's rents, and what can be done with it.
import { confirmFirst, openDialog } from "../dialogs.js";
import { fill, h, icon, money, signed } from "../dom.js";
import { badge, groupOf, holdingOf, playerOf, swatch } from "../pieces.js";

/** The actions whose labels name their sum. */
const PRICED = ["buy", "pay_fine", "claim_rent"];

/**
 * @param {Table} table
 * @param {Player} player
 * @param {LegalAction} legal
 */
export function actionButton(table, player, { action, label, cash_change: change }, kind = "") {
  const space = action.space === undefined ? undefined : table.rules.spaces[action.space];
  // For those who cannot read yet.
  const picture = action.type === "roll" ? "🎲" : space?.icon;
  const isFinal = action.type === "declare_bankruptcy";
  const act = () => table.act(player, action);
  const showsChange = change && !PRICED.includes(action.type);
  return h(
    "button",
    {
      type: "button",
      class: `action ${isFinal ? "danger" : kind}`,
      "data-key": `${player.id} ${action.type} ${action.space}`,
      // So that a button for another decision never passes for this one.
      "data-action": JSON.stringify(action),
      "--group": space && groupOf(table.rules, space)?.color,
      onclick: isFinal
        ? () => confirmFirst(`${player.name} will be out of the game.`, "Leave the game", act)
        : act,
    },
    action.type !== "pass" && picture && icon(picture),
    label,
    Boolean(showsChange) && h("span", { class: "change" }, signed(change ?? 0)),
  );
}

/**
 * A deed in brief, which opens in full.
 * @param {Table} table
 * @param {Space} space
 */
export function deedCard(table, space) {
  const group = groupOf(table.rules, space);
  return h(
    "button",
    {
      type: "button",
      class: "deed-card",
      "data-deed": space.space,
      "--group": group?.color,
      onclick: () => openDeed(table, space),
    },
    icon(space.icon),
    h(
      "span",
      { class: "grow" },
      h("b", {}, space.name),
      h("small", {}, `${group?.name} · ${money(space.price ?? 0)} · See the rents`),
    ),
  );
}

/**
 * @param {Table} table
 * @param {Space} space
 */
export function openDeed(table, space) {
  const body = h("div", { class: "stack" });
  const dialog = openDialog(space.name, body);
  const redraw = () => fill(body, details(table, space, dialog));
  table.redrawDialog = () => dialog.open && redraw();
  redraw();
}

/**
 * @param {Table} table
 * @param {Space} space
 * @param {HTMLDialogElement} dialog
 */
function details(table, space, dialog) {
  const { game, rules } = table;
  const [group, held] = [groupOf(rules, space), holdingOf(game, space)];
  const picture = h("div", { class: "deed-top", "--group": group?.color }, icon(space.icon));
  if (!group) return [picture, space.amount !== undefined && h("p", {}, money(space.amount))];

  const owner = playerOf(game, held?.owner);
  const times = (/** @type {number} */ factor) => `${factor} × the roll`;
  const rents = space.rents?.map(money) ?? space.rent_multipliers?.map(times) ?? [];
  const rows = group.rent_labels.map((label, index) => [label, rents[index]]);
  if (space.group_rent) rows.splice(1, 0, ["Bare, with the whole group", money(space.group_rent)]);
  const costs = {
    Price: space.price,
    "Each building": space.building_price,
    Mortgage: space.mortgage_value,
  };
  const rentNow = held?.rent_multiplier ? times(held.rent_multiplier) : money(held?.rent ?? 0);
  const state = held?.mortgaged ? "It is mortgaged." : `Landing here costs ${rentNow}.`;

  /** @param {LegalAction} legal */
  const isHere = ({ action, max_amount: isBid }) =>
    !isBid &&
    (action.type === "sell_group"
      ? action.space === group.spaces[0]
      : action.space === space.space);
  const buttons = (table.latest.result ? [] : table.mine).flatMap((player) =>
    player.legal_actions.filter(isHere).map((legal) => actionButton(table, player, legal)),
  );
  const neighbours = group.spaces
    .filter((other) => other !== space.space)
    .map((other) => {
      const onclick = () => {
        dialog.close();
        openDeed(table, rules.spaces[other]);
      };
      return h(
        "button",
        { type: "button", class: "quiet", onclick },
        swatch(rules, rules.spaces[other]),
        rules.spaces[other].name,
      );
    });
  return [
    picture,
    h(
      "p",
      { class: "row", role: "status" },
      owner ? [badge(rules, owner), `${owner.name} owns it. ${state}`] : "Nobody owns it.",
    ),
    h("div", { class: "stack" }, buttons),
    figures("Rent", rows, held?.buildings ? group.rent_labels[held.buildings] : undefined),
    figures(
      "Costs",
      Object.entries(costs).flatMap(([label, cost]) => (cost ? [[label, money(cost)]] : [])),
    ),
    h("div", { class: "row wrap" }, neighbours),
  ];
}

/**
 * @param {string} caption
 * @param {string[][]} rows
 * @param {string} [current]
 */
function figures(caption, rows, current = undefined) {
  const lines = rows.map(([label, value]) =>
    h(
      "tr",
      { "aria-current": label === current && "true" },
      h("th", { scope: "row" }, label),
      h("td", {}, value),
    ),
  );
  return h("table", {}, h("caption", {}, caption), h("tbody", {}, lines));
}
