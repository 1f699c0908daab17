// Small things that several panels draw.
import { h } from "./dom.js";

/**
 * @param {Ruleset} rules
 * @param {{mover: string}} player
 */
export function moverOf(rules, player) {
  return rules.movers.find((mover) => mover.id === player.mover) ?? rules.movers[0];
}

/**
 * @param {Ruleset} rules
 * @param {Space} space
 */
export const groupOf = (rules, space) => rules.groups.find((group) => group.id === space.group);

/**
 * A player's mover. Its picture tells owners apart without their colours.
 * @param {Ruleset} rules
 * @param {{mover: string}} player
 */
export function badge(rules, player, kind = "") {
  const mover = moverOf(rules, player);
  return h(
    "span",
    { class: `badge ${kind}`, "--owner": mover.color, "aria-hidden": "true" },
    mover.icon,
  );
}

/**
 * @param {Game} game
 * @param {string | undefined} id
 */
export const playerOf = (game, id) => game.players.find((player) => player.id === id);

/**
 * @param {Game} game
 * @param {string | undefined} party A player's id, "bank" or "pot".
 */
export const nameOf = (game, party) => playerOf(game, party)?.name ?? `the ${party}`;

/**
 * @param {Game} game
 * @param {Space} space
 */
export const holdingOf = (game, space) =>
  game.properties.find((held) => held.space === space.space);

/**
 * @param {Ruleset} rules
 * @param {Space} space
 */
export const swatch = (rules, space) =>
  h("span", { class: "swatch", "--group": groupOf(rules, space)?.color });
