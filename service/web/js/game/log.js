// The list of what has happened.
import { Component, classes, h } from "../lib/view.js";
import { t } from "../lib/words.js";

const LINES_SHOWN = 200;

/** @type {(event: GameEvent, seats: Record<string, string>) => Child} It says who really moved. */
export function told({ text, by, player, type }, seats) {
  const mark = {
    clock: t("by the clock"),
    order: t("by a standing order"),
    bot: player && seats[player] && t("by the bot"),
  }[by ?? ""];
  return [text, mark && type !== "turn_started" && [" ", h("em", { class: "tag" }, mark)]];
}

/**
 * It keeps to the latest line, unless the reader has scrolled back.
 * @extends {Component<{events: GameEvent[], seats: Record<string, string>, label: string}>}
 */
export class Log extends Component {
  #isFollowing = true;
  #first = 0;
  #resizing = new ResizeObserver(() => this.componentDidUpdate());

  get element() {
    return /** @type {HTMLElement} */ (this.base);
  }

  componentDidMount() {
    this.#resizing.observe(this.element);
  }

  componentDidUpdate() {
    if (this.#isFollowing) this.element.scrollTop = this.element.scrollHeight;
  }

  componentWillUnmount() {
    this.#resizing.disconnect();
  }

  #onScroll = () => {
    const { scrollHeight, scrollTop, clientHeight } = this.element;
    this.#isFollowing = scrollHeight - scrollTop - clientHeight < 12;
  };

  render() {
    const { events, seats, label } = this.props;
    if (this.#isFollowing) this.#first = Math.max(events.length - LINES_SHOWN, 0);
    const lines = events
      .slice(this.#first)
      .map((event) => h("li", { key: event.seq, class: classes(event.type) }, told(event, seats)));
    // A log is a live region, so a screen reader announces each new line.
    return h(
      "div",
      { class: "log", role: "log", "aria-label": label, tabindex: 0, onScroll: this.#onScroll },
      h("ol", {}, lines),
    );
  }
}
