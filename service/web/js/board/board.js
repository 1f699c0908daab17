// The board, drawn from the rule set: its spaces, and who owns and has built what.
import { badge, buildings, groupOf, holdingOf, moverOf, playerOf } from "../game/pieces.js";
import { classes, h, icon } from "../lib/view.js";
import { money, t } from "../lib/words.js";
import { Ring } from "./ring.js";

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @typedef {object} Scene
 * @property {Ruleset} rules
 * @property {Pick<Game, "players" | "properties" | "pot" | "tinker_bell_space">} game
 * @property {(space: Space) => unknown} open For a space that is tapped.
 * @property {(space: Space) => unknown} markOf A class, for a space that stands out.
 */

/** @type {(scene: Scene, middle: Child, above?: Child) => Child} */
export function board(scene, middle, above) {
  const ring = new Ring(scene.rules.spaces.length);
  return h(
    "div",
    { class: "board", style: { "--inner": ring.side - 1, "--depth": ring.depth } },
    middle,
    h(
      "div",
      { class: "spaces", role: "group", "aria-label": t("The board. The arrow keys go round it.") },
      scene.rules.spaces.map((space) => cell(scene, ring, space)),
    ),
    above,
  );
}

/** @type {(scene: Scene, ring: Ring, space: Space) => Child} */
function cell(scene, ring, space) {
  const { rules, game } = scene;
  const [held, group] = [holdingOf(game, space), groupOf(rules, space)];
  const owner = playerOf(game, held?.owner);
  const pot = ["loose_change", "free_parking"].includes(space.type) ? game.pot : undefined;
  const amount = space.price ?? space.amount ?? pot;
  const [column, row] = ring.cellOf(space.space);
  const [inX, inY] = ring.inwardsFrom(space.space);
  const isJail = space.type === "jail";

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    const next = ring.neighbour(space.space, ...arrow) ?? space.space;
    document.getElementById(`space-${next}`)?.focus();
  }

  return h(
    "button",
    {
      type: "button",
      class: classes(
        "space",
        ring.sideOf(space.space),
        isJail && "jail",
        owner && "owned",
        held?.mortgaged && "mortgaged",
        scene.markOf(space),
      ),
      style: {
        gridArea: `${row + 1} / ${column + 1}`,
        "--group": group?.color,
        "--owner": owner && moverOf(rules, owner).color,
        "--in-x": inX,
        "--in-y": inY,
      },
      id: `space-${space.space}`,
      "aria-label": describe(scene, space, amount),
      title: space.name,
      tabindex: space.space ? -1 : 0, // The whole board is one stop for the Tab key.
      onClick: () => scene.open(space),
      onKeyDown,
    },
    group && h("span", { class: "band" }, held && built(space, held)),
    h(
      "span",
      { class: "face" },
      icon(game.tinker_bell_space === space.space ? "🧚" : space.icon),
      h("span", { class: "name" }, space.name),
      " ", // Or the name and the price would be read as one word.
      owner
        ? badge(rules, owner)
        : amount !== undefined &&
            h(
              "span",
              { class: classes("price", money(amount).length > 3 && "long") },
              money(amount),
            ),
    ),
    isJail && h("span", { class: "visiting" }, t("Just visiting")),
  );
}

/** @type {(space: Space, held: Schemas["OwnedProperty"]) => Child} */
const built = (space, held) =>
  held.buildings === undefined ? h("i", { class: "booth" }) : buildings(space, held.buildings);

/** @type {(scene: Scene, space: Space, amount: number | undefined) => string} */
function describe({ rules, game }, space, amount) {
  const held = holdingOf(game, space);
  const visitors = game.players.filter(({ out, position }) => !out && position === space.space);
  const facts = [
    space.name,
    space.type === "jail" && t("Just visiting"),
    amount !== undefined && money(amount),
    held && t("owned by {player}", { player: playerOf(game, held.owner)?.name }),
    held?.buildings && groupOf(rules, space)?.rent_labels[held.buildings],
    held?.mortgaged && t("mortgaged"),
    game.tinker_bell_space === space.space && t("the bank pays the rent here"),
    ...visitors.map(({ name }) => t("{player} is here", { player: name })),
  ];
  return facts.filter(Boolean).join(", ");
}
