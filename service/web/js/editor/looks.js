// Changing what is neither a space nor a card: the description, the money, the groups, the movers.
import { h } from "../lib/view.js";
import { t } from "../lib/words.js";
import { openEditing } from "./editing.js";
import { entryIn, inherited, setField, setInEntry } from "./parts.js";

/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {import("./editing.js").Fields} Fields */

/** @type {(draft: Draft, rules: Ruleset) => void} */
export function editBasics(draft, rules) {
  const [before, after] = (draft.definition.currency ?? rules.currency).split("{amount}");
  const signs = { before: before.trim(), after: after.trim() };
  // A word needs a space beside the sum, and a sign such as $ before it needs none.
  const pattern = () =>
    `${signs.before}${/\p{L}$/u.test(signs.before) ? " " : ""}{amount} ${signs.after.trim()}`.trim();
  /** @type {(name: string, value: string) => void} */
  const set = (name, value) => setField(draft, (holder) => holder, name, value);
  /** @type {(fields: Fields, label: string, side: "before" | "after") => Child} */
  function sign(fields, label, side) {
    const change = (/** @type {string} */ text) => {
      signs[side] = text;
      set("currency", pattern());
    };
    return fields.text(label, signs[side], change, { required: false, maxlength: 10 });
  }
  const description = () => draft.definition.description ?? rules.description;
  /** @param {Fields} fields */
  const body = (fields) => [
    fields.text(t("A line about it"), description(), (text) => set("description", text), {
      maxlength: 300,
    }),
    h(
      "div",
      { class: "row end" },
      sign(fields, t("Before a sum"), "before"),
      sign(fields, t("After a sum"), "after"),
    ),
    h("p", { class: "sum" }, pattern().replace("{amount}", "200")),
  ];
  openEditing(draft, t("Description and money"), body, ({ field }) =>
    ["description", "currency"].includes(field ?? ""),
  );
}

/** @type {(draft: Draft, list: "groups" | "movers", title: string, items: {id: string}[]) => void} */
function editList(draft, list, title, items) {
  /** @type {(fields: Fields, item: {id: string}) => Child} */
  function row(fields, item) {
    const now = { ...item, ...entryIn(draft.definition, list, item.id) };
    /** @type {(label: string, name: string, attributes?: Attributes) => Child} */
    const part = (label, name, attributes) =>
      fields.text(
        label,
        now[name],
        (text) => setInEntry(draft, list, item.id, name, text),
        attributes,
      );
    // A mover's colour has to suit white text, so it is left as it is.
    const look =
      list === "movers"
        ? part(t("Picture"), "icon", { maxlength: 16 })
        : part(t("Colour"), "color", { type: "color" });
    return h("li", { key: item.id, class: "named-look" }, part(t("Name"), "name"), look);
  }
  const body = (/** @type {Fields} */ fields) =>
    h(
      "ul",
      { class: "stack tight" },
      items.map((item) => row(fields, item)),
    );
  openEditing(draft, title, body, ({ field }) => field?.startsWith(list));
}

/** @type {(draft: Draft, rules: Ruleset) => void} */
export const editGroups = (draft, rules) => editList(draft, "groups", t("Groups"), rules.groups);

/** @type {(draft: Draft, rules: Ruleset) => Promise<void>} */
export async function editMovers(draft, rules) {
  draft.definition.movers ??= await inherited(draft, (holder) => holder?.movers);
  editList(draft, "movers", t("Movers"), rules.movers);
}
