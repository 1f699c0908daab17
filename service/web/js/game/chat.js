// Talking at the table.
import { mayType, me, tableToken } from "../account/user.js";
import { call, gamePath } from "../lib/api.js";
import { button } from "../lib/button.js";
import { form, input } from "../lib/fields.js";
import { notify } from "../lib/notices.js";
import { recall, remember } from "../lib/storage.js";
import { h, redraw } from "../lib/view.js";
import { t } from "../lib/words.js";
import { Log } from "./log.js";
import { seatChoice } from "./pieces.js";

/** @type {(gameId: string, token?: string) => Promise<GameEvent[]>} */
export async function messagesOf(gameId, token) {
  const messages = [];
  for (let after = 0; after !== undefined; ) {
    const path = `${gamePath(gameId)}/messages?after=${after}&limit=1000`;
    const page = await call("GET", path, { token });
    messages.push(...page.items);
    after = page.next;
  }
  return messages;
}

export class Chat {
  text = "";
  /** @type {Map<number, GameEvent>} By `seq`. */
  #messages = new Map();
  #speakerId = "";
  #isSending = false;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
  }

  /** @param {GameEvent[]} events */
  add(events) {
    for (const event of events) if (event.type === "said") this.#messages.set(event.seq, event);
  }

  async load() {
    const { game } = this.session;
    if (game.options.chat) this.add(await messagesOf(game.id, tableToken(game)));
  }

  get messages() {
    return this.session.heard([...this.#messages.values()].sort((a, b) => a.seq - b.seq));
  }

  get unread() {
    const [read, { seats }] = [Number(recall(`read.${this.session.game.id}`)), this.session.keys];
    return this.messages.filter(({ seq, player = "" }) => seq > read && !seats[player]).length;
  }

  /** At a shared screen it is whoever was chosen, whoever's turn it is. */
  get #speaker() {
    const { seated } = this.session;
    return seated.find(({ id }) => id === this.#speakerId) ?? seated.at(0);
  }

  /** @param {{text: string} | {phrase: string}} message */
  async #send(message) {
    const { session } = this;
    if (this.#isSending) return notify(t("The last request is still on its way."));
    this.#isSending = true;
    // The field is free at once for the next message. One that fails comes back.
    if ("text" in message) this.text = "";
    redraw();
    const said = await session.send(
      "POST",
      "/messages",
      session.keys.seats[this.#speaker?.id ?? ""],
      message,
    );
    this.#isSending = false;
    if (!said && "text" in message) this.text = `${message.text} ${this.text}`.trim();
    redraw();
  }

  /** @param {boolean} [takesFocus] */
  view(takesFocus = false) {
    const [session, messages, speaker] = [this.session, this.messages, this.#speaker];
    if (this.unread) remember(`read.${session.game.id}`, String(messages.at(-1)?.seq));
    const send = () =>
      this.text.trim()
        ? this.#send({ text: this.text })
        : notify(t("A message needs a letter, a digit or a picture."));
    const choose = (/** @type {string} */ id) => {
      this.#speakerId = id;
    };
    const phrases = session.rules.phrases.map(({ id, text }) =>
      button(text, () => this.#send({ phrase: id }), { meaning: id }),
    );
    const isSilenced = speaker?.muted || me()?.muted;
    return h(
      "div",
      { class: "stack chat" },
      h(Log, { session, events: messages, label: t("Chat"), isWhole: true }),
      session.game.rematch_id &&
        h(
          "small",
          {},
          t("Those who have gone on to the rematch are in its chat, and not in this one."),
        ),
      session.game.expected &&
        h("small", {}, t("Those who have not come back yet are still in the last game's chat.")),
      speaker && seatChoice(session.rules, session.seated, speaker.id, choose),
      isSilenced && h("p", { class: "warning" }, t("You have been silenced, and cannot chat.")),
      speaker &&
        !isSilenced && [
          mayType() &&
            form(
              { class: "row", onEnter: send },
              input(this, "text", {
                class: "grow",
                maxlength: 500,
                // On a phone, the keyboard would cover the messages.
                autofocus: takesFocus && matchMedia("(hover: hover)").matches,
                placeholder: t("Your message"),
                "aria-label": t("Your message"),
              }),
              button(t("Send"), send),
            ),
          h("div", { class: "row wrap phrases" }, phrases),
        ],
    );
  }
}
