// Dialogs. They are drawn with the page, so none goes stale.
import { button, iconButton, uncover } from "./button.js";
import { guardBack } from "./navigation.js";
import { notice, notify } from "./notices.js";
import { Component, h, redraw } from "./view.js";
import { t } from "./words.js";

/**
 * @typedef {object} Opened
 * @property {string | (() => string)} title
 * @property {(close: () => void) => Child} body
 * @property {() => void} close
 * @property {string} kind
 * @property {number} key
 */

/** @type {Opened[]} */
let stack = [];
let opened = 0;

/**
 * @param {Opened["title"]} title
 * @param {Opened["body"]} body
 * @param {string} [kind] A class.
 * @returns {Promise<void>} When it has closed.
 */
export function openDialog(title, body, kind = "") {
  return new Promise((closed) => {
    const key = ++opened;
    const close = () => {
      stack = stack.filter((other) => other.key !== key);
      uncover();
      redraw();
      closed();
    };
    stack.push({ title, body, close, kind, key });
    guardBack();
    notify("");
  });
}

export function closeDialogs() {
  for (const dialog of stack) dialog.close();
}

/** For Back. Says whether there was one. */
export function closeTopDialog() {
  const top = stack.at(-1);
  top?.close();
  if (stack.length) guardBack();
  return Boolean(top);
}

/** @type {(question: string, yes: string) => Promise<boolean>} For what cannot be undone. */
export async function confirm(question, yes) {
  let isSure = false;
  await openDialog(t("Are you sure?"), (close) => {
    const agree = () => {
      isSure = true;
      close();
    };
    return [
      h("p", {}, question),
      h(
        "div",
        { class: "pair" },
        button(t("Cancel"), close),
        button(yes, agree, { meaning: yes, class: "primary" }),
      ),
    ];
  });
  return isSure;
}

/** @extends {Component<Opened & {reminder: Child, isTop: boolean}>} */
class Dialog extends Component {
  get element() {
    return /** @type {HTMLDialogElement} */ (this.base);
  }

  componentDidMount() {
    const { element } = this;
    element.showModal();
    // The browser would choose ✕, which a typed space then presses.
    const first = element.querySelector("[autofocus]") ?? element.querySelector(".body");
    /** @type {HTMLElement} */ (first).focus({ preventScroll: true });
    redraw(); // Its buttons have only now been given their places.
  }

  componentWillUnmount() {
    this.element.close(); // Which gives the focus back to what opened it.
  }

  render() {
    const { title: given, body, close, kind, reminder, isTop } = this.props;
    const title = typeof given === "string" ? given : given();
    return h(
      "dialog",
      { "aria-label": title, class: kind, onClose: close },
      h("header", {}, h("h2", {}, title), reminder, iconButton(t("Close"), "✕", close)),
      h("div", { class: "stack body", tabindex: 0 }, body(close)),
      isTop && notice(),
    );
  }
}

/** @param {Page["reminder"]} remind */
export function dialogs(remind) {
  const drawn = stack.map((dialog) =>
    h(Dialog, { ...dialog, reminder: remind?.(), isTop: dialog === stack.at(-1) }),
  );
  return [!stack.length && notice(), drawn];
}
