// Talking at the table.
import { button } from "../lib/button.js";
import { form, input } from "../lib/fields.js";
import { h } from "../lib/view.js";
import { t } from "../lib/words.js";
import { Log } from "./log.js";

export class Chat {
  text = "";
  #isSending = false;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.read = this.messages.length;
  }

  get messages() {
    return this.session.events.filter(({ type }) => type === "said");
  }

  get unread() {
    return this.messages.length - this.read;
  }

  /** @param {Player} speaker */
  async send(speaker) {
    const { session, text } = this;
    if (this.#isSending || !text.trim()) return;
    this.#isSending = true;
    const said = await session.send("POST", "/messages", session.keys.seats[speaker.id], { text });
    this.#isSending = false;
    if (said && this.text === text) this.text = "";
  }

  /** @param {Player | undefined} speaker */
  view(speaker) {
    this.read = this.messages.length;
    const send = () => speaker && this.send(speaker);
    return h(
      "div",
      { class: "stack chat" },
      h(Log, { events: this.messages, seats: {}, label: t("Chat") }),
      speaker &&
        form(
          { class: "row", onEnter: send },
          input(this, "text", {
            class: "grow",
            maxlength: 500,
            placeholder: t("Your message"),
            "aria-label": t("Your message"),
          }),
          button(t("Send"), send),
        ),
    );
  }
}
