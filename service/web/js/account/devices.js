// Going on at another device: a link or a code takes the user there, and any other seats too.
import { postForToken } from "../lib/api.js";
import { countdown } from "../lib/countdown.js";
import { confirm, openDialog } from "../lib/dialogs.js";
import { forgetFragment, fragment } from "../lib/navigation.js";
import { attempt } from "../lib/notices.js";
import { linkToCopy, qrPicture } from "../lib/sharing.js";
import { keep, keysOf } from "../lib/storage.js";
import { h } from "../lib/view.js";
import { t } from "../lib/words.js";
import { callAsMe, me, switchUser } from "./user.js";

const TOKEN = /^(seat|host|user)_[\w.-]+$/;

/** @param {string} [gameId] With one, the link opens that game, with the tokens stored for it. */
export async function openNewDevice(gameId) {
  /** @type {Schemas["SignInCode"] | undefined} */
  const made = me() && (await attempt(() => callAsMe("POST", "/users/me/codes")));
  if (me() && !made) return;
  const { seats, host } = keysOf(gameId ?? "");
  const secrets = Object.entries({ code: made?.code, host, ...seats }).filter(
    ([, secret]) => secret,
  );
  const query = gameId ? `?game=${gameId}` : "";
  const path = `/${query}#${new URLSearchParams(/** @type {string[][]} */ (secrets))}`;
  openDialog(t("Play on another device"), () => [
    h("p", {}, t("Scan this picture with the other device. Whoever has it can play as you.")),
    qrPicture(path),
    made && [
      h("p", {}, t("Or open “You” there, and type this code. It works once.")),
      h(
        "p",
        { class: "row spread" },
        h("code", { class: "sum" }, made.code),
        countdown(made.expires_at, t("Time left"), "clock"),
      ),
    ],
    linkToCopy(t("The link"), path),
  ]);
}

/** @param {string} code Says whether it has signed somebody in. */
export async function signInWithCode(code) {
  const question = t(
    "If the code is somebody else's, this browser will no longer be {player}. It keeps their seats and boards, but not their record.",
    { player: me()?.name },
  );
  if (me() && !(await confirm(question, t("Sign in")))) return false;
  const makeSession = () => postForToken(`code ${code}`, "/sessions", { body: { code } });
  return Boolean(await attempt(() => switchUser(makeSession)));
}

/** Takes what such a link brings, and says whether there was anything. */
export async function readDeviceLink() {
  const { code, ...rest } = Object.fromEntries(fragment());
  const gameId = new URLSearchParams(location.search).get("game");
  const tokens = Object.entries(rest).filter(([, token]) => gameId && TOKEN.test(token));
  if (!code && !tokens.length) return false;
  forgetFragment();
  if (gameId && tokens.length) {
    // What is held already comes first, so that no link can spoil a seat.
    const [held, { host, ...seats }] = [keysOf(gameId), Object.fromEntries(tokens)];
    keep(gameId, { host: held.host ?? host, seats: { ...seats, ...held.seats } });
  }
  if (code) await signInWithCode(code);
  return true;
}
