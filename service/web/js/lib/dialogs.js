// Dialogs. They are drawn with the page, so none goes stale.
import { button, iconButton, uncover } from "./button.js";
import { notice, notify } from "./notices.js";
import { Component, h, redraw } from "./view.js";
import { t } from "./words.js";

/**
 * @typedef {object} Opened
 * @property {string} title
 * @property {(close: () => void) => Child} body
 * @property {() => void} close
 * @property {string} kind
 * @property {number} key
 */

/** @type {Opened[]} */
let stack = [];
let opened = 0;

/**
 * @param {string} title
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
    notify("");
  });
}

export function closeDialogs() {
  for (const dialog of stack) dialog.close();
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
    this.element.showModal();
    redraw(); // Its buttons have only now been given their places.
  }

  componentWillUnmount() {
    this.element.close(); // Which gives the focus back to what opened it.
  }

  render() {
    const { title, body, close, kind, reminder, isTop } = this.props;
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
