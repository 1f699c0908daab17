// The slider that goes back through a finished game.
import { call } from "../api.js";
import { attempt } from "../dialogs.js";
import { field, h, pause } from "../dom.js";

export class Replay {
  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.isLoading = false;
    this.slider = h("input", { type: "range", min: 0, oninput: () => this.show() });
    this.output = h("small");
    this.element = h("div", { hidden: true }, field("Replay the game", this.slider), this.output);
  }

  offer() {
    if (!this.element.hidden) return;
    this.element.hidden = false;
    this.slider.max = String(this.table.latest.last_action);
    this.slider.value = this.slider.max;
  }

  /** One moment is loaded at a time, however fast the slider is dragged. */
  async show() {
    if (this.isLoading) return;
    this.isLoading = true;
    const { table, slider } = this;
    for (let shown = ""; shown !== slider.value; await pause(120)) {
      shown = slider.value;
      /** @type {Game | undefined} */
      const past = await attempt(() => call("GET", `${table.path}?at_action=${shown}`));
      if (!past) break;
      table.game = past;
      table.draw();
      await table.recap(past);
      this.output.textContent = `Move ${shown} of ${slider.max}${past.turn ? `, in round ${past.turn.round}` : ""}`;
    }
    this.isLoading = false;
  }
}
