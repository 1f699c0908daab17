// Changing the page without loading one, so that a browser that stores nothing keeps its seats.
// A dialog adds an entry to the history, the guard, so that Back closes it and leaves no page.
import { h } from "./view.js";

/** @type {(isForced: boolean) => void} */
let route = () => {};
let address = location.href;
let isOnGuard = Boolean(history.state?.isGuard);

/**
 * @param {typeof route} onAddress
 * @param {() => boolean} closeDialog Says whether there was one.
 */
export function followAddress(onAddress, closeDialog) {
  route = onAddress;
  addEventListener("popstate", () => {
    const hasLeftGuard = isOnGuard && !history.state?.isGuard;
    isOnGuard = Boolean(history.state?.isGuard);
    if (location.href !== address) {
      address = location.href;
      route(false);
    } else if (hasLeftGuard && !closeDialog()) {
      history.back();
    }
  });
}

export function guardBack() {
  if (!isOnGuard) history.pushState({ isGuard: true }, "");
  isOnGuard = true;
}

/** @type {(to: string, isForced?: boolean) => void} Forced, it opens even the same page afresh. */
export function go(to, isForced = false) {
  history[isOnGuard ? "replaceState" : "pushState"](null, "", to);
  [address, isOnGuard] = [location.href, false];
  scrollTo(0, 0);
  route(isForced);
}

/** A `go` for after a slow request. It does nothing if the player has left the page meanwhile. */
export function goingOn() {
  const { href } = location;
  return (/** @type {string} */ to) => location.href === href && go(to);
}

/** Secrets come in a link's fragment, which is sent to no server and lands in no log. */
export const fragment = () => new URLSearchParams(location.hash.slice(1));

export function forgetFragment() {
  history.replaceState(history.state, "", location.pathname + location.search);
  address = location.href;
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
