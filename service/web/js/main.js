import { call, gamePath, Problem } from "./api.js";
import { h, useCurrency } from "./dom.js";
import { showHome } from "./home.js";
import { keep } from "./keyring.js";
import { follow } from "./live.js";
import { Lobby } from "./lobby.js";
import { Table } from "./table/table.js";

const main = /** @type {HTMLElement} */ (document.querySelector("main"));

/** @param {string} reason */
function showDeadEnd(reason) {
  const link = h("a", { class: "button primary", href: "/" }, "Back to the start");
  main.replaceChildren(
    h("div", { class: "page card stack" }, h("h1", {}, "Oh dear"), h("p", {}, reason), link),
  );
}

/** @param {string} id */
async function showGame(id) {
  /** @type {Game} */
  const first = await call("GET", gamePath(id));
  const language = first.options.language ?? "en";
  /** @type {Ruleset} */
  const rules = await call("GET", `/rulesets/${first.ruleset}?language=${language}`);
  useCurrency(rules.currency, language);
  const joinCode = new URLSearchParams(location.hash.slice(1)).get("join");
  if (joinCode) keep(id, { joinCode });
  document.body.classList.toggle("young", rules.min_age < 8);

  let screen =
    first.status === "lobby" ? new Lobby(main, rules, first) : new Table(main, rules, first);
  let latest = first;
  follow(first, showDeadEnd, (events, game) => {
    if (screen instanceof Lobby && game.status !== "lobby") screen = new Table(main, rules, latest);
    screen.update(events, game);
    latest = game;
  });
}

try {
  const id = new URLSearchParams(location.search).get("game");
  await (id ? showGame(id) : showHome(main));
} catch (error) {
  if (!(error instanceof Problem)) throw error;
  showDeadEnd(error.message);
}
