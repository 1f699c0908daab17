// What is around the front page and the lobby.
import { select } from "./fields.js";
import { remember } from "./storage.js";
import { h, link, reopen } from "./view.js";
import { LANGUAGES, language, t } from "./words.js";

const preference = {
  get language() {
    return language;
  },
  set language(chosen) {
    remember("language", chosen);
    reopen();
  },
};

export const languageChoice = () =>
  select(preference, "language", Object.entries(LANGUAGES), { "aria-label": t("Language") });

export const logo = () => h("img", { src: "/web/art/logo.svg", alt: "", width: 28, height: 28 });

/** @type {(...children: Child[]) => Child} */
export const frame = (...children) =>
  h(
    "div",
    { class: "page" },
    h("header", {}, link("/", { class: "brand" }, logo(), "Pass Go"), languageChoice()),
    h("main", { class: "stack" }, ...children),
    h(
      "footer",
      {},
      t("Pass Go is not affiliated with Disney or Hasbro."),
      " ",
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
