// The list of what has happened.
import { button } from "../lib/button.js";
import { Component, h } from "../lib/view.js";
import { t } from "../lib/words.js";
import { lineButton } from "./conduct.js";
import { told } from "./log-line.js";
import { readEarlier } from "./session.js";

const LINES_SHOWN = 200;

/**
 * It keeps to the latest line, unless the reader has scrolled back.
 * @extends {Component<{session: Session, events: GameEvent[], label: string, isWhole?: boolean, source?: Pick<Session, "game" | "events">}>}
 */
export class Log extends Component {
  #isFollowing = true;
  /** The `seq` of the first line. */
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

  #showEarlier = async () => {
    const source = this.props.source ?? this.props.session;
    this.#isFollowing = false;
    this.#first = Math.max(this.#first - LINES_SHOWN, 1);
    if (source.events[0].seq > this.#first) await readEarlier(source);
  };

  render() {
    const { session, events, label, isWhole } = this.props;
    if (this.#isFollowing && !isWhole)
      this.#first = (events.at(-LINES_SHOWN) ?? events[0])?.seq ?? 0;
    const { seats } = session.keys;
    const lines = session
      .heard(events.filter(({ seq }) => seq >= this.#first))
      .map((event) =>
        h(
          "li",
          { key: event.seq, class: event.type },
          told(event, session, seats),
          event.type === "said" && lineButton(session, event),
        ),
      );
    // A log is a live region, so a screen reader announces each new line.
    return h(
      "div",
      { class: "log", role: "log", "aria-label": label, tabindex: 0, onScroll: this.#onScroll },
      this.#first > 1 && button(t("Show earlier"), this.#showEarlier, { class: "quiet" }),
      h("ol", {}, lines),
    );
  }
}
