// Which page the address stands for.
import { readDeviceLink } from "./account/devices.js";
import { inbox } from "./account/inbox.js";
import { entrance, openProfile } from "./account/page.js";
import { finishSigningIn } from "./account/provider.js";
import { me } from "./account/user.js";
import { openEditor } from "./editor/page.js";
import { openGame } from "./game/page.js";
import { openHome } from "./home/page.js";
import { Problem } from "./lib/api.js";
import { closeDialogs, closeTopDialog, dialogs } from "./lib/dialogs.js";
import { deadEnd } from "./lib/frame.js";
import { followAddress } from "./lib/navigation.js";
import { explain, quietly } from "./lib/notices.js";
import { loadSite, site } from "./lib/site.js";
import { keysOf } from "./lib/storage.js";
import { h, mount, redraw } from "./lib/view.js";
import { loadWords, t, useMoneyOf } from "./lib/words.js";
import { openModeration } from "./moderation/page.js";

/** @type {Page} */
let page = { view: () => null };
let address = "";
let visits = 0;

/** A seat's own token needs no user. */
function mustSignIn() {
  const { seats } = keysOf(new URLSearchParams(location.search).get("game") ?? "");
  return !(site.guests || me() || Object.keys(seats).length);
}

/** @returns {Promise<Page>} */
async function open() {
  if (location.pathname !== "/") return { view: () => deadEnd(t("There is no such page.")) };
  const query = new URLSearchParams(location.search);
  const game = query.get("game");
  try {
    await loadSite();
    if (await finishSigningIn()) return { view: () => null };
    if (mustSignIn()) return { view: entrance };
    if (game) return await openGame(game);
    if (query.get("page") === "me") return await openProfile();
    if (query.get("page") === "moderation") return await openModeration();
    return await (query.get("page") === "editor" ? openEditor() : openHome(query.get("ruleset")));
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    if (error.code === "members_only" && !me()) return { view: entrance };
    return { view: () => deadEnd(explain(error)) };
  }
}

/** @param {boolean} isForced Otherwise a page stays as it is when only the fragment changes. */
async function route(isForced) {
  await loadWords();
  const hasNewKeys = await readDeviceLink();
  if (!isForced && !hasNewKeys && address === location.pathname + location.search) return redraw();
  address = location.pathname + location.search;
  const visit = ++visits;
  closeDialogs();
  const next = await open();
  if (visit !== visits) return next.close?.();
  leave();
  page = next;
  redraw();
}

function leave() {
  closeDialogs();
  page.close?.();
}

mount(() => {
  const rules = page.rules?.();
  useMoneyOf(rules);
  document.body.classList.toggle("young", Boolean(rules && rules.min_age < 8));
  const isNeeded = page.isNeeded?.() || inbox.gamesBut(page.gameId).length > 0;
  const title = isNeeded ? `🔔 ${t("Your turn")}` : page.title?.();
  document.title = [title, site.title].filter(Boolean).join(" · ");
  return [
    h("div", { key: "page" }, mustSignIn() ? entrance() : page.view()),
    dialogs(page.reminder),
  ];
});
followAddress(route, closeTopDialog);
// The page stays, with all that has been typed into it, and only its words are read again.
addEventListener("languagechange", async () => {
  await loadWords();
  redraw();
  await quietly(Promise.resolve(page.reword?.()));
  redraw();
});
// A page that Back brings out of the browser's cache would show an old position as live.
addEventListener("pagehide", leave);
addEventListener("pageshow", (event) => event.persisted && route(true));
route(true);
inbox.watch();
