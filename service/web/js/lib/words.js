// The client's own words, and how numbers and lists are written. The server words the rest.
import { recall } from "./storage.js";

/** Each but English has a file in locales/. */
export const LANGUAGES = { en: "English", es: "Español", de: "Deutsch", fr: "Français" };

export let language = "en";
/** @type {Record<string, string>} */
let translations = {};
let currency = "{amount}";
let moneyUnit = 1;
let sums = new Intl.NumberFormat(language);

/** In the language that the player has chosen, or else the browser's. */
export async function loadWords() {
  const wishes = [recall("language"), ...navigator.languages].map((tag) => tag.split("-")[0]);
  const wanted = wishes.find((code) => Object.hasOwn(LANGUAGES, code)) ?? "en";
  if (wanted === language) return;
  try {
    translations = wanted === "en" ? {} : await (await fetch(`/web/locales/${wanted}.json`)).json();
  } catch {
    return; // The last language is better than no page.
  }
  document.documentElement.lang = language = wanted;
}

/** @type {(english: string, values?: Record<string, unknown>) => string} Translates. */
export const t = (english, values = {}) =>
  (translations[english] ?? english).replace(/\{(\w+)\}/g, (_, name) => String(values[name]));

/** @param {Ruleset} [rules] */
export function useMoneyOf(rules) {
  currency = rules?.currency ?? "{amount}";
  moneyUnit = rules?.money_unit ?? 1;
  const decimals = String(moneyUnit).split(".")[1]?.length ?? 0;
  const { locale, minimumFractionDigits } = sums.resolvedOptions();
  if (locale === language && minimumFractionDigits === decimals) return;
  sums = new Intl.NumberFormat(language, { minimumFractionDigits: decimals });
}

/** @param {number} value */
export const number = (value) => value.toLocaleString(language);

/** @param {number} amount Gives what a field shows for it, with no currency. */
export const bareSum = (amount) => sums.format(amount * moneyUnit);

/** @param {number} amount */
export const money = (amount) => currency.replaceAll("{amount}", bareSum(amount));

/**
 * A whole number of steps, as people type one: 2000, 2.000 or 2 000. Anything else gives NaN.
 * @type {(text: string, step?: number) => number}
 */
export function readNumber(text, step = 1) {
  const point = Number.isInteger(step) ? "" : number(0.5)[1];
  const bare = text.normalize("NFKC").replace(/[\s'’]/g, "");
  const [, comma] = /^[1-9]\d{0,2}([.,])\d{3}(\1\d{3})*(?!\d)/.exec(bare) ?? [];
  const plain = comma && comma !== point ? bare.replaceAll(comma, "") : bare;
  const steps = /^\d+([.,]\d+)?$/.test(plain) ? Number(plain.replace(",", ".")) / step : Number.NaN;
  return Math.abs(steps - Math.round(steps)) < 1e-6 ? Math.round(steps) : Number.NaN;
}

/** @param {string} text A sum as players see it. Gives it in the API's units. */
export function readSum(text) {
  const [before, after] = currency.split("{amount}").map((sign) => sign.trim());
  return readNumber(text.replace(before, "").replace(after, ""), moneyUnit);
}

/** @param {number} amount */
export const signed = (amount) => (amount < 0 ? "−" : "+") + money(Math.abs(amount));

/** @param {number} share */
export const percent = (share) => share.toLocaleString(language, { style: "percent" });

/** @param {string[]} names */
export const together = (names) => new Intl.ListFormat(language).format(names);

/** @param {string} time */
export const when = (time) =>
  new Date(time).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
