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

/** Opens the page at the present address anew. */
export const reopen = () => dispatchEvent(new PopStateEvent("popstate"));

/**
 * Changes the page without loading one, so that a browser that stores nothing keeps its seats.
 * @param {string} address
 */
function go(address) {
  history.pushState(null, "", address);
  scrollTo(0, 0);
  reopen();
}

/** A `go` for after a slow request. It does nothing if the player has left the page meanwhile. */
export function goingOn() {
  const { href } = location;
  return (/** @type {string} */ address) => location.href === href && go(address);
}

/** @type {(href: string, attributes: Attributes, ...children: Child[]) => Child} */
export function link(href, attributes, ...children) {
  /** @param {MouseEvent} event */
  function onClick(event) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(href);
  }
  return h("a", { ...attributes, href, onClick }, ...children);
}

/** @type {(...names: unknown[]) => string} */
export const classes = (...names) => names.filter(Boolean).join(" ");

/** @param {string} emoji */
export const icon = (emoji) => h("span", { class: "icon", "aria-hidden": "true" }, emoji);

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
