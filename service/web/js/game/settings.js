// A table's name, size and options: the form for them, and a summary. The rule set lists them.
import { mayType } from "../account/user.js";
import { field, input, numberInput, select, tick } from "../lib/fields.js";
import { h, redraw } from "../lib/view.js";
import { bareSum, language, money, number, readNumber, readSum, t } from "../lib/words.js";

/**
 * @typedef {object} Settings As they stand in the form.
 * @property {string} name
 * @property {string} size
 * @property {boolean} listed
 * @property {Record<string, any>} options Those that were changed. A number that was typed is text.
 */

/** Bots that people can follow. */
export const BOT_PACE = { bot_delay_ms: 700 };

/** @type {(rules: Ruleset) => Record<string, any>} */
const usualOn = (rules) => ({ ...rules.options, ...BOT_PACE, language });

/**
 * Each player reads the game in their own language, and an option comes with the one that it needs.
 * @type {(rules: Ruleset, values: Record<string, any>) => Schemas["OptionField"][]}
 */
const offered = (rules, values) =>
  rules.option_fields.filter(({ id, needs }) => id !== "language" && (!needs || values[needs]));

/** @type {(rules: Ruleset, settings: Settings) => Record<string, any>} As the API takes them. */
function optionsOf(rules, { options }) {
  const values = { ...usualOn(rules), ...options };
  const chosen = offered(rules, values)
    .filter(({ id }) => String(values[id] ?? "").trim())
    .map(({ id, type, is_money: isMoney }) => {
      const isTyped = type === "integer" && typeof values[id] === "string";
      return [id, isTyped ? (isMoney ? readSum : readNumber)(values[id]) : values[id]];
    });
  return { language: values.language, ...Object.fromEntries(chosen) };
}

/** @type {(rules: Ruleset, least: number) => [string, string][]} */
export const sizeChoices = (rules, least) =>
  Array.from({ length: rules.max_players + 1 }, (_, size) => String(size))
    .slice(Math.max(least, rules.min_players))
    .map((size) => [size, size]);

/** @type {(rules: Ruleset, settings: Settings, seated: number) => string} One that is too small is none. */
const sizeOf = (rules, { size }, seated) =>
  sizeChoices(rules, seated).some(([each]) => each === size) ? size : "";

/** @type {(rules: Ruleset, settings: Settings) => Child} A few named mixes of the options. */
export function presetChoice(rules, settings) {
  if (!rules.presets.length) return null;
  const [usual, now] = [usualOn(rules), optionsOf(rules, settings)];
  const ids = rules.presets.flatMap(({ options }) => Object.keys(options));
  const plain = Object.fromEntries(ids.map((id) => [id, usual[id]]));
  const whole = {
    name: t("Whole game"),
    description: t("The usual rules of this board."),
    options: {},
  };
  const presets = [whole, ...rules.presets].map(({ name, description, options }) => {
    /** @type {Record<string, any>} */
    const values = { ...plain, ...options };
    return {
      name,
      description,
      values,
      isChosen: ids.every((id) => (values[id] || 0) === (now[id] || 0)),
    };
  });
  const chips = presets.map(({ name, values, isChosen }) => {
    const onChange = () => {
      Object.assign(settings.options, values);
      redraw();
    };
    const radio = h("input", { type: "radio", name: "preset", checked: isChosen, onChange });
    return h("label", { class: "chip" }, radio, name);
  });
  const about =
    presets.find(({ isChosen }) => isChosen)?.description ?? t("Your own mix of options.");
  return h(
    "fieldset",
    {},
    h("legend", {}, t("Which kind of game?")),
    h("div", { class: "row wrap" }, chips),
    h("small", { class: "about" }, about),
  );
}

/** @type {(rules: Ruleset, settings: Settings, seated: number, isSized?: boolean) => Child} */
export function settingsFields(rules, settings, seated, isSized = false) {
  const sizes = sizeChoices(rules, seated);
  // The API cannot take a size away again.
  if (!isSized) sizes.unshift(["", t("Any number")]);
  const values = { ...usualOn(rules), ...settings.options };
  return h(
    "div",
    { class: "options" },
    mayType() && field(t("Table name"), input(settings, "name", { maxlength: 40 })),
    described(
      field(
        t("Seats"),
        select(settings, "size", sizes, { value: sizeOf(rules, settings, seated) }),
      ),
      t("The game starts by itself when they are all taken."),
    ),
    described(tick(t("Public"), settings, "listed"), t("Anybody can find it, join it or watch.")),
    offered(rules, values).map((option) =>
      described(
        optionField(option, settings.options, values[option.id]),
        option.description,
        option.id,
      ),
    ),
  );
}

/** @type {(control: Child, about: string, key?: string) => Child} */
const described = (control, about, key) => h("div", { key }, control, h("small", {}, about));

/** @type {(option: Schemas["OptionField"], options: object, value: any) => Child} */
function optionField(option, options, value) {
  const { id, name, type, choices, minimum: min, maximum: max, is_money: isMoney } = option;
  if (type === "boolean") return tick(name, options, id, { checked: Boolean(value) });
  /** @type {[string, string][] | undefined} */
  const words = choices?.map((choice) => [choice.id, choice.description]);
  if (words) return field(name, select(options, id, words, { value }));
  const text = typeof value === "number" ? (isMoney ? bareSum : number)(value) : (value ?? "");
  return field(name, numberInput(options, id, { value: text, min, max, isMoney, name: id }));
}

/** @type {(rules: Ruleset, settings: Settings, seated: number) => object} For creating a game, or changing one. */
export const settingsBody = (rules, settings, seated) => ({
  name: settings.name.trim(),
  listed: settings.listed,
  table_size: Number(sizeOf(rules, settings, seated)),
  options: optionsOf(rules, settings),
});

/** @type {(rules: Ruleset, settings: Settings, seated: number) => string} For while the form is folded. */
export function changedSettings(rules, settings, seated) {
  const [usual, now, size] = [
    usualOn(rules),
    optionsOf(rules, settings),
    sizeOf(rules, settings, seated),
  ];
  const options = offered(rules, now)
    .filter(({ id }) => (now[id] || 0) !== (usual[id] || 0) || Number.isNaN(now[id]))
    .map(({ id, name, type, is_money: isMoney }) => {
      if (Number.isNaN(now[id])) return `${name} ⚠️`;
      if (!now[id]) return `${name} ✕`;
      return type === "integer" ? `${name} ${(isMoney ? money : number)(now[id])}` : name;
    });
  const table = [
    settings.name.trim(),
    size && `${t("Seats")} ${size}`,
    settings.listed && t("Public"),
  ];
  return [...table, ...options].filter(Boolean).join(" · ");
}

/** @type {(rules: Ruleset, game: Game) => Child} The options that make a difference to play. */
export function settingsSummary(rules, game) {
  /** @type {Record<string, any>[]} */
  const [chosen, usual] = [game.options, usualOn(rules)];
  const lines = offered(rules, chosen).map(
    ({ id, name, description, type, choices, is_money: isMoney }) => {
      const value = chosen[id];
      if (!value) return null;
      if (isMoney) return line(name, money(value));
      if (type === "integer") return value !== usual[id] && line(name, number(value), description);
      return line(name, choices?.find((choice) => choice.id === value)?.description ?? description);
    },
  );
  return h(
    "ul",
    { class: "stack tight" },
    game.rated && line(t("Rated"), t("It counts for the leaderboard.")),
    lines,
  );
}

/** @type {(name: string, value: string, about?: string) => Child} */
const line = (name, value, about) =>
  h("li", {}, h("b", {}, name), ` · ${value}`, about && h("small", {}, about));
