// Changing one space: its name, its picture, and its price.
import { button } from "../lib/button.js";
import { openDialog } from "../lib/dialogs.js";
import { field, form, input, isValid, numberInput } from "../lib/fields.js";
import { h, redraw } from "../lib/view.js";
import { bareSum, readSum, t } from "../lib/words.js";
import { findingList } from "./findings.js";

const PICTURES = [..."🏠🏫🏰🏥🏪🚉🌳🌊🌋🌙⭐🚀🦁🐶🐳🦋🍕🍦🎨🎵📚🔬⚽🎡"];

/** @type {(draft: import("./draft.js").Draft, space: Space) => void} */
export function editSpace(draft, space) {
  // What has an error is in the definition, and not yet on the board.
  const hasError = draft.findings.some(
    (finding) => finding.isError && finding.space === space.space,
  );
  const own = hasError && draft.definition.spaces?.find((each) => each.space === space.space);
  const now = { ...space, ...own };
  const sum = space.price === undefined ? "amount" : "price";
  const typed = { name: now.name, icon: now.icon, sum: bareSum(now[sum] ?? 0) };

  /** @type {(name: keyof typeof typed, text: string) => void} */
  function set(name, text) {
    typed[name] = text;
    if (name !== "sum") draft.set(name, text, space.space);
    else if (!Number.isNaN(readSum(text))) draft.set(sum, readSum(text), space.space);
    redraw();
  }
  /** @param {keyof typeof typed} name */
  const writing = (name) => ({
    required: true,
    onInput: (/** @type {{currentTarget: HTMLInputElement}} */ event) =>
      set(name, event.currentTarget.value),
  });

  openDialog(t("Space {number}", { number: space.space }), (close) => {
    const done = () => isValid("space") && close();
    const price = numberInput(typed, "sum", {
      ...writing("sum"),
      isMoney: true,
      min: sum === "price" ? 1 : 0,
    });
    return form(
      { id: "space", class: "stack", onEnter: done },
      h(
        "div",
        { class: "row wrap end" },
        field(t("Name"), input(typed, "name", { ...writing("name"), maxlength: 60 })),
        space[sum] !== undefined && field(sum === "price" ? t("Price") : t("Amount"), price),
      ),
      findingList(draft.findings.filter((finding) => finding.space === space.space)),
      field(t("Picture: choose one, or type any emoji"), input(typed, "icon", writing("icon"))),
      h(
        "div",
        { class: "palette" },
        PICTURES.map((emoji) =>
          button(emoji, () => set("icon", emoji), { "aria-pressed": String(emoji === typed.icon) }),
        ),
      ),
      h("div", { class: "launch" }, button(t("Done"), done, { class: "primary grow" })),
    );
  });
}
