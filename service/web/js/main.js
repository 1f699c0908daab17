// Which page the address stands for.
import { openGame } from "./game/page.js";
import { openHome } from "./home/page.js";
import { Problem } from "./lib/api.js";
import { closeDialogs, dialogs } from "./lib/dialogs.js";
import { deadEnd } from "./lib/frame.js";
import { explain } from "./lib/notices.js";
import { h, mount, redraw } from "./lib/view.js";
import { loadWords, t } from "./lib/words.js";

/** @type {Page} */
let page = { view: () => null };
let visits = 0;

/** @returns {Promise<Page>} */
async function open() {
  await loadWords();
  if (location.pathname !== "/") return { view: () => deadEnd(t("There is no such page.")) };
  const query = new URLSearchParams(location.search);
  const game = query.get("game");
  try {
    return await (game ? openGame(game) : openHome(query.get("ruleset")));
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    return { view: () => deadEnd(explain(error)) };
  }
}

async function route() {
  const visit = ++visits;
  const next = await open();
  if (visit !== visits) return next.close?.();
  closeDialogs();
  page.close?.();
  page = next;
  redraw();
}

mount(() => {
  document.title = [page.title?.(), "Pass Go"].filter(Boolean).join(" · ");
  return [h("div", { key: "page" }, page.view()), dialogs(page.reminder)];
});
addEventListener("popstate", route);
// A page that Back brings out of the browser's cache would show an old position as live.
addEventListener("pagehide", () => page.close?.());
addEventListener("pageshow", (event) => event.persisted && route());
route();
