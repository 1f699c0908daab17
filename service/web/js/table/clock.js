// The countdown to a deadline.
import { serverNow } from "../api.js";
import { h } from "../dom.js";

export class Clock {
  element = h("span", { class: "clock", role: "timer", "aria-label": "Time left", hidden: true });
  #deadline = Number.NaN;

  constructor() {
    setInterval(() => this.#tick(), 250);
  }

  /** @param {string | undefined} deadline */
  set(deadline) {
    this.#deadline = Date.parse(deadline ?? "");
    this.#tick();
  }

  #tick() {
    const seconds = Math.max(0, Math.ceil((this.#deadline - serverNow()) / 1000));
    this.element.hidden = Number.isNaN(seconds);
    if (this.element.hidden) return;
    const minutes = Math.floor(seconds / 60);
    const text =
      minutes > 99
        ? `${Math.round(minutes / 60)} h`
        : `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
    this.element.textContent = text;
    this.element.classList.toggle("urgent", seconds <= 10);
  }
}
