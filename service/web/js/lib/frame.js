// What is around every page but the table.
import { chooser } from "./fields.js";
import { link } from "./navigation.js";
import { site } from "./site.js";
import { recall, remember } from "./storage.js";
import { h, icon } from "./view.js";
import { LANGUAGES, language, t } from "./words.js";

/** @param {string} chosen */
function chooseLanguage(chosen) {
  remember("language", chosen);
  dispatchEvent(new Event("languagechange"));
}

const isModerator = () => recall("session") && JSON.parse(recall("user")).moderator;

export const languageChoice = () =>
  chooser(language, Object.entries(LANGUAGES), chooseLanguage, { "aria-label": t("Language") });

export const logo = () =>
  h("img", { src: site.logo ?? "/web/art/logo.svg", alt: "", width: 28, height: 28 });

/** @type {(...children: Child[]) => Child} */
export const frame = (...children) =>
  h(
    "div",
    { class: "page" },
    h(
      "header",
      {},
      link("/", { class: "brand" }, logo(), h("span", {}, site.title)),
      isModerator() &&
        link("/?page=moderation", { class: "button", "aria-label": t("Moderation") }, "🛡️"),
      link("/?page=me", { class: "button" }, icon("👤"), t("You")),
      languageChoice(),
    ),
    h("main", { class: "stack" }, ...children),
    h(
      "footer",
      {},
      site.footer && h("p", {}, site.footer),
      site.rulesets.some((id) => ["disney", "junior"].includes(id)) &&
        `${t("Pass Go is not affiliated with Disney or Hasbro.")} `,
      h("a", { href: "/docs" }, "API"),
    ),
  );

/** @type {(title: string, line: string) => Child} */
export const hero = (title, line) =>
  h("div", { class: "hero" }, h("h1", {}, title), h("p", { role: "status" }, line));

/** @type {(title: string, ...children: Child[]) => Child} */
export const card = (title, ...children) =>
  h("section", { class: "card stack", "aria-label": title }, h("h2", {}, title), ...children);

/** @param {string} reason */
export const deadEnd = (reason) =>
  frame(
    hero(t("Oh dear"), reason),
    link("/", { class: "button primary big" }, t("Back to the start")),
  );
