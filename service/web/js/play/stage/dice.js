// The dice of one roll.
import { h } from "../../lib/view.js";
import { t } from "../../lib/words.js";

/** Which of a 3 by 3 grid's places have a pip, for each face. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {number} face */
const pips = (face) =>
  PIPS[face].map((place) =>
    h("i", { style: { gridArea: `${Math.floor(place / 3) + 1} / ${(place % 3) + 1}` } }),
  );

/** @param {GameEvent} roll */
export function diceOf({ dice = [], speed_die: speed }) {
  const plain = dice.map((face) =>
    h(
      "span",
      { class: "die", role: "img", "aria-label": t("A die showing {face}", { face }) },
      pips(face),
    ),
  );
  if (!speed) return plain;
  const [sign, face] = { bus: ["🚌", t("the bus")], onward: ["⏩", t("onward")] }[
    String(speed)
  ] ?? ["", speed];
  const label = t("The speed die showing {face}", { face });
  return [
    plain,
    h(
      "span",
      { class: "die speed", role: "img", "aria-label": label },
      sign ? h("b", {}, sign) : pips(Number(speed)),
    ),
  ];
}
