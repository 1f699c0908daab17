// Loading a rule set's definition. Its errors are for its author, so they are shown as they come.
import { Problem } from "../lib/api.js";
import { button } from "../lib/button.js";
import { openDialog } from "../lib/dialogs.js";
import { field, textArea } from "../lib/fields.js";
import { explain } from "../lib/notices.js";
import { remember } from "../lib/storage.js";
import { h, redraw } from "../lib/view.js";
import { t } from "../lib/words.js";
import { create } from "./creating.js";

const EXAMPLE = `{"base": "harbour", "name": "My Town",
 "spaces": [{"space": 39, "name": "My Street"}]}`;

const draft = { text: EXAMPLE };

/** @param {string} text The browser's own parser gives the line. */
function whyNotJson(text) {
  try {
    JSON.parse(text);
  } catch (error) {
    return `${t("That is not JSON.")} ${/** @type {Error} */ (error).message}`;
  }
  return t("That is not JSON.");
}

/** @param {(rules: Ruleset) => void} onLoaded */
export function openOwnBoard(onLoaded) {
  /** @type {Schemas["FieldError"][]} */
  let errors = [];

  /** @param {{currentTarget: HTMLInputElement}} event */
  async function readFile({ currentTarget }) {
    draft.text = (await currentTarget.files?.[0]?.text()) ?? draft.text;
    currentTarget.value = ""; // So that the same file can be chosen again, once it is mended.
    redraw();
  }

  /** @param {() => void} close */
  async function load(close) {
    try {
      /** @type {Ruleset} */
      const rules = await create("/rulesets", draft.text.trim() || "{}");
      remember(`ruleset.${rules.id}`, "yes");
      onLoaded(rules);
      close();
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      const message = error.code === "invalid_json" ? whyNotJson(draft.text) : explain(error);
      errors = error.errors.length ? error.errors : [{ field: "", message }];
    }
  }

  const whole = { href: "/v1/rulesets/harbour/definition", download: "harbour.json" };
  openDialog(
    t("Load your own board"),
    (close) => [
      h(
        "p",
        {},
        t("A board is a JSON file. It can change a few names, or everything."),
        " ",
        h("a", whole, t("Download one to start from.")),
      ),
      field(t("A file"), h("input", { type: "file", accept: ".json", onChange: readFile })),
      field(t("Or its text"), textArea(draft, "text", { rows: 7, spellcheck: false })),
      button(t("Load it"), () => load(close), { class: "primary", meaning: "load" }),
      h(
        "div",
        { class: "stack tight", role: "status" },
        errors.map((error) =>
          h("p", { class: "warning" }, h("code", {}, error.field), " ", error.message),
        ),
      ),
    ],
    "wide",
  );
}
