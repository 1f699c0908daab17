// One of the moderator's lists, which the server gives a page at a time.
import { callAsMe } from "../account/user.js";
import { button } from "../lib/button.js";
import { confirm } from "../lib/dialogs.js";
import { attempt } from "../lib/notices.js";
import { h } from "../lib/view.js";
import { t } from "../lib/words.js";

/** @template {{id: string}} Item */
export class PagedList {
  /** @type {Item[]} */
  items = [];
  #next = "";
  #reads = 0;

  /** @param {() => string} path With its query. */
  constructor(path) {
    this.path = path;
  }

  /** @param {string} [after] */
  async read(after) {
    const [turn, more] = [++this.#reads, after ? `&after=${encodeURIComponent(after)}` : ""];
    const page = await attempt(() => callAsMe("GET", `${this.path()}&limit=20${more}`));
    if (!page || turn !== this.#reads) return;
    [this.items, this.#next] = [[...(after ? this.items : []), ...page.items], page.next];
  }

  /** @type {(row: (item: Item) => Child, nothing: string) => Child} */
  view(row, nothing) {
    const rows = this.items.map((item) =>
      h("li", { key: item.id, class: "inset stack tight" }, row(item)),
    );
    return [
      rows.length || this.#next ? h("ul", { class: "stack" }, rows) : h("p", {}, nothing),
      this.#next && button(t("Show more"), () => this.read(this.#next), { class: "quiet" }),
    ];
  }
}

/**
 * A button for one request. With a `question`, it asks first.
 * @type {(label: string, request: [string, string, object?], done: (reply: any) => unknown, question?: string) => Child}
 */
export function actionButton(label, request, done, question) {
  async function press() {
    if (question && !(await confirm(question, label))) return;
    const reply = await attempt(() => callAsMe(...request));
    if (reply) await done(reply);
  }
  return button(label, press, { class: question && "danger", meaning: JSON.stringify(request) });
}
