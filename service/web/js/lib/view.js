// Drawing. The whole page is one function of its state, and Preact changes only what differs.
// Strings always become text, so a player's name can never become markup.
import { createElement, render } from "../../vendor/preact.js";

export { Component } from "../../vendor/preact.js";

/** @type {(tag: any, attributes?: Attributes, ...children: Child[]) => Child} */
export const h = (tag, attributes = {}, ...children) => createElement(tag, attributes, ...children);

/** @type {() => Child} */
let view = () => null;
let isDue = false;

/** @param {() => Child} whole */
export function mount(whole) {
  view = whole;
}

/** Call it after any change of state. */
export function redraw() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    render(view(), /** @type {Element} */ (document.getElementById("app")));
  });
}

/** @type {(...names: unknown[]) => string} */
export const classes = (...names) => names.filter(Boolean).join(" ");

/** @param {string} emoji */
export const icon = (emoji) => h("span", { class: "icon", "aria-hidden": "true" }, emoji);

/** @type {(milliseconds: number, signal?: AbortSignal) => Promise<unknown>} A signal cuts it short. */
export const pause = (milliseconds, signal) =>
  new Promise((done) => {
    setTimeout(done, milliseconds);
    signal?.addEventListener("abort", done);
  });
