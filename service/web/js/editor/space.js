// Changing one space: its name, its picture, its prices and its rents.
import { groupOf } from "../game/pieces.js";
import { button } from "../lib/button.js";
import { chooser, field, tick } from "../lib/fields.js";
import { h } from "../lib/view.js";
import { money, t } from "../lib/words.js";
import { openEditing } from "./editing.js";
import { entryIn, setInEntry } from "./parts.js";

/** @typedef {import("./draft.js").Draft} Draft */

const PICTURES = [..."🏠🏫🏰🏥🏪🚉🌳🌊🌋🌙⭐🚀🦁🐶🐳🦋🍕🍦🎨🎵📚🔬⚽🎡"];

/** @type {(draft: Draft, space: Space) => void} */
export function editSpace(draft, space) {
  const number = space.space;
  const own = () => entryIn(draft.definition, "spaces", number);
  // What has an error is in the definition, and not yet on the board.
  const hasError = draft.findings.some((each) => each.isError && each.space === number);
  /** @type {Space} */
  const now = { ...space, ...(hasError && own()) };
  /** @type {(name: keyof Space, value: unknown) => void} */
  function set(name, value) {
    Object.assign(now, { [name]: value });
    setInEntry(draft, "spaces", number, name, value);
  }

  // An amusement's rents always follow its price.
  const hasRents = Boolean(now.rents) && now.type !== "amusement";
  const origin = () => ({ price: now.price ?? 1, rents: now.rents ?? [] });
  const isSetInFile = draft.definition.base && own()?.rents;
  let follows = draft.kept.origins?.[number] ?? (!isSetInFile && origin());
  /** @param {{price: number, rents: number[]} | false} from */
  function follow(from) {
    follows = from;
    draft.kept.origins = { ...draft.kept.origins, [number]: from };
    draft.changed();
  }
  /** @param {number} price */
  function setPrice(price) {
    set("price", price);
    if (!hasRents || !follows) return;
    const scale = price / follows.price;
    follow(follows);
    set(
      "rents",
      follows.rents.map((rent) => Math.min(Math.ceil(rent * scale), 1_000_000)),
    );
  }

  /** @param {import("./editing.js").Fields} fields */
  function rents(fields) {
    const labels = draft.rules && groupOf(draft.rules, now)?.rent_labels;
    const rows = (now.rents ?? []).map((rent, level) =>
      fields.number(labels?.[level] ?? String(level + 1), rent, (amount) => {
        follow(false);
        set("rents", now.rents?.with(level, amount));
      }),
    );
    const onInput = () => follow(!follows && origin());
    return h(
      "details",
      {},
      h("summary", {}, t("Rents"), h("small", {}, now.rents?.map(money).join(" · "))),
      tick(t("The rents follow the price"), {}, "follows", { checked: Boolean(follows), onInput }),
      h("div", { class: "row wrap end" }, rows),
    );
  }

  /** @param {import("./editing.js").Fields} fields */
  function body(fields) {
    const { groups = [], decks = [], spaces = [] } = draft.rules ?? {};
    const alike = groups.filter((group) => spaces[group.spaces[0]].type === now.type);
    /** @type {(label: string, name: "group" | "deck", choices: {id: string, name: string}[]) => Child} */
    const choice = (label, name, choices) =>
      now[name] &&
      choices.length > 1 &&
      field(
        label,
        chooser(
          now[name] ?? "",
          choices.map((each) => [each.id, each.name]),
          (id) => set(name, id),
        ),
      );
    /** @type {(label: string, name: "amount" | "building_price", min: number) => Child} */
    const sum = (label, name, min) =>
      now[name] !== undefined &&
      fields.number(label, now[name] ?? 0, (amount) => set(name, amount), { min });
    return [
      h(
        "div",
        { class: "row wrap end" },
        fields.text(t("Name"), now.name, (name) => set("name", name)),
        now.price !== undefined && fields.number(t("Price"), now.price, setPrice, { min: 1 }),
        sum(t("Amount"), "amount", 0),
        sum(t("Cost of a building"), "building_price", 1),
        choice(t("Group"), "group", alike),
        choice(t("Deck"), "deck", decks),
      ),
      hasRents && rents(fields),
      fields.text(
        t("Picture: choose one, or type any emoji"),
        now.icon,
        (icon) => set("icon", icon),
        { maxlength: 16 },
      ),
      h(
        "div",
        { class: "palette" },
        PICTURES.map((emoji) =>
          button(emoji, () => set("icon", emoji), { "aria-pressed": String(emoji === now.icon) }),
        ),
      ),
    ];
  }
  openEditing(draft, t("Space {number}", { number }), body, (each) => each.space === number);
}
