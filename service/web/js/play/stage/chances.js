// A graph of each player's chance of winning, over a finished game.
import { badge, moverOf } from "../../game/pieces.js";
import { call } from "../../lib/api.js";
import { quietly } from "../../lib/notices.js";
import { h, pause, redraw } from "../../lib/view.js";
import { percent, t } from "../../lib/words.js";

const SAMPLES = 40;
const RETRY = 3000;

export class Chances {
  /** @type {{at: number, items: Schemas["PlayerChance"][]}[]} */
  #samples = [];
  #isClosed = false;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.last = session.game.last_action;
    this.#load();
  }

  close() {
    this.#isClosed = true;
  }

  async #load() {
    const moments = Array.from({ length: SAMPLES + 1 }, (_, n) => (n * this.last) / SAMPLES);
    for (const at of new Set(moments.map(Math.round))) {
      let reply;
      // A sample that is left out would be a hole in the graph.
      while (!reply) {
        if (this.#isClosed) return;
        reply = await quietly(call("GET", `${this.session.path}/chances?at_action=${at}`));
        if (!reply) await pause(RETRY);
      }
      this.#samples.push({ at, items: reply.items });
      redraw();
    }
  }

  /** @type {(now: number, exact: Schemas["PlayerChance"][] | undefined, seek: (action: number) => void) => Child} */
  view(now, exact, seek) {
    const { game, rules } = this.session;
    const xOf = (/** @type {number} */ action) => (100 * action) / (this.last || 1);
    /** @type {(items: Schemas["PlayerChance"][], id: string) => number} */
    const chanceOf = (items, id) => items.find(({ player }) => player === id)?.chance ?? 0;
    const lines = game.players.map((player) =>
      h("polyline", {
        stroke: moverOf(rules, player).color,
        points: this.#samples
          .map(({ at, items }) => `${xOf(at)},${100 - 100 * chanceOf(items, player.id)}`)
          .join(" "),
      }),
    );
    const key = game.players.map((player) =>
      h(
        "li",
        {},
        badge(rules, player),
        h("span", { class: "unseen" }, player.name),
        exact && percent(chanceOf(exact, player.id)),
      ),
    );
    /** @param {MouseEvent & {currentTarget: Element}} event */
    const onClick = ({ clientX, currentTarget }) => {
      const { left, width } = currentTarget.getBoundingClientRect();
      seek(Math.round(((clientX - left) / width) * this.last));
    };
    const frame = { viewBox: "0 -2 100 104", preserveAspectRatio: "none" };
    return [
      h("h3", {}, t("Chances of winning")),
      h(
        "svg",
        { ...frame, class: "graph", role: "img", "aria-label": t("Chances of winning"), onClick },
        h("line", { class: "half", x1: 0, x2: 100, y1: 50, y2: 50 }),
        lines,
        h("line", { x1: xOf(now), x2: xOf(now), y1: -2, y2: 102 }),
      ),
      h("ul", { class: "row wrap key" }, key),
    ];
  }
}
