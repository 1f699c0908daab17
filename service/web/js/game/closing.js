// The host's way to be rid of a table.
import { button } from "../lib/button.js";
import { confirm } from "../lib/dialogs.js";
import { go } from "../lib/navigation.js";
import { t } from "../lib/words.js";

/** @param {Session} session */
export function closeButton(session) {
  const { host } = session.keys;
  const [label, question] = [
    t("Close the table"),
    t("The game will be deleted, for everybody and for good."),
  ];
  const close = async () =>
    (await confirm(question, label)) && (await session.send("DELETE", "", host)) && go("/");
  return host && button(label, close, { class: "danger", meaning: "close" });
}
