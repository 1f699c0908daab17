// Handing a link to somebody else: as text to copy, or as a QR picture.
import { encode } from "../../vendor/uqr.js";
import { button } from "./button.js";
import { field } from "./fields.js";
import { Component, h } from "./view.js";
import { t } from "./words.js";

/** @extends {Component<{label: string, url: string}, {outcome: string}>} */
class LinkToCopy extends Component {
  /** There is no `navigator.clipboard` on plain HTTP, so the old way comes first. */
  #copy = async () => {
    /** @type {HTMLElement} */ (this.base).querySelector("input")?.select();
    const isCopied =
      document.execCommand("copy") ||
      (await navigator.clipboard?.writeText(this.props.url).then(
        () => true,
        () => false,
      ));
    this.setState({ outcome: isCopied ? t("Copied.") : t("Select the link, and copy it.") });
  };

  render() {
    const text = h("input", { readonly: true, value: this.props.url });
    return h(
      "div",
      {},
      h("div", { class: "row end" }, field(this.props.label, text), button(t("Copy"), this.#copy)),
      h("small", { role: "status", class: "outcome" }, this.state.outcome),
    );
  }
}

/** @type {(label: string, path: string) => Child} */
export const linkToCopy = (label, path) =>
  h(LinkToCopy, { label, url: location.origin + path, key: path });

/** @param {string} path */
export function qrPicture(path) {
  const { data, size } = encode(location.origin + path, { border: 4 });
  const squares = data.flatMap((row, y) =>
    row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const picture = { class: "qr", viewBox: `0 0 ${size} ${size}`, role: "img" };
  return h(
    "svg",
    { ...picture, "aria-label": t("The link, as a QR picture") },
    h("path", { d: squares.join("") }),
  );
}
