// What a moderator can do about a user, and giving anything a new name.
import { callAsMe, me } from "../account/user.js";
import { button } from "../lib/button.js";
import { openDialog } from "../lib/dialogs.js";
import { field, form, isValid, nameInput } from "../lib/fields.js";
import { attempt } from "../lib/notices.js";
import { t } from "../lib/words.js";
import { actionButton } from "./list.js";

/** @type {(path: string, name: string, done: (reply: any) => unknown) => Child} */
export function renameButton(path, name, done) {
  function open() {
    const typed = { name };
    openDialog(t("Change {player}", { player: name }), (close) => {
      async function save() {
        const reply = isValid("rename") && (await attempt(() => callAsMe("PATCH", path, typed)));
        if (!reply) return;
        close();
        await done(reply);
      }
      return form(
        { id: "rename", class: "stack", onEnter: save },
        field(t("Name"), nameInput(typed, "name")),
        button(t("Save"), save, { class: "primary" }),
      );
    });
  }
  return button(t("Rename"), open);
}

/** @type {(user: Pick<User, "id" | "name" | "muted" | "banned" | "moderator">, done: (user: User) => unknown) => Child} */
export function userButtons({ id, name, muted, banned, moderator }, done) {
  if (moderator || id === me()?.id) return null;
  const path = `/users/${id}`;
  const question = t(
    "{player} will be signed out, and will give up all their games. Lifting the ban does not bring those back.",
    { player: name },
  );
  return [
    renameButton(path, name, done),
    actionButton(muted ? t("Lift the mute") : t("Mute"), ["PATCH", path, { muted: !muted }], done),
    banned
      ? actionButton(t("Lift the ban"), ["PATCH", path, { banned: false }], done)
      : actionButton(t("Ban"), ["PATCH", path, { banned: true }], done, question),
  ];
}
