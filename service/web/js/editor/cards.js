// Changing the decks: their names, and each card's effect and text.
import { isJunior } from "../game/pieces.js";
import { button, iconButton } from "../lib/button.js";
import { confirm, openDialog } from "../lib/dialogs.js";
import { chooser, field } from "../lib/fields.js";
import { attempt } from "../lib/notices.js";
import { h } from "../lib/view.js";
import { t } from "../lib/words.js";
import { openEditing } from "./editing.js";
import { entryIn, freeId, inherited, ownEntry, setField, setInEntry } from "./parts.js";

/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {Schemas["CardDefinition"]} Card */

/** @type {(rules: Ruleset) => Record<string, [string, object]>} Each type's label and first values. */
function effectsOn(rules) {
  const amount = Math.ceil((rules.spaces[0].amount ?? 4) / 4);
  /** @type {[string, object]} */
  const advance = [t("Go on to a space"), { space: 0 }];
  if (isJunior(rules)) {
    return {
      advance,
      free_booth: [t("Get a free booth"), { group: rules.groups[0]?.id }],
      go_to_rest_rooms: [t("Go to the rest rooms"), {}],
    };
  }
  return {
    collect: [t("Get money from the bank"), { amount }],
    pay: [t("Pay the bank"), { amount }],
    collect_each: [t("Get money from each player"), { amount }],
    pay_each: [t("Pay each player"), { amount }],
    repairs: [t("Pay for each building"), { amount, per_castle: 4 * amount }],
    advance,
    back_to: [t("Go back to a space"), { space: 1 }],
    forward: [t("Go some steps on"), { steps: 3 }],
    back: [t("Go some steps back"), { steps: 3 }],
    nearest_transport: [t("Go to the next transport"), {}],
    nearest_power: [t("Go to the next utility"), {}],
    go_to_jail: [t("Go to jail"), {}],
    jail_free: [t("Get out of jail free"), {}],
  };
}

/** @type {(rules: Ruleset, type?: string) => any} */
const newEffect = (rules, type = Object.keys(effectsOn(rules))[0]) => ({
  type,
  ...effectsOn(rules)[type][1],
});

/** @param {import("./draft.js").Finding} finding */
const isAboutDecks = ({ field }) => field?.startsWith("decks");

/** @type {(draft: Draft, deck: string, id: string) => string} As a player would read it. */
const wordingOf = (draft, deck, id) =>
  entryIn(entryIn(draft.rules, "decks", deck), "cards", id)?.text ?? "…";

/** @param {Draft} draft */
export function editDecks(draft) {
  function addDeck() {
    const { rules } = draft;
    if (!rules) return;
    const id = freeId("deck", [...rules.decks, ...(draft.definition.decks ?? [])]);
    ownEntry(draft, "decks", id).cards = [{ id: "card_1", effect: newEffect(rules) }];
    setInEntry(draft, "decks", id, "name", t("New deck"));
    editDeck(draft, { id, name: t("New deck") });
  }
  openDialog(t("Cards"), () => [
    draft.rules?.decks.map((deck) =>
      button(deck.name, () => attempt(() => editDeck(draft, deck)), { key: deck.id }),
    ),
    button(t("+ Deck"), addDeck, {
      why: (draft.rules?.decks.length ?? 0) >= 8 && t("There is no room for more."),
    }),
    h("small", {}, t("To choose the deck that a space draws from, tap that space.")),
  ]);
}

/** @type {(draft: Draft, deck: {id: string, name: string}) => Promise<void>} */
async function editDeck(draft, { id, name }) {
  const own = () => entryIn(draft.definition, "decks", id);
  if (!own()?.cards) {
    const cards = await inherited(draft, (holder) => entryIn(holder, "decks", id)?.cards);
    ownEntry(draft, "decks", id).cards = cards;
  }
  function add() {
    const card = { id: freeId("card", own().cards), effect: draft.rules && newEffect(draft.rules) };
    own().cards.push(card);
    draft.changed();
    editCard(draft, id, card.id);
  }
  /** @param {Card} card */
  async function remove(card) {
    if (!(await confirm(wordingOf(draft, id, card.id), t("Remove this card")))) return;
    for (const holder of [draft.definition, ...(draft.definition.translations ?? [])]) {
      const deck = entryIn(holder, "decks", id);
      if (deck?.cards) deck.cards = deck.cards.filter((/** @type {Card} */ c) => c.id !== card.id);
    }
    draft.changed();
  }
  /** @param {Card} card */
  const row = (card) =>
    h(
      "li",
      { key: card.id, class: "row" },
      button(wordingOf(draft, id, card.id), () => editCard(draft, id, card.id), {
        class: "finding grow",
      }),
      iconButton(t("Remove this card"), "✕", () => remove(card), {
        why: own().cards.length < 2 && t("A deck needs a card."),
      }),
    );
  /** @param {import("./editing.js").Fields} fields */
  const body = (fields) => [
    fields.text(t("Name"), own().name ?? name, (text) =>
      setInEntry(draft, "decks", id, "name", text),
    ),
    button(t("+ Card"), add),
    h("ul", { class: "stack tight" }, own().cards.map(row)),
  ];
  openEditing(draft, name, body, isAboutDecks);
}

/** @type {(draft: Draft, deck: string, id: string) => void} */
function editCard(draft, deck, id) {
  const cardIn = (/** @type {any} */ holder) =>
    entryIn(entryIn(holder, "decks", deck), "cards", id);
  /** @type {(name: keyof Card, value: unknown) => void} */
  const set = (name, value) => setField(draft, cardIn, name, value);

  /** @param {import("./editing.js").Fields} fields */
  function body(fields) {
    const [{ rules }, { effect, text, copies = 1 }] = [draft, cardIn(draft.definition)];
    if (!rules) return null;
    const change = (/** @type {object} */ part) => set("effect", { ...effect, ...part });
    /** @param {string} type The old text would tell of the old effect. */
    function setType(type) {
      if (rules) set("effect", newEffect(rules, type));
      if (text === textAtFirst) set("text", undefined);
    }
    const isRepairs = effect.type === "repairs";
    const counted = { min: 1, isMoney: false };
    /** @type {[string, string][][]} */
    const [types, spaces, groups] = [
      Object.entries(effectsOn(rules)).map(([type, [label]]) => [type, label]),
      rules.spaces.map(({ space, name }) => [String(space), `${space}. ${name}`]),
      rules.groups.map((group) => [group.id, group.name]),
    ];
    return [
      field(t("What it does"), chooser(effect.type, types, setType)),
      h(
        "div",
        { class: "row wrap end" },
        "space" in effect &&
          field(
            t("To the space"),
            chooser(String(effect.space), spaces, (space) => change({ space: Number(space) })),
          ),
        "group" in effect &&
          field(
            t("Group"),
            chooser(effect.group, groups, (group) => change({ group })),
          ),
        "steps" in effect &&
          fields.number(t("Steps"), effect.steps, (steps) => change({ steps }), {
            ...counted,
            max: rules.spaces.length - 1,
          }),
        "amount" in effect &&
          fields.number(
            isRepairs ? t("For each small building") : t("Amount"),
            effect.amount,
            (amount) => change({ amount }),
          ),
        isRepairs &&
          fields.number(t("For each large building"), effect.per_castle, (sum) =>
            change({ per_castle: sum }),
          ),
        fields.number(t("Copies"), copies, (count) => set("copies", count), {
          ...counted,
          max: 100,
        }),
      ),
      fields.text(
        t("Its text, if you want one of your own"),
        text,
        (typed) => set("text", typed || undefined),
        { required: false, maxlength: 300 },
      ),
      h(
        "small",
        {},
        t("In it, {amount} and {space} stand for the sum and the space.", {
          amount: "{amount}",
          space: "{space}",
        }),
      ),
      h("p", { class: "drawn", role: "status" }, wordingOf(draft, deck, id)),
    ];
  }
  const textAtFirst = cardIn(draft.definition).text;
  openEditing(draft, t("Card"), body, isAboutDecks);
}
