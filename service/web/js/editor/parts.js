// Changing the parts of a draft's definition, any of which may still be its base's.
import { call } from "../lib/api.js";

/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {import("./draft.js").ListName} ListName */

/** @type {(holder: any, list: string, key: string | number) => any} */
export const entryIn = (holder, list, key) =>
  holder?.[list]?.find((/** @type {any} */ each) => (each.space ?? each.id) === key);

/** @type {(draft: Draft, list: ListName, key: string | number) => any} It is added if need be. */
export function ownEntry({ definition }, list, key) {
  const own = /** @type {any} */ (definition);
  if (!entryIn(own, list, key)) {
    own[list] = [...(own[list] ?? []), list === "spaces" ? { space: key } : { id: key }];
  }
  return entryIn(own, list, key);
}

/**
 * Sets a field of the part that `partOf` finds. Its translations go, or other languages would go
 * on showing the old words.
 * @type {(draft: Draft, partOf: (holder: any) => any, field: string, value: unknown) => void}
 */
export function setField(draft, partOf, field, value) {
  partOf(draft.definition)[field] = value;
  for (const translation of draft.definition.translations ?? []) {
    delete partOf(translation)?.[field];
  }
  draft.changed();
}

/** @type {(draft: Draft, list: ListName, key: string | number, field: string, value: unknown) => void} */
export function setInEntry(draft, list, key, field, value) {
  ownEntry(draft, list, key);
  setField(draft, (holder) => entryIn(holder, list, key), field, value);
}

/**
 * Cards and movers replace the base's, so all of them are copied before one is changed.
 * @type {(draft: Draft, listOf: (holder: any) => any[] | undefined) => Promise<any[]>}
 */
export async function inherited({ definition }, listOf) {
  const base = await call("GET", `/rulesets/${definition.base}/definition`);
  const translation = base.translations?.find(
    (/** @type {{language: string}} */ { language }) => language === definition.language,
  );
  const worded = listOf(translation) ?? [];
  return (listOf(base) ?? []).map((each) => ({
    ...each,
    ...worded.find(({ id }) => id === each.id),
  }));
}

/** @type {(prefix: string, taken: {id: string}[]) => string} */
export function freeId(prefix, taken) {
  let number = taken.length + 1;
  while (taken.some(({ id }) => id === `${prefix}_${number}`)) number++;
  return `${prefix}_${number}`;
}
