// One field that takes any move, in notation. The server reads it.
import { playerOf, seatChoice } from "../../game/pieces.js";
import { Problem } from "../../lib/api.js";
import { button } from "../../lib/button.js";
import { openDialog } from "../../lib/dialogs.js";
import { form, input, isValid } from "../../lib/fields.js";
import { explain } from "../../lib/notices.js";
import { h, redraw } from "../../lib/view.js";
import { t } from "../../lib/words.js";

/** @param {Table} table */
export function openTyping(table) {
  const typed = { text: "", seat: table.seat?.id ?? "", refusal: "" };

  /** @param {() => void} close */
  async function send(close) {
    if (table.isSending || !isValid("typing")) return;
    typed.refusal = "";
    try {
      await table.say({ id: typed.seat }, typed.text);
      close();
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      typed.refusal = explain(error);
    }
    redraw();
  }

  const choose = (/** @type {string} */ id) => {
    typed.seat = id;
  };
  openDialog(t("Type a move"), (close) => {
    const legal = playerOf(table.game, typed.seat)?.legal_actions ?? [];
    const examples = legal
      .filter(
        ({ action }, at) => legal.findIndex((each) => each.action.type === action.type) === at,
      )
      .map(({ notation, label }) => h("li", {}, h("code", {}, notation), ` ${label}`));
    const field = {
      class: "grow",
      required: true,
      autofocus: true,
      maxlength: 500,
      pattern: ".*[^;\\s].*",
    };
    return [
      seatChoice(table.rules, table.mine, typed.seat, choose),
      form(
        { id: "typing", class: "row", onEnter: () => send(close) },
        input(typed, "text", { ...field, autocapitalize: "off", "aria-label": t("Your move") }),
        button(t("Send"), () => send(close), { class: "primary", isResting: table.isSending }),
      ),
      h("div", { role: "status" }, typed.refusal && h("p", { class: "warning" }, typed.refusal)),
      h("small", {}, t("Names work in place of numbers, and a semicolon joins several moves.")),
      h("ul", { class: "stack tight" }, examples),
    ];
  });
}
