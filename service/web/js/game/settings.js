// A table's name, size and options: the form for them, and a summary. The rule set lists them.
import { field, input, numberInput, select, tick } from "../lib/fields.js";
import { h } from "../lib/view.js";
import { language, money, number, t } from "../lib/words.js";

/**
 * @typedef {object} Settings As they stand in the form.
 * @property {string} name
 * @property {string} size
 * @property {boolean} listed
 * @property {Record<string, any>} options Those that were changed, whatever the rule set.
 */

/** Bots that people can follow. */
export const BOT_PACE = { bot_delay_ms: 700 };

/** @param {Ruleset} rules Each player reads the game in their own language. */
const offeredBy = (rules) => rules.option_fields.filter(({ id }) => id !== "language");

/** @type {(rules: Ruleset, settings: Settings) => Record<string, any>} */
const valuesOf = (rules, { options }) => ({ ...rules.options, ...BOT_PACE, language, ...options });

/** @type {(rules: Ruleset, least: number) => [string, string][]} */
export const sizeChoices = (rules, least) =>
  Array.from({ length: rules.max_players + 1 }, (_, size) => String(size))
    .slice(Math.max(least, rules.min_players))
    .map((size) => [size, size]);

/** @type {(rules: Ruleset, settings: Settings, seated: number, isSized?: boolean) => Child} */
export function settingsFields(rules, settings, seated, isSized = false) {
  const sizes = sizeChoices(rules, seated);
  // The API cannot take a size away again.
  if (!isSized) sizes.unshift(["", t("Any number")]);
  const values = valuesOf(rules, settings);
  return h(
    "div",
    { class: "options" },
    field(t("Table name"), input(settings, "name", { maxlength: 40 })),
    described(
      field(t("Seats"), select(settings, "size", sizes)),
      t("The game starts by itself when they are all taken."),
    ),
    described(tick(t("Public"), settings, "listed"), t("Anybody can find it, join it or watch.")),
    offeredBy(rules).map((option) => optionField(option, settings.options, values[option.id])),
  );
}

/** @type {(control: Child, about: string) => Child} */
const described = (control, about) => h("div", {}, control, h("small", {}, about));

/** @type {(option: Schemas["OptionField"], options: object, value: any) => Child} */
function optionField({ id, name, description, type, choices, minimum, maximum }, options, value) {
  if (type === "boolean") {
    return described(tick(name, options, id, { checked: Boolean(value) }), description);
  }
  /** @type {[string, string][] | undefined} */
  const words = choices?.map((choice) => [choice.id, choice.description]);
  const control = words
    ? select(options, id, words, { value })
    : numberInput(options, id, { value: value ?? "", min: minimum, max: maximum });
  return described(field(name, control), description);
}

/** @type {(rules: Ruleset, settings: Settings) => object} For creating a game, or changing one. */
export function settingsBody(rules, settings) {
  const values = valuesOf(rules, settings);
  const options = rules.option_fields
    .filter(({ id }) => (values[id] ?? "") !== "")
    .map(({ id, type }) => [id, type === "integer" ? Number(values[id]) : values[id]]);
  const isOffered = sizeChoices(rules, 0).some(([size]) => size === settings.size);
  return {
    name: settings.name.trim(),
    listed: settings.listed,
    table_size: isOffered ? Number(settings.size) : null,
    options: Object.fromEntries(options),
  };
}

/** @type {(rules: Ruleset, game: Game) => Child} The options that make a difference to play. */
export function settingsSummary(rules, game) {
  /** @type {Record<string, any>[]} */
  const [chosen, usual] = [game.options, { ...rules.options, ...BOT_PACE }];
  const lines = offeredBy(rules).map(({ id, name, description, type, choices }) => {
    const value = chosen[id];
    if (!value) return null;
    if (id === "starting_cash") return line(name, money(value));
    if (type === "integer") return value !== usual[id] && line(name, number(value), description);
    return line(name, choices?.find((choice) => choice.id === value)?.description ?? description);
  });
  return h("ul", { class: "stack tight" }, lines);
}

/** @type {(name: string, value: string, about?: string) => Child} */
const line = (name, value, about) =>
  h("li", {}, h("b", {}, name), ` · ${value}`, about && h("small", {}, about));
