// Dialogs, and telling the player what went wrong.
import { Problem } from "./api.js";
import { button, field, form, h } from "./dom.js";

/**
 * @param {string} title
 * @param {(Child | Child[])[]} children
 */
export function openDialog(title, ...children) {
  const close = button("Close", () => dialog.close(), "quiet");
  const dialog = h(
    "dialog",
    { "aria-label": title, onclose: () => dialog.remove() },
    h("div", { class: "dialog-title" }, h("h2", {}, title), close),
    ...children,
  );
  if (!dialog.querySelector(".notice")) dialog.append(h("p", { class: "notice", role: "alert" }));
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * @param {string} question
 * @param {string} yes
 * @param {() => unknown} then
 */
export function confirmFirst(question, yes, then) {
  const agree = () => {
    dialog.close();
    then();
  };
  const dialog = openDialog(question, button(yes, agree, "danger"));
}

/**
 * @param {string} title
 * @param {string} label
 * @returns {Promise<string>} Empty if the player closes the dialog.
 */
export function askSecret(title, label) {
  const input = h("input", {
    type: "password",
    required: true,
    autofocus: true,
    pattern: "[ -~]+",
  });
  const submit = h("button", { class: "primary" }, "Continue");
  const dialog = openDialog(
    title,
    form({ class: "stack" }, () => dialog.close(input.value), field(label, input), submit),
  );
  return new Promise((answer) =>
    dialog.addEventListener("close", () => answer(dialog.returnValue)),
  );
}

let fading = 0;

/** @param {string} text */
function notify(text) {
  const notice =
    document.querySelector("dialog[open] .notice") ?? document.getElementById("notice");
  if (!notice) return;
  notice.textContent = text;
  clearTimeout(fading);
  fading = window.setTimeout(() => notice.replaceChildren(), 8000);
}

/**
 * Runs a request. A refusal shows its reason, and gives undefined.
 * @template T
 * @param {() => Promise<T>} work
 */
export async function attempt(work) {
  try {
    const result = await work();
    notify("");
    return result;
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    notify(error.message);
    return undefined;
  }
}
