// The board editor. The server checks each change, and the board shows what it made of it.
import { mayType } from "../account/user.js";
import { board } from "../board/board.js";
import { boardsOnOffer } from "../game/boards.js";
import { button } from "../lib/button.js";
import { confirm, openDialog } from "../lib/dialogs.js";
import { chooser, field, input } from "../lib/fields.js";
import { deadEnd, frame } from "../lib/frame.js";
import { goingOn } from "../lib/navigation.js";
import { attempt } from "../lib/notices.js";
import { linkToCopy, qrPicture } from "../lib/sharing.js";
import { h, icon } from "../lib/view.js";
import { t } from "../lib/words.js";
import { editDecks } from "./cards.js";
import { Draft } from "./draft.js";
import { readFile, saveFile } from "./files.js";
import { findingList } from "./findings.js";
import { editBasics, editGroups, editMovers } from "./looks.js";
import { openOwnBoards } from "./own-boards.js";
import { setField } from "./parts.js";
import { editSpace } from "./space.js";

/** @returns {Promise<Page>} */
export async function openEditor() {
  if (!mayType()) return { view: () => deadEnd(t("Boards cannot be made here.")) };
  let boards = await boardsOnOffer();
  const draft = new Draft();
  // Harbour has nobody's trademark in it.
  if (!(await draft.resume()))
    await draft.startFrom(boards.get("harbour") ?? [...boards.values()][0]);
  return {
    view: () =>
      frame(
        h("h1", { class: "unseen" }, t("Make your own board")),
        beginning(draft, boards),
        draft.rules ? boardOf(draft, draft.rules) : remarks(draft),
        ending(draft),
      ),
    title: () => t("Make your own board"),
    rules: () => draft.rules,
    close: () => draft.close(),
    async reword() {
      [boards] = await Promise.all([boardsOnOffer(), draft.check()]);
    },
  };
}

/** @param {Draft} draft */
const mayReplace = (draft) =>
  !draft.kept.isChanged ||
  confirm(t("Your changes are in no file, and will be lost."), t("Continue"));

/** @type {(draft: Draft, board: {id: string} | undefined) => Promise<unknown>} Says whether it has. */
const startFrom = async (draft, board) =>
  board && (await mayReplace(draft)) && attempt(() => draft.startFrom(board).then(() => true));

/** @type {(draft: Draft, open?: (space: number) => void) => Child} */
const remarks = ({ findings, trouble }, open) =>
  findingList(trouble ? [{ text: trouble, isError: false }] : findings, open);

/** @type {(draft: Draft, rules: Ruleset) => Child} On a phone, the board has no room for names. */
function parts(draft, rules) {
  /** @type {[string, string][]} */
  const spaces = rules.spaces.map(({ space, icon, name }) => [String(space), `${icon} ${name}`]);
  const open = (/** @type {string} */ space) => editSpace(draft, rules.spaces[Number(space)]);
  return h(
    "div",
    { class: "parts" },
    chooser("", [["", t("Spaces")], ...spaces], open, { "aria-label": t("Spaces") }),
    button(t("Cards"), () => editDecks(draft)),
    button(t("Groups"), () => editGroups(draft, rules)),
    button(t("Movers"), () => attempt(() => editMovers(draft, rules))),
    button(t("Description and money"), () => editBasics(draft, rules)),
    button(t("Your boards"), () => openOwnBoards((board) => startFrom(draft, board))),
  );
}

/** @type {(draft: Draft, boards: Map<string, Ruleset>) => Child} */
function beginning(draft, boards) {
  const onInput = (/** @type {{currentTarget: HTMLInputElement}} */ { currentTarget }) =>
    setField(draft, (holder) => holder, "name", currentTarget.value);
  /** @type {[string, string][]} */
  const choices = [...boards.values()].map(({ id, name }) => [id, name]);
  const name = draft.definition.name ?? draft.rules?.name;
  return h(
    "div",
    { class: "card row end" },
    field(t("Its name"), input({ name }, "name", { maxlength: 60, onInput })),
    field(
      t("Start afresh from"),
      chooser("", [["", "…"], ...choices], (id) => startFrom(draft, boards.get(id))),
    ),
  );
}

/** @type {(draft: Draft, rules: Ruleset) => Child} */
function boardOf(draft, rules) {
  const { findings } = draft;
  /** @type {import("../board/board.js").Scene} */
  const scene = {
    rules,
    game: { players: [], properties: [] },
    open: (space) => editSpace(draft, space),
    markOf: ({ space }) => findings.some((finding) => finding.space === space) && "choosable",
  };
  const hasError = findings.some(({ isError }) => isError);
  const middle = h(
    "section",
    { class: "stage", "aria-label": t("Mistakes and warnings") },
    h(
      "div",
      { class: "card stack tight checked", tabindex: 0 },
      h("h2", {}, rules.name),
      h(
        "p",
        {},
        hasError
          ? t("Until this is mended, the board shows your last version that had no mistake.")
          : t("Tap a space to change its name, picture and price."),
      ),
      remarks(draft, (space) => rules.spaces[space] && editSpace(draft, rules.spaces[space])),
      parts(draft, rules),
    ),
  );
  return h("div", { class: "drawing-board" }, board(scene, middle));
}

/** @param {Draft} draft */
function ending(draft) {
  const why = draft.findings.find(({ isError }) => isError)?.text;
  async function play() {
    const goOn = goingOn();
    const path = await attempt(() => draft.post());
    if (path) goOn(path);
  }
  async function share() {
    const path = await attempt(() => draft.post({ isShared: true }));
    const about = t("Anybody with this link can play the board as it is now.");
    if (path)
      openDialog(t("Share"), () => [
        h("p", {}, about),
        linkToCopy(t("The link"), path),
        qrPicture(path),
      ]);
  }
  /** @param {{currentTarget: HTMLInputElement}} event */
  async function load({ currentTarget }) {
    const [file] = currentTarget.files ?? [];
    const definition = file && (await readFile(file));
    currentTarget.value = ""; // So that the same file can be chosen again, once it is mended.
    if (definition && (await mayReplace(draft))) await draft.replace(definition);
  }
  const picker = h("input", { type: "file", class: "unseen", accept: ".json", onChange: load });
  return h(
    "div",
    { class: "launch card pair" },
    button([icon("▶️"), t("Play it")], play, { class: "primary tall", meaning: "play", why }),
    button([icon("🔗"), t("Share")], share, { class: "tall", meaning: "share", why }),
    button([icon("💾"), t("Save file")], () => saveFile(draft), { class: "tall", why }),
    h("label", { class: "button tall" }, icon("📂"), t("Load file"), picker),
  );
}
