// A board that is being made: its definition, and what the server last said about it.
import { withKey } from "../account/creating.js";
import { becomeGuest, callAsMe } from "../account/user.js";
import { call, hasCode, Problem } from "../lib/api.js";
import { explain } from "../lib/notices.js";
import { recall, remember } from "../lib/storage.js";
import { pause, redraw } from "../lib/view.js";
import { language, t } from "../lib/words.js";

const TYPING_PAUSE = 300;

/** @typedef {Schemas["RulesetDefinition"]} Definition */
/** @typedef {{text: string, isError: boolean, space?: number}} Finding */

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
    return { text, isError, space: definition?.spaces?.[index]?.space };
  });

export class Draft {
  /** @type {Definition} */
  definition = {};
  /** @type {Ruleset | undefined} The last version that had no error. */
  rules;
  /** @type {Finding[]} */
  findings = [];
  /** Whether it has work in it that no file has. */
  isChanged = false;
  /** @type {Definition} The one that `rules` came from. */
  #sound = {};
  #postedId = "";
  #checks = 0;

  /** Goes on with what this browser has kept. Says whether there was anything. */
  async resume() {
    const kept = JSON.parse(recall("draft") || "null");
    if (!kept) return false;
    [this.isChanged, this.#postedId, this.#sound] = [kept.isChanged, kept.postedId, kept.sound];
    for (this.definition of [kept.sound, kept.definition]) await this.check();
    return true;
  }

  /** @param {Ruleset} rules A posted board may be gone one day, so a file must not depend on it. */
  async startFrom({ id, languages }) {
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
    [this.definition, this.isChanged, this.#postedId] = [definition, false, ""];
    await this.check();
    if (this.rules) this.keep();
  }

  /** @type {(field: "name" | "icon" | "price" | "amount", value: unknown, number?: number) => Promise<void>} Of a space, or of the board. */
  async set(field, value, number) {
    const { definition } = this;
    /** @type {(holder: any) => any} */
    const partOf = (holder) =>
      number === undefined
        ? holder
        : holder.spaces?.find((/** @type {Space} */ each) => each.space === number);
    if (!partOf(definition))
      definition.spaces = [...(definition.spaces ?? []), { space: number ?? 0 }];
    partOf(definition)[field] = value;
    // Or other languages would go on showing the old name.
    for (const translation of definition.translations ?? []) delete partOf(translation)?.[field];
    this.isChanged = true;
    this.keep();
    const turn = ++this.#checks;
    await pause(TYPING_PAUSE);
    if (turn !== this.#checks) return;
    await this.check();
    this.keep();
  }

  async check() {
    const [turn, definition] = [++this.#checks, structuredClone(this.definition)];
    try {
      const { ruleset, warnings } = await check(definition);
      if (turn !== this.#checks) return;
      [this.rules, this.#sound, this.findings] = [
        ruleset,
        definition,
        findings(warnings, false, definition),
      ];
    } catch (error) {
      const errors = errorsIn(error, definition);
      if (turn === this.#checks) this.findings = errors;
    }
    redraw();
  }

  /** Only after a change, or an older tab would overwrite what a newer one has kept. */
  keep() {
    const { definition, isChanged } = this;
    remember(
      "draft",
      JSON.stringify({ definition, isChanged, sound: this.#sound, postedId: this.#postedId }),
    );
  }

  /** Puts it on the server, and on the front page in place of its last version. Gives its link. */
  async post() {
    // As a user, because the server keeps a user's boards for good.
    const post = () =>
      withKey(async ({ token, apiKey }) => {
        const sending = { body: this.definition, token: token || (await becomeGuest("", apiKey)) };
        return call("POST", "/rulesets", sending);
      });
    const { id } = await post().catch(async (error) => {
      if (!(hasCode(error, "too_many_rulesets") && this.#postedId)) throw error;
      await callAsMe("DELETE", `/users/me/rulesets/${this.#postedId}`);
      return post();
    });
    remember(`ruleset.${this.#postedId}`, "");
    remember(`ruleset.${id}`, "yes");
    this.#postedId = id;
    this.keep();
    return `/?ruleset=${id}`;
  }
}
