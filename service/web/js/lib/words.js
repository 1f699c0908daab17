// The client's own words, and how numbers and lists are written. The server words the rest.
import { recall } from "./storage.js";

/** Each but English has a file in locales/. */
export const LANGUAGES = { en: "English", es: "Español", de: "Deutsch", fr: "Français" };

export let language = "en";
/** @type {Record<string, string>} */
let translations = {};
let currency = "{amount}";
let numbers = new Intl.NumberFormat(language);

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
  numbers = new Intl.NumberFormat(language);
}

/** @type {(english: string, values?: Record<string, unknown>) => string} Translates. */
export const t = (english, values = {}) =>
  (translations[english] ?? english).replace(/\{(\w+)\}/g, (_, name) => String(values[name]));

/** @param {string} pattern */
export function useCurrency(pattern) {
  currency = pattern;
}

/** @param {number} value */
export const number = (value) => numbers.format(value);

/** @param {number} amount */
export const money = (amount) => currency.replaceAll("{amount}", number(amount));

/** @param {number} amount */
export const signed = (amount) => (amount < 0 ? "−" : "+") + money(Math.abs(amount));

/** @param {number} share */
export const percent = (share) => share.toLocaleString(language, { style: "percent" });

/** @param {string[]} names */
export const together = (names) => new Intl.ListFormat(language).format(names);

/** @param {string} time */
export const when = (time) =>
  new Date(time).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
