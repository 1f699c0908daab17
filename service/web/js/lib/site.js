// How the operator has set this server up: its look, and its ways in.
import { call } from "./api.js";

/** @type {Schemas["Site"]} */
export let site = { title: "Pass Go", guests: true, free_text: true, rulesets: [] };
let isKnown = false;

export async function loadSite() {
  if (isKnown) return;
  site = await call("GET", "/site");
  isKnown = true;
  if (site.logo) document.querySelector("link[rel=icon]")?.setAttribute("href", site.logo);
  if (site.color) paint(site.color);
}

/** @param {string} color Its text is black or white, whichever is easier to read on it. */
function paint(color) {
  const digits = color.length > 4 ? color.slice(1) : color.slice(1).replace(/./g, "$&$&");
  const [red, green, blue] = [0, 2, 4]
    .map((start) => Number.parseInt(digits.slice(start, start + 2), 16) / 255)
    .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4));
  // WCAG's relative luminance. At 0.179, both give a contrast of 4.58.
  const isLight = 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179;
  const { style } = document.documentElement;
  style.setProperty("--site", color);
  style.setProperty("--on-site", isLight ? "#000" : "#fff");
  document.querySelector("meta[name=theme-color]")?.setAttribute("content", color);
}
