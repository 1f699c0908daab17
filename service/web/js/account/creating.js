// The requests that make something, for which a server may want a key.
import { hasCode, postForToken } from "../lib/api.js";
import { button } from "../lib/button.js";
import { openDialog } from "../lib/dialogs.js";
import { field, form, input, isValid } from "../lib/fields.js";
import { recall, remember } from "../lib/storage.js";
import { t } from "../lib/words.js";
import { becomeGuest, noteName, userToken } from "./user.js";

/**
 * Makes a game, or takes a seat in a quick match, as the user. The first time makes the user too.
 * @type {(path: string, body: object, typedName: string) => Promise<any>}
 */
export const create = (path, body, typedName) =>
  withKey(async ({ token, apiKey }) => {
    const sending = { body, token: token || (await becomeGuest(typedName, apiKey)) };
    const made = await postForToken(path + JSON.stringify(body), path, sending);
    await noteName(typedName);
    return made;
  });

/** @type {(send: (sending: {token: string, apiKey: string}) => Promise<any>) => Promise<any>} */
export async function withKey(send) {
  const apiKey = recall("apiKey");
  try {
    return await send({ token: userToken(), apiKey });
  } catch (error) {
    if (hasCode(error, "session_ended") && !userToken()) return withKey(send);
    if (!hasCode(error, "api_key_required")) throw error;
    const key = await askForKey(
      apiKey ? t("That key did not work.") : t("This server needs a key."),
    );
    remember("apiKey", key);
    if (!key) throw error;
    return withKey(send);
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
