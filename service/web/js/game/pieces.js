// Small things that several views look up or draw.
import { chooser } from "../lib/fields.js";
import { h } from "../lib/view.js";
import { t } from "../lib/words.js";

const BOT_NAMES = ["Pip", "Juno", "Bolt", "Fig", "Moss", "Wren", "Otto", "Kit"];

/** @param {{name: string}[]} seated */
export const freeBotName = (seated) =>
  BOT_NAMES.find((name) => seated.every((player) => player.name !== name)) ?? BOT_NAMES[0];

/** @param {string} id */
export const botLabel = (id) =>
  ({ expert: t("Expert bot"), steady: t("Easy bot"), random: t("Silly bot") })[id] ?? id;

/** @type {(rules: Ruleset, player: {mover: string}) => Schemas["Mover"]} */
export const moverOf = (rules, player) =>
  rules.movers.find((mover) => mover.id === player.mover) ?? rules.movers[0];

/**
 * For a select. Taken movers stay in their places, so that a choice never jumps.
 * @type {(rules: Ruleset, others: {mover: string}[]) => [string, string, boolean][]}
 */
export const moverChoices = (rules, others) =>
  rules.movers.map(({ id, icon, name }) => [
    id,
    `${icon} ${name}`,
    others.some(({ mover }) => mover === id),
  ]);

/** @type {(rules: Ruleset, space: Space) => Schemas["SpaceGroup"] | undefined} */
export const groupOf = (rules, space) => rules.groups.find((group) => group.id === space.group);

/** @type {(game: {players: Player[]}, id: string | undefined) => Player | undefined} */
export const playerOf = (game, id) => game.players.find((player) => player.id === id);

/** @type {(game: Game, id: string | undefined) => string} */
export const nameOf = (game, id) => playerOf(game, id)?.name ?? "";

/** @type {(game: Pick<Game, "properties">, space: Space) => Schemas["OwnedProperty"] | undefined} */
export const holdingOf = (game, space) =>
  game.properties.find((held) => held.space === space.space);

/** @type {(game: Game, playerId: string) => Schemas["OwnedProperty"][]} */
export const deedsOf = (game, playerId) =>
  game.properties.filter(({ owner }) => owner === playerId);

/**
 * A player's mover. Its picture tells owners apart without their colours.
 * @type {(rules: Ruleset, player: {mover: string}) => Child}
 */
export function badge(rules, player) {
  const { color, icon } = moverOf(rules, player);
  return h("span", { class: "badge", style: { "--owner": color }, "aria-hidden": "true" }, icon);
}

/** @type {(rules: Ruleset, space: Space) => Child} */
export const swatch = (rules, space) =>
  h("span", { class: "swatch", style: { "--group": groupOf(rules, space)?.color } });

/** @type {(space: Space, count: number) => Child} The top level is one castle. */
export function buildings(space, count) {
  if (!count) return null;
  if (count === (space.rents?.length ?? 0) - 1) return h("i", { class: "castle" });
  const cottages = Array.from({ length: count }, () => h("i", { class: "cottage" }));
  return [cottages, h("b", { class: "count", "aria-hidden": "true" }, count)];
}

/** @type {(rules: Ruleset, deck: string) => string} */
export const jailCardName = (rules, deck) =>
  t("Jail card ({deck})", { deck: rules.decks.find(({ id }) => id === deck)?.name });

/**
 * Choosing among the players who share this screen, if there are several.
 * @type {(rules: Ruleset, players: Player[], id: string, choose: (id: string) => void) => Child}
 */
export function seatChoice(rules, players, id, choose) {
  /** @type {[string, string][]} */
  const seats = players.map((player) => [
    player.id,
    `${moverOf(rules, player).icon} ${player.name}`,
  ]);
  return seats.length > 1 && chooser(id, seats, choose, { "aria-label": t("Who is playing") });
}

/** @param {Ruleset} rules Its players may not read yet, so its table speaks in pictures. */
export const isJunior = (rules) => rules.rules === "junior";
