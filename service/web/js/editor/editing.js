// A dialog that changes the draft as one types, and its fields.
import { button } from "../lib/button.js";
import { confirm, openDialog } from "../lib/dialogs.js";
import { field, form, input, isValid, numberInput } from "../lib/fields.js";
import { h, redraw } from "../lib/view.js";
import { bareSum, readNumber, readSum, t } from "../lib/words.js";
import { findingList } from "./findings.js";

const MOST_MONEY = 1_000_000;
let opened = 0;

export class Fields {
  /** @type {Record<string, string>} As they were typed, by label. */
  #typed = {};

  /** @type {(label: string, value: string | undefined, set: (text: string) => void, attributes?: Attributes) => Child} */
  text(label, value, set, attributes = {}) {
    const onInput = (/** @type {{currentTarget: HTMLInputElement}} */ event) =>
      set(event.currentTarget.value);
    const usual = { required: true, maxlength: 60, onInput };
    return field(label, input({ value }, "value", { ...usual, ...attributes }));
  }

  /** @type {(label: string, value: number, set: (value: number) => void, limits?: {min?: number, max?: number, isMoney?: boolean}) => Child} */
  number(label, value, set, { min = 0, max = MOST_MONEY, isMoney = true } = {}) {
    const read = isMoney ? readSum : readNumber;
    /** @param {{currentTarget: HTMLInputElement}} event */
    const onInput = ({ currentTarget }) => {
      const typed = read(currentTarget.value);
      this.#typed[label] = currentTarget.value;
      if (min <= typed && typed <= max) set(typed);
      redraw();
    };
    // What is typed stays, unless something else has changed the number since.
    const typed = this.#typed[label];
    const isOutdated =
      typed === undefined || (min <= read(typed) && read(typed) <= max && read(typed) !== value);
    const text = isOutdated ? (isMoney ? bareSum : String)(value) : typed;
    const attributes = { value: text, min, max, isMoney, required: true, onInput };
    return field(label, numberInput({}, "value", attributes));
  }
}

/**
 * Closed without “Done”, it asks whether its changes should go.
 * @param {import("./draft.js").Draft} draft
 * @param {string} title
 * @param {(fields: Fields, close: () => void) => Child} body `close` keeps the changes.
 * @param {(finding: import("./draft.js").Finding) => unknown} isAboutIt
 */
export async function openEditing(draft, title, body, isAboutIt) {
  const [id, fields, generation] = [`editing-${++opened}`, new Fields(), draft.generation];
  const before = structuredClone(draft.kept);
  let isDone = false;
  await openDialog(title, (close) => {
    const finish = () => {
      isDone = true;
      close();
    };
    const done = () => isValid(id) && finish();
    if (generation !== draft.generation) queueMicrotask(finish);
    return form(
      { id, class: "stack", onEnter: done },
      generation === draft.generation && body(fields, finish),
      findingList(draft.findings.filter(isAboutIt)),
      h("div", { class: "launch" }, button(t("Done"), done, { class: "primary grow" })),
    );
  });
  const isChanged = JSON.stringify(before.definition) !== JSON.stringify(draft.definition);
  if (isDone || !isChanged || generation !== draft.generation) return;
  if (await confirm(t("You did not press “Done”. Should these changes go?"), t("Discard them"))) {
    Object.assign(draft.kept, { definition: before.definition, origins: before.origins });
    draft.changed();
  }
}
