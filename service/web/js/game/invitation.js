// A link to the game, to copy.
import { gameLink } from "../lib/api.js";
import { button } from "../lib/button.js";
import { field } from "../lib/fields.js";
import { Component, h } from "../lib/view.js";
import { t } from "../lib/words.js";

/** @extends {Component<{label: string, gameId: string, joinCode?: string}, {outcome: string}>} */
export class Invitation extends Component {
  get link() {
    const { gameId, joinCode } = this.props;
    return location.origin + gameLink(gameId) + (joinCode ? `#join=${joinCode}` : "");
  }

  /** There is no `navigator.clipboard` on plain HTTP, so the old way comes first. */
  #copy = async () => {
    /** @type {HTMLElement} */ (this.base).querySelector("input")?.select();
    const isCopied =
      document.execCommand("copy") ||
      (await navigator.clipboard?.writeText(this.link).then(
        () => true,
        () => false,
      ));
    this.setState({ outcome: isCopied ? t("Copied.") : t("Select the link, and copy it.") });
  };

  render() {
    const text = h("input", { readonly: true, value: this.link });
    return h(
      "div",
      {},
      h("div", { class: "row end" }, field(this.props.label, text), button(t("Copy"), this.#copy)),
      h("small", { role: "status", class: "outcome" }, this.state.outcome),
    );
  }
}
