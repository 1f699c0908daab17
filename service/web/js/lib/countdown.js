// The time that is left until a moment of the server's.
import { serverNow } from "./api.js";
import { Component, classes, h } from "./view.js";

/** @extends {Component<{until: string, label: string, class?: string}>} */
class Countdown extends Component {
  #ticking = setInterval(() => this.forceUpdate(), 250);

  componentWillUnmount() {
    clearInterval(this.#ticking);
  }

  render() {
    const { until, label, class: kind } = this.props;
    const seconds = Math.max(0, Math.ceil((Date.parse(until) - serverNow()) / 1000));
    const minutes = Math.floor(seconds / 60);
    return h(
      "span",
      { class: classes(kind, seconds <= 10 && "urgent"), role: "timer", "aria-label": label },
      minutes > 99
        ? `${Math.round(minutes / 60)} h`
        : `${minutes}:${String(seconds % 60).padStart(2, "0")}`,
    );
  }
}

/** @type {(until: string, label: string, kind?: string) => Child} */
export const countdown = (until, label, kind) => h(Countdown, { until, label, class: kind });
