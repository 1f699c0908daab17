// A guest's way back in. Safari clears a page's storage after a week without a visit.
import { button } from "../lib/button.js";
import { confirm, openDialog } from "../lib/dialogs.js";
import { card } from "../lib/frame.js";
import { attempt } from "../lib/notices.js";
import { linkToCopy, qrPicture } from "../lib/sharing.js";
import { recall, remember } from "../lib/storage.js";
import { h } from "../lib/view.js";
import { t } from "../lib/words.js";
import { callAsMe, isGuest, me } from "./user.js";

const answer = () => recall(`recovery.${me()?.id}`);

async function openRecoveryLink() {
  const made = await attempt(() => callAsMe("POST", "/users/me/codes", { lasting: true }));
  if (!made) return;
  remember(`recovery.${me()?.id}`, "made");
  const path = `/#code=${made.code}`;
  openDialog(t("Recovery link"), () => [
    h("p", {}, t("Bookmark this link, or send it to yourself. Whoever has it can play as you.")),
    linkToCopy(t("The link"), path),
    qrPicture(path),
  ]);
}

/** For the page “You”. This browser cannot know of a link that another has made. */
export function recoveryButton() {
  const label = t("Get a recovery link");
  const press = async () =>
    (await confirm(t("Any earlier recovery link will stop working."), label)) && openRecoveryLink();
  return isGuest() && button(label, press, { meaning: "recovery" });
}

/** For a guest who has something to lose, until they have answered once. */
export function recoveryOffer() {
  if (!isGuest() || answer()) return null;
  const decline = () => remember(`recovery.${me()?.id}`, "declined");
  return card(
    t("Keep what is yours"),
    h(
      "p",
      {},
      t(
        "Only this browser knows you, and browsers forget. A recovery link brings your games and boards back.",
      ),
    ),
    h(
      "div",
      { class: "pair" },
      button(t("Get a recovery link"), openRecoveryLink, { meaning: "recovery" }),
      button(t("No, thanks"), decline, { meaning: "decline" }),
    ),
  );
}
