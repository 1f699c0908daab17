// The requests that make something, for which a server may want a key.
import { hasCode, postForToken } from "../lib/api.js";
import { button } from "../lib/button.js";
import { openDialog } from "../lib/dialogs.js";
import { field, form, input, isValid } from "../lib/fields.js";
import { recall, remember } from "../lib/storage.js";
import { t } from "../lib/words.js";

/** @type {(path: string, body: object | string) => Promise<any>} */
export async function create(path, body) {
  const apiKey = recall("apiKey");
  try {
    return await postForToken(path + JSON.stringify(body).slice(0, 2000), path, { body, apiKey });
  } catch (error) {
    if (!hasCode(error, "api_key_required")) throw error;
    const key = await askForKey(
      apiKey ? t("That key did not work.") : t("This server needs a key."),
    );
    remember("apiKey", key);
    if (!key) throw error;
    return create(path, body);
  }
}

/** @type {(title: string) => Promise<string>} Empty if the player closes the dialog. */
async function askForKey(title) {
  const typed = { key: "", given: "" };
  await openDialog(title, (close) => {
    const give = () => {
      if (!isValid("key")) return;
      typed.given = typed.key;
      close();
    };
    const secret = { type: "password", required: true, autofocus: true, pattern: "[ -~]+" };
    return form(
      { id: "key", class: "stack", onEnter: give },
      field(t("The key, from whoever runs it"), input(typed, "key", secret)),
      button(t("Continue"), give, { class: "primary" }),
    );
  });
  return typed.given;
}
