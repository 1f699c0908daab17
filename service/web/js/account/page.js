// The page “You”: the user's name, record, devices and people, and leaving for good.
import { call } from "../lib/api.js";
import { button } from "../lib/button.js";
import { confirm } from "../lib/dialogs.js";
import { field, form, input, isValid, nameInput, tick } from "../lib/fields.js";
import { card, frame, hero } from "../lib/frame.js";
import { go } from "../lib/navigation.js";
import { attempt, notify, quietly } from "../lib/notices.js";
import { site } from "../lib/site.js";
import { recall, remember } from "../lib/storage.js";
import { h, redraw } from "../lib/view.js";
import { t } from "../lib/words.js";
import { openNewDevice, signInWithCode } from "./devices.js";
import { mayNotify } from "./inbox.js";
import { Leaderboard } from "./leaderboard.js";
import { blockButton, isBlocked, peoplePlayed, recordTable } from "./people.js";
import { signInButton } from "./provider.js";
import { recoveryButton } from "./recovery.js";
import { callAsMe, forgetMe, isGuest, mayType, me, refreshMe, rename } from "./user.js";

/** @returns {Promise<Page>} */
export async function openProfile() {
  /** @type {Ruleset[]} */
  let boards = [];
  const reword = async () => {
    boards = (await call("GET", "/rulesets")).items;
  };
  await Promise.all([reword(), refreshMe()]);
  const leaderboard = new Leaderboard();
  const rated = me()?.stats.find(({ rated_games: count }) => count);
  const [people] = await Promise.all([
    everybodyKnown(),
    leaderboard.show(rated?.ruleset ?? boards[0].id),
  ]);
  const typed = { name: me()?.name ?? "", code: "" };
  const boardName = (/** @type {string} */ id) =>
    boards.find((board) => board.id === id)?.name ?? t("A board of its own");

  function view() {
    const user = me();
    return frame(
      user
        ? hero(
            user.name,
            isGuest()
              ? t("You need no password. This browser knows you.")
              : t("You are signed in."),
          )
        : hero(t("You"), t("Your record begins with your first game.")),
      (!user || isGuest()) && signInButton(),
      user && card(t("Record"), recordTable(user.stats, boardName)),
      leaderboard.view(boards),
      card(
        t("Devices"),
        user && button(t("Play on another device"), () => openNewDevice(), { meaning: "device" }),
        recoveryButton(),
        codeForm(typed),
        user && mayNotify && notificationSwitch(),
      ),
      user &&
        people.length > 0 &&
        card(
          t("People you have played"),
          h(
            "small",
            {},
            t(
              "Whoever you block cannot invite you or join your tables, and you do not see their chat.",
            ),
          ),
          h("div", { class: "row wrap" }, people.map(blockButton)),
        ),
      user && card(t("Name and data"), mayType() && nameForm(typed), leaving()),
    );
  }
  return { view, reword, title: () => t("You") };
}

const typedCode = { code: "" };

/** In place of every page, on a site that has no guests. */
export const entrance = () =>
  frame(
    hero(site.title, t("Sign in to play here.")),
    signInButton(),
    card(t("Devices"), codeForm(typedCode)),
  );

/** Those who are blocked are among them, however long ago that game was. */
async function everybodyKnown() {
  const played = await peoplePlayed();
  const others = me()?.blocked?.filter((id) => played.every((person) => person.id !== id)) ?? [];
  const found = await Promise.all(others.map((id) => quietly(call("GET", `/users/${id}`))));
  return [...played.filter(({ id }, at) => at < 30 || isBlocked(id)), ...found.filter(Boolean)];
}

/** @param {{code: string}} typed */
function codeForm(typed) {
  const send = async () => isValid("code") && (await signInWithCode(typed.code)) && go("/", true);
  return form(
    { id: "code", class: "row end", onEnter: send },
    field(t("A code from another device"), input(typed, "code", { required: true, maxlength: 40 })),
    button(t("Sign in"), send, { meaning: "sign in" }),
  );
}

function notificationSwitch() {
  const isOn = Boolean(recall("notify")) && Notification.permission === "granted";
  async function onInput() {
    const isGranted = !isOn && (await Notification.requestPermission()) === "granted";
    if (!isOn && !isGranted) notify(t("This browser does not allow notifications here."));
    remember("notify", isGranted ? "yes" : "");
    redraw();
  }
  const label = t("Notify me when I am needed, while this site is open in the background");
  return tick(label, { isOn }, "isOn", { role: "switch", onInput });
}

/** @param {{name: string}} typed */
function nameForm(typed) {
  const save = () => isValid("name") && attempt(() => rename(typed.name));
  return form(
    { id: "name", class: "row end", onEnter: save },
    field(t("Your name"), nameInput(typed, "name")),
    button(t("Save"), save, { meaning: "save" }),
  );
}

function leaving() {
  /** @type {(label: string, question: string, path: string) => Child} */
  const way = (label, question, path) => {
    async function leave() {
      if (!(await confirm(question, label)) || !(await attempt(() => callAsMe("DELETE", path))))
        return;
      forgetMe();
      go("/", true);
    }
    return button(label, leave, { class: "danger" });
  };
  const signOut = t(
    "This browser will no longer be {player}. Without another device, their games are then lost.",
    { player: me()?.name },
  );
  const erase = t(
    "You give up your unfinished games, and so does everybody whom you seated at your screen. Your tables lose their host. Your name, messages, boards, record and ratings are removed for good.",
  );
  return h(
    "div",
    { class: "pair" },
    way(
      t("Sign out"),
      isGuest() ? signOut : t("You can sign in again with your account."),
      "/sessions/current",
    ),
    way(t("Erase me"), erase, "/users/me"),
  );
}
