// Buttons. One that changes the game takes no click that may have been meant for something else.
import { notify } from "./notices.js";
import { Component, classes, h, redraw } from "./view.js";
import { t } from "./words.js";

/** Longer than a double click, and than it takes to notice a change and hold back. */
export const SETTLING = 450;

let uncoverings = 0;
let lastPress = -SETTLING;

/** For when a dialog closes: all that was under it has only just appeared. */
export function uncover() {
  uncoverings++;
}

/**
 * @typedef {object} Behaviour
 * @property {string} [meaning] What it would do. With one, the button rests a moment whenever it
 *   appears, moves, comes into use, changes its meaning or has been pressed.
 * @property {string | false} [why] Why it cannot be used. It is greyed out, and says so if pressed.
 * @property {boolean} [isResting]
 * @property {boolean} [isAlwaysReady] It does not rest on coming into use.
 * @property {boolean} [isQuiet] It does not say why not, as its player may not read yet.
 * @typedef {Behaviour & Attributes} ButtonOptions
 */

/** @typedef {(beganAt: number) => unknown} Press It gets the `performance.now()` of its beginning. */

/** @extends {Component<ButtonOptions & {press: Press}>} */
class Button extends Component {
  #seen = "";
  #timer = 0;
  #isSettling = Boolean(this.props.meaning);
  #isBusy = false;
  /** Whether it has been the same since the pointer or the key went down on it. */
  #isSameAsPressed = true;
  #downAt = 0;

  componentDidMount() {
    this.componentDidUpdate();
  }

  componentDidUpdate() {
    const { meaning, why, isAlwaysReady } = this.props;
    const isInUse = isAlwaysReady || !why;
    const seen = meaning ? [meaning, isInUse, uncoverings, placeOf(this.base)].join() : "";
    if (seen !== this.#seen) this.#settle();
    this.#seen = seen;
  }

  componentWillUnmount() {
    clearTimeout(this.#timer);
  }

  #settle() {
    this.#isSettling = true;
    this.#isSameAsPressed = false;
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => {
      this.#isSettling = false;
      this.forceUpdate();
    }, SETTLING);
    this.forceUpdate();
  }

  /** @param {Event} event */
  #onDown = (event) => {
    this.#isSameAsPressed = !this.#isSettling;
    this.#downAt = performance.now();
    // A key that is held down would press whatever the button comes to mean.
    if (event instanceof KeyboardEvent && event.repeat && event.key === "Enter") {
      event.preventDefault();
    }
  };

  /** @param {MouseEvent} event */
  #onClick = async (event) => {
    const { why, meaning, isResting, isQuiet, press } = this.props;
    if (why) return isQuiet || notify(why);
    // A screen reader's click has no press before it.
    const hasChanged = event.detail > 0 && !this.#isSameAsPressed;
    // The second click of a double click belongs to the first, which has acted.
    const refuse = (/** @type {string} */ reason) =>
      !isQuiet && performance.now() - lastPress > SETTLING && notify(reason);
    if (isResting || this.#isBusy) return refuse(t("The last request is still on its way."));
    if (meaning && (this.#isSettling || hasChanged)) {
      return refuse(t("That button has only just changed. Press it again if you mean it."));
    }
    lastPress = performance.now();
    if (meaning) this.#settle();
    this.#isBusy = Boolean(meaning);
    try {
      await press(event.detail > 0 ? this.#downAt : lastPress);
    } finally {
      this.#isBusy = false;
      redraw();
    }
  };

  render() {
    const {
      press: _,
      meaning,
      why,
      isResting,
      isAlwaysReady: __,
      isQuiet: ___,
      children,
      ...attributes
    } = this.props;
    const rests = isResting || this.#isSettling || this.#isBusy;
    return h(
      "button",
      {
        type: "button",
        title: why || undefined,
        ...attributes,
        class: classes(attributes.class, why ? "unavailable" : rests && "resting"),
        "aria-disabled": why || rests ? "true" : undefined,
        "aria-busy": this.#isBusy ? "true" : undefined,
        onPointerDown: this.#onDown,
        onKeyDown: this.#onDown,
        onClick: this.#onClick,
      },
      children,
    );
  }
}

/**
 * Where it is laid out, which scrolling does not change.
 * @param {Node | null | undefined} element
 */
function placeOf(element) {
  let [x, y] = [0, 0];
  for (let each = element; each instanceof HTMLElement; each = each.offsetParent) {
    if (getComputedStyle(each).position === "sticky") break;
    x += each.offsetLeft;
    y += each.offsetTop;
  }
  return [x, y];
}

/** @type {(label: Child, press: Press, options?: ButtonOptions) => Child} */
export const button = (label, press, options = {}) => h(Button, { ...options, press }, label);

/** @type {(name: string, sign: string, press: () => unknown, options?: ButtonOptions) => Child} */
export const iconButton = (name, sign, press, options = {}) =>
  button(sign, press, {
    class: "quiet square",
    "aria-label": name,
    title: options.why || name,
    ...options,
  });
