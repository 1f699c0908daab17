// Telling the player what went wrong, in a player's words.
import { isUnreachable, Problem } from "./api.js";
import { h, redraw } from "./view.js";
import { t } from "./words.js";

let text = "";
let fading = 0;

/** @param {string} news */
export function notify(news) {
  text = news;
  clearTimeout(fading);
  if (news) fading = window.setTimeout(() => notify(""), 6000);
  redraw();
}

export const notice = () => h("p", { class: "notice", role: "alert" }, text);

/**
 * The server words a refusal for players, but a faulty request for programmers.
 * @param {Problem} problem
 */
export function explain(problem) {
  const { code, message, errors, index } = problem;
  const field = errors[0]?.field ?? "";
  if (isUnreachable(problem)) return t("The server cannot be reached. Try again soon.");
  if (code === "rate_limited") return t("That was too much at once. Wait a moment.");
  if (code === "api_key_required") return t("This server needs a key.");
  if (code === "ruleset_not_found" || field === "ruleset") return t("There is no such board.");
  if (code === "session_ended") return t("You have been signed out on this device.");
  if (code === "wrong_code") return t("That code is wrong, used up or too old.");
  if (index !== undefined) return message;
  if (code === "not_found") return t("There is no such page.");
  if (code === "internal_error") return t("Something went wrong on our side.");
  if (field.endsWith("name")) return t("A name needs a letter, a digit or a picture.");
  if (field === "text") return t("A message needs a letter, a digit or a picture.");
  if (field === "join_code") return t("That join code is not right.");
  return errors.length ? `${t("That is not allowed.")} ${errors[0].text ?? message}` : message;
}

/**
 * Runs a request. A refusal shows its reason, and gives undefined.
 * @template T
 * @param {() => Promise<T>} work
 */
export async function attempt(work) {
  notify("");
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    notify(explain(error));
    return undefined;
  } finally {
    redraw();
  }
}

/**
 * For a request that the page can do without: it gives undefined, and says nothing.
 * @template T
 * @param {Promise<T>} request
 */
export const quietly = (request) =>
  request.catch((error) => {
    if (!(error instanceof Problem)) throw error;
    return undefined;
  });
