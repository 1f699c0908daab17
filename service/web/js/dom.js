// Building the page. Strings always become text, so a player's name can never become markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} [attributes] With `on...` for listeners, and `--...` for CSS.
 * @param {(Child | Child[])[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === false) continue;
    if (name.startsWith("on")) {
      element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    } else if (name.startsWith("--")) {
      element.style.setProperty(name, String(value));
    } else {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  element.append(...present(children));
  return element;
}

/** @param {(Child | Child[])[]} children */
function present(children) {
  return /** @type {(Node | string)[]} */ (children.flat().filter(Boolean));
}

/**
 * Replaces only what differs, so that a click or a half-typed bid survives a redraw.
 * An element that stays keeps its listeners: what they depend on must show in its attributes.
 * If the focused element has to go, the focus returns to the one with the same `data-key`.
 * @param {Element} parent
 * @param {(Child | Child[])[]} children
 */
export function fill(parent, ...children) {
  const focused = document.activeElement;
  const key = parent.contains(focused) && focused?.getAttribute("data-key");
  patch(
    parent,
    present(children).map((each) => (typeof each === "string" ? new Text(each) : each)),
  );
  if (key && !focused?.isConnected) {
    const again = parent.querySelector(`[data-key="${CSS.escape(key)}"]`);
    if (again instanceof HTMLElement) again.focus({ preventScroll: true });
  }
}

/**
 * @param {Element} parent
 * @param {Node[]} wanted
 */
function patch(parent, wanted) {
  for (const [index, node] of wanted.entries()) {
    const old = parent.childNodes[index];
    if (!old) parent.append(node);
    else if (!old.cloneNode().isEqualNode(node.cloneNode())) old.replaceWith(node);
    else if (old instanceof Element) patch(old, [...node.childNodes]);
  }
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 */
export function button(label, onclick, kind = "") {
  return h("button", { type: "button", class: kind, "data-key": label, onclick }, label);
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  const text = h("span", {}, label);
  const isTick = control.matches("[type=checkbox], [type=radio]");
  return h(
    "label",
    { class: isTick ? "tick" : "field" },
    isTick ? [control, text] : [text, control],
  );
}

/**
 * @param {[value: string, text: string][]} choices
 * @param {Record<string, unknown>} [attributes]
 * @param {string} [chosen]
 */
export function select(choices, attributes = {}, chosen = undefined) {
  const options = choices.map(([value, text]) =>
    h("option", { value, selected: value === chosen }, text),
  );
  return h("select", attributes, options);
}

/**
 * @param {Record<string, unknown>} attributes
 * @param {(form: FormData, submitter: HTMLElement | null) => unknown} submit
 * @param {(Child | Child[])[]} children
 */
export function form(attributes, submit, ...children) {
  let isBusy = false;
  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (isBusy) return;
    isBusy = true;
    try {
      await submit(new FormData(element), event.submitter);
    } finally {
      isBusy = false;
    }
  }
  const element = h("form", { ...attributes, onsubmit }, ...children);
  return element;
}

/** @param {string} emoji */
export const icon = (emoji) => h("span", { class: "icon", "aria-hidden": "true" }, emoji);

let [currency, numbers] = ["", new Intl.NumberFormat("en")];

/**
 * @param {string} pattern
 * @param {string} language
 */
export function useCurrency(pattern, language) {
  [currency, numbers] = [pattern, new Intl.NumberFormat(language)];
}

/** @param {number} amount */
export const money = (amount) => currency.replaceAll("{amount}", numbers.format(amount));

/** @param {number} amount */
export const signed = (amount) => (amount < 0 ? "−" : "+") + money(Math.abs(amount));

/** @param {string[]} names */
export const together = (names) => new Intl.ListFormat("en").format(names);

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
