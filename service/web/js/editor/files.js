// A board as a file: saving one, and loading one or showing what is wrong with it.
import { call } from "../lib/api.js";
import { confirm, openDialog } from "../lib/dialogs.js";
import { h } from "../lib/view.js";
import { t, together } from "../lib/words.js";
import { check, errorsIn } from "./draft.js";
import { findingList } from "./findings.js";

/** @param {import("./draft.js").Draft} draft */
export function saveFile(draft) {
  const { definition } = draft;
  const file = new Blob([`${JSON.stringify(definition, null, 2)}\n`], { type: "application/json" });
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), {
    href,
    download: `${definition.name || "board"}.json`,
  }).click();
  URL.revokeObjectURL(href);
  draft.kept.isChanged = false;
  draft.keep();
}

/** @type {(file: File) => Promise<string>} Unlike `file.text()`, it follows a byte-order mark. */
const textOf = (file) =>
  new Promise((done) => {
    const reader = new FileReader();
    reader.onloadend = () => done(String(reader.result));
    reader.readAsText(file);
  });

/** @param {import("./draft.js").Definition} definition Its cards replace its base's. */
async function mayShortenDecks({ base, decks = [] }) {
  const before = base && decks.length ? (await call("GET", `/rulesets/${base}`)).decks : [];
  const short = before.filter((/** @type {Schemas["Deck"]} */ { id, cards }) =>
    decks.some((deck) => deck.id === id && deck.cards && deck.cards.length < cards.length / 2),
  );
  const names = together(short.map((/** @type {{name: string}} */ { name }) => name));
  const question = t("The few cards in this file will replace all those of: {decks}.", {
    decks: names,
  });
  return !short.length || confirm(question, t("Continue"));
}

/**
 * The server gets the file's own bytes, so that it can name the line of a wrong letter or comma.
 * @type {(file: File) => Promise<import("./draft.js").Definition | undefined>}
 */
export async function readFile(file) {
  try {
    await check(file);
    const definition = JSON.parse(await textOf(file));
    return (await mayShortenDecks(definition)) ? definition : undefined;
  } catch (error) {
    const isUnreadable = error instanceof SyntaxError;
    const errors = isUnreadable
      ? [{ text: t("Save the file as UTF-8."), isError: true }]
      : errorsIn(error);
    openDialog(t("That file has a mistake"), () => [
      h("p", {}, t("{file} was not loaded. Mend it, and load it again.", { file: file.name })),
      findingList(errors),
    ]);
    return undefined;
  }
}
