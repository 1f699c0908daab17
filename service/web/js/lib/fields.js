// Form fields. Each shows a property of some object, and writes to it.
import { h, redraw } from "./view.js";
import { money, number, readNumber, readSum, t } from "./words.js";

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

/**
 * Its value is text, for `readNumber` or `readSum`. A browser's own number field takes 2.000 for 2.
 * @param {any} holder
 * @param {string} name
 * @param {{min?: number, max?: number, isMoney?: boolean} & Attributes} limits
 */
export function numberInput(holder, name, { min = 0, max = 1e9, isMoney, ...attributes }) {
  const text = String(attributes.value ?? holder[name] ?? "").trim();
  const [value, shown] = isMoney ? [readSum(text), money] : [readNumber(text), number];
  const range = { least: shown(min), most: shown(max), step: shown(1) };
  const isWrong = text && !(min <= value && value <= max);
  const why = isWrong ? t("Enter {least} to {most}, in steps of {step}.", range) : "";
  const ref = (/** @type {HTMLInputElement | null} */ element) => element?.setCustomValidity(why);
  return input(holder, name, { inputmode: "decimal", maxlength: 24, ref, ...attributes });
}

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

/**
 * A select whose choice is kept elsewhere.
 * @type {(value: string, choices: [string, string][], choose: (value: string) => unknown, attributes?: Attributes) => Child}
 */
export function chooser(value, choices, choose, attributes = {}) {
  /** @param {{currentTarget: HTMLSelectElement}} event */
  async function onChange({ currentTarget }) {
    await choose(currentTarget.value);
    redraw();
  }
  return select({ value }, "value", choices, { ...attributes, onChange });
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
  const wrong = document.querySelector(`#${formId} :is(input, select):invalid`);
  wrong?.closest("details")?.setAttribute("open", "");
  return /** @type {HTMLInputElement | null} */ (wrong)?.reportValidity() ?? true;
}
