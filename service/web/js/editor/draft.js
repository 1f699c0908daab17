// A board that is being made: its definition, and what the server last said about it.
import { withKey } from "../account/creating.js";
import { becomeGuest, boardsOfMine } from "../account/user.js";
import { forgetBoard } from "../game/boards.js";
import { call, hasCode, Problem } from "../lib/api.js";
import { explain, quietly } from "../lib/notices.js";
import { recall, remember } from "../lib/storage.js";
import { pause, redraw } from "../lib/view.js";
import { language, t } from "../lib/words.js";

const TYPING_PAUSE = 300;
const RETRY = 3000;

/** @typedef {Schemas["RulesetDefinition"]} Definition */
/** @typedef {{text: string, isError: boolean, field?: string, space?: number}} Finding */
/** @typedef {"spaces" | "groups" | "decks" | "movers"} ListName */

/**
 * @typedef {object} Kept What the browser stores, and all its tabs share.
 * @property {Definition} definition
 * @property {Definition} sound The last version that had no error.
 * @property {boolean} [isChanged] Whether it has work in it that is in no file and no posted board.
 * @property {string} [postedId]
 * @property {string} [postedName]
 * @property {boolean} [isReplaceable] Whether this draft added that version, and has not shared it.
 * @property {Record<number, {price: number, rents: number[]} | false>} [origins] By space: what its
 *   rents are scaled from, or false once they are set by hand.
 */

/** @type {() => Kept | null} */
const stored = () => JSON.parse(recall("draft") || "null");

/** @param {string} id */
export const hasNewerDraft = (id) => stored()?.postedId === id && stored()?.isChanged;

/** @type {(definition: object) => Promise<Schemas["RulesetCheck"]>} It may be a file. */
export const check = (definition) =>
  withKey((sending) => call("POST", "/rulesets/checks", { ...sending, body: definition }));

/** @type {(error: unknown, definition?: Definition) => Finding[]} */
export function errorsIn(error, definition) {
  if (!(error instanceof Problem)) throw error;
  const errors = error.errors.map(({ field, text, message }) => ({ field, text: text ?? message }));
  return errors.length
    ? findings(errors, true, definition)
    : [{ text: explain(error), isError: true }];
}

/** @type {(found: {field: string, text: string}[], isError: boolean, definition?: Definition) => Finding[]} */
const findings = (found, isError, definition) =>
  found.map(({ field, text }) => {
    const index = Number(/^spaces\[(\d+)\]/.exec(field)?.[1]);
    return { text, isError, field, space: definition?.spaces?.[index]?.space };
  });

export class Draft {
  /** @type {Kept} */
  kept = { definition: {}, sound: {} };
  /** @type {Ruleset | undefined} The last version that had no error. */
  rules;
  /** @type {Finding[]} */
  findings = [];
  /** Why it could not be checked. It is tried again by itself. */
  trouble = "";
  /** It rises when the work on this page is replaced, so that a dialog does not put it back. */
  generation = 0;
  #checks = 0;

  constructor() {
    addEventListener("storage", this.#onStorage);
  }

  get definition() {
    return this.kept.definition;
  }

  close() {
    removeEventListener("storage", this.#onStorage);
    this.generation++;
    this.#checks++;
  }

  /** @param {StorageEvent} event Every tab shows the latest work, so none can overwrite it. */
  #onStorage = ({ key }) => {
    if (key !== "passgo.draft") return;
    this.generation++;
    this.resume();
  };

  /** Goes on with what this browser has kept. Says whether there was anything. */
  async resume() {
    const kept = stored();
    if (!kept) return false;
    this.kept = kept;
    await this.check();
    if (!this.rules) this.rules = (await quietly(check(kept.sound)))?.ruleset;
    redraw();
    return true;
  }

  /** @param {{id: string, languages?: string[]}} board A file must not depend on a posted board, which may go. */
  async startFrom({ id, languages = [] }) {
    const own = {
      name: t("My board"),
      language: languages.includes(language) ? language : undefined,
    };
    await this.replace(
      id.startsWith("rs_") ? await call("GET", `/rulesets/${id}/definition`) : { base: id, ...own },
    );
  }

  /** @param {Definition} definition */
  async replace(definition) {
    this.generation++;
    this.kept = { definition, sound: structuredClone(definition) };
    this.keep();
    await this.check();
  }

  /** Call it after any change to the definition. */
  async changed() {
    this.kept.isChanged = true;
    this.keep();
    redraw();
    const turn = ++this.#checks;
    await pause(TYPING_PAUSE);
    if (turn !== this.#checks) return;
    await this.check();
    if (turn + 1 === this.#checks) this.keep();
  }

  async check() {
    const [turn, definition] = [++this.#checks, structuredClone(this.definition)];
    try {
      const { ruleset, warnings } = await check(definition);
      if (turn !== this.#checks) return;
      [this.rules, this.kept.sound, this.trouble] = [ruleset, definition, ""];
      this.findings = findings(warnings, false, definition);
    } catch (error) {
      const errors = errorsIn(error, definition);
      if (turn !== this.#checks) return;
      const isTheBoards = [413, 422].includes(/** @type {Problem} */ (error).status);
      [this.findings, this.trouble] = isTheBoards ? [errors, ""] : [[], errors[0].text];
      if (!isTheBoards && !hasCode(error, "api_key_required")) {
        setTimeout(() => turn === this.#checks && this.check(), RETRY);
      }
    }
    redraw();
  }

  keep() {
    remember("draft", JSON.stringify(this.kept));
  }

  /** Puts it among the user's boards, in place of its last version. Gives its link. */
  async post({ isShared = false } = {}) {
    const [kept, body] = [this.kept, structuredClone(this.definition)];
    const before = await boardsOfMine();
    // As a user, because the server keeps a user's boards for good.
    const { id } = await withKey(async ({ token, apiKey }) =>
      call("POST", "/rulesets", { body, token: token || (await becomeGuest("", apiKey)) }),
    );
    // Under a new name it is another board, and the first stays.
    const { postedId: last, postedName, isReplaceable } = kept;
    if (last && last !== id && isReplaceable && postedName === body.name) {
      await quietly(forgetBoard(last));
    }
    [kept.postedId, kept.postedName] = [id, body.name];
    kept.isChanged = JSON.stringify(body) !== JSON.stringify(kept.definition);
    // An unchanged copy has its original's id, and the original must stay.
    const isNew = before.every((board) => board.id !== id);
    kept.isReplaceable = !isShared && (isNew || (id === last && isReplaceable));
    this.keep();
    return `/?ruleset=${id}`;
  }
}
