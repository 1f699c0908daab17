// Form fields. Each shows a property of some object, and writes to it.
import { h, redraw } from "./view.js";

/** @typedef {(holder: any, name: string, attributes?: Attributes) => Child} Input */

/** @type {(holder: any, name: string, read: "value" | "checked") => Attributes} */
function bound(holder, name, read) {
  /** @param {{currentTarget: HTMLInputElement}} event */
  function onInput({ currentTarget }) {
    holder[name] = currentTarget[read];
    redraw();
  }
  return { [read]: holder[name] ?? (read === "value" ? "" : false), onInput };
}

/** @type {Input} */
export const input = (holder, name, attributes = {}) =>
  h("input", { autocomplete: "off", ...bound(holder, name, "value"), ...attributes });

/** @type {Input} */
export const nameInput = (holder, name, attributes = {}) =>
  input(holder, name, { required: true, maxlength: 40, ...attributes });

/** @type {Input} Its value is text, as it may be half typed. */
export const numberInput = (holder, name, attributes = {}) =>
  input(holder, name, { type: "number", inputmode: "numeric", ...attributes });

/** @type {Input} */
export const textArea = (holder, name, attributes = {}) =>
  h("textarea", { ...bound(holder, name, "value"), ...attributes });

/**
 * @param {any} holder
 * @param {string} name
 * @param {[value: string, text: string, isTaken?: boolean][]} choices
 * @param {Attributes} [attributes]
 */
export function select(holder, name, choices, attributes = {}) {
  const { value, onInput } = bound(holder, name, "value");
  return h(
    "select",
    { value, onChange: onInput, ...attributes },
    choices.map(([id, text, disabled]) => h("option", { key: id, value: id, disabled }, text)),
  );
}

/** @type {(label: Child, control: Child) => Child} */
export const field = (label, control) =>
  h("label", { class: "field" }, h("span", {}, label), control);

/** @type {(label: Child, holder: any, name: string, attributes?: Attributes) => Child} */
export const tick = (label, holder, name, attributes = {}) =>
  h(
    "label",
    { class: "tick" },
    h("input", { type: "checkbox", ...bound(holder, name, "checked"), ...attributes }),
    h("span", { class: "grow" }, label),
  );

/**
 * Enter in a field does nothing, unless there is an `onEnter`.
 * @type {(attributes: Attributes & {onEnter?: () => unknown}, ...children: Child[]) => Child}
 */
export function form({ onEnter, ...attributes }, ...children) {
  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    const isTyping = event.target instanceof HTMLInputElement && !event.isComposing;
    if (event.key !== "Enter" || !isTyping) return;
    event.preventDefault();
    if (!event.repeat) onEnter?.();
  }
  const onSubmit = (/** @type {Event} */ event) => event.preventDefault();
  return h("form", { ...attributes, onKeyDown, onSubmit }, ...children);
}

/**
 * If a field of the form is wrong, it is unfolded and the browser says why.
 * @param {string} formId
 */
export function isValid(formId) {
  const wrong = document.querySelector(`#${formId} :is(input, select, textarea):invalid`);
  wrong?.closest("details")?.setAttribute("open", "");
  return /** @type {HTMLInputElement | null} */ (wrong)?.reportValidity() ?? true;
}
