// All of a player's deeds in one view: one for building, and one for raising cash.
import { buildings, deedsOf, holdingOf, playerOf, seatChoice, swatch } from "../../game/pieces.js";
import { openDialog } from "../../lib/dialogs.js";
import { h } from "../../lib/view.js";
import { money, t } from "../../lib/words.js";
import { findMove, moveButton, withChange } from "../moves.js";
import { groupBuilding } from "./levels.js";
import { rentOf } from "./space.js";

/** @typedef {{group: Schemas["SpaceGroup"], spaces: Space[], isWhole: boolean}} Held */

/** @typedef {[type: GameAction["type"], shortLabel: string]} Choice */

/**
 * @typedef {object} Purpose
 * @property {(space: Space, isMortgaged?: boolean) => (Choice | undefined)[]} choices A deed's two buttons.
 * @property {(table: Table, player: Player, held: Held, done: (game: Game) => void) => Child} forGroup For sites.
 */

/** @type {() => Choice} */
const lifting = () => ["unmortgage", t("Lift mortgage")];

/** @type {(table: Table, playerId: string) => void} */
export const openBuilding = (table, playerId) =>
  openDeeds(table, playerId, t("Build"), {
    choices: (space) => [space.building_price ? ["build", t("Build")] : undefined, lifting()],
    forGroup: groupBuilding,
  });

/** @type {(table: Table, playerId: string) => void} */
export const openRaising = (table, playerId) =>
  openDeeds(table, playerId, t("Raise cash"), {
    choices: (space, isMortgaged) => [
      isMortgaged ? lifting() : space.building_price ? ["sell_building", t("Sell")] : undefined,
      ["mortgage", t("Mortgage")],
    ],
    forGroup: sellAll,
  });

/** @type {(table: Table, playerId: string, title: string, purpose: Purpose) => void} */
function openDeeds(table, playerId, title, purpose) {
  let id = playerId;
  const choose = (/** @type {string} */ chosen) => {
    id = chosen;
  };
  const body = (/** @type {() => void} */ close) => {
    const { game, rules } = table;
    const player = playerOf(game, id);
    if (!player) return null;
    const owned = deedsOf(game, id).map(({ space }) => rules.spaces[space]);
    const groups = rules.groups
      .map((group) => {
        const spaces = owned.filter((space) => space.group === group.id);
        return { group, spaces, isWhole: spaces.length === group.spaces.length };
      })
      .filter(({ spaces }) => spaces.length)
      .sort((a, b) => Number(b.isWhole) - Number(a.isWhole));
    const reserve = table.orders.of[id]?.build_reserve;
    const spending =
      reserve !== undefined &&
      !game.debt &&
      h(
        "p",
        { class: "warning" },
        t("“Build for me” is on. It will spend all that you have above {amount}.", {
          amount: money(reserve),
        }),
      );
    const shortfall = game.debt?.debtor === id && money(game.debt.shortfall);
    // Once a debt is paid, the table says so, and nothing more is sold for it.
    const done = (/** @type {Game} */ { debt }) => shortfall && debt?.debtor !== id && close();
    return [
      h(
        "div",
        { class: "row purse" },
        seatChoice(rules, table.mine, id, choose),
        h(
          "p",
          { class: "grow", role: "status" },
          h("b", {}, t("You have {cash}.", { cash: money(player.cash) })),
          h(
            "small",
            {},
            shortfall ? t("Still to raise: {amount}", { amount: shortfall }) : stock(game),
          ),
        ),
      ),
      spending,
      !owned.length && h("p", {}, t("You have no deeds yet.")),
      groups.map((held) => groupView(table, player, held, purpose, done)),
    ];
  };
  openDialog(title, body, "full");
}

/** @param {Game} game */
function stock({ bank }) {
  /** @type {(kind: string, label: string, count?: number) => Child} */
  const left = (kind, label, count) => [
    ` ${count} `,
    h("i", { class: kind, role: "img", "aria-label": label }),
  ];
  return [
    t("The bank has"),
    left("cottage", t("small buildings"), bank?.cottages),
    left("castle", t("large buildings"), bank?.castles),
  ];
}

/** @type {(table: Table, player: Player, held: Held, purpose: Purpose, done: (game: Game) => void) => Child} */
function groupView(table, player, held, purpose, done) {
  const { group, spaces } = held;
  const counts = { count: spaces.length, all: group.spaces.length };
  const rows = spaces.map((space) => {
    const deed = holdingOf(table.game, space);
    /** @param {Choice} choice */
    const move = ([type, text]) =>
      moveButton(
        table,
        player,
        { type, space: space.space },
        { text: withChange(text), class: "tall", done },
      );
    const rent = deed && t("Rent: {amount}", { amount: rentOf(deed) });
    const next = held.isWhole && deed?.next_rent !== undefined && ` → ${money(deed.next_rent)}`;
    return h(
      "li",
      { key: space.space, class: "holding" },
      h(
        "span",
        {},
        h("b", {}, space.name),
        h("span", { class: "level" }, buildings(space, deed?.buildings ?? 0)),
        h("small", {}, deed?.mortgaged ? t("mortgaged") : [rent, next]),
      ),
      purpose.choices(space, deed?.mortgaged).map((choice) => choice && move(choice)),
    );
  });
  return h(
    "section",
    { key: group.id, class: "inset stack tight", "aria-label": group.name },
    h(
      "h3",
      { class: "row" },
      swatch(table.rules, spaces[0]),
      group.name,
      h("small", {}, t("{count} of {all}", counts)),
    ),
    h("ul", { class: "stack tight" }, rows),
    spaces[0].building_price && purpose.forGroup(table, player, held, done),
  );
}

/** @type {Purpose["forGroup"]} */
function sellAll(table, player, { group: { name }, spaces: sites, isWhole }, done) {
  if (!isWhole) return null;
  const wanted = /** @type {GameAction} */ ({ type: "sell_group", space: sites[0].space });
  const amount = money(findMove(table, player, wanted).change ?? 0);
  const warning = t("{group}: every building is sold, for {amount}.", { group: name, amount });
  return moveButton(table, player, wanted, {
    text: withChange(t("Sell all its buildings")),
    warning,
    done,
  });
}
