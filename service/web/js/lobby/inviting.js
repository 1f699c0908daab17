// Getting others to the table: by a link, or by name if the host has played them before.
import { isBlocked, peoplePlayed } from "../account/people.js";
import { me } from "../account/user.js";
import { gameLink, hasCode } from "../lib/api.js";
import { button } from "../lib/button.js";
import { confirm, openDialog } from "../lib/dialogs.js";
import { linkToCopy, qrPicture } from "../lib/sharing.js";
import { keep } from "../lib/storage.js";
import { h, pause, redraw } from "../lib/view.js";
import { t } from "../lib/words.js";

/** In seconds. An invitation is no part of the Game, so no stream tells of its answer. */
const ASKING_PAUSE = 3;

/** @param {Session} session A host can replace the link, and no other screen would know. */
export const offersLink = ({ game, keys }) =>
  Boolean(game.listed || (keys.joinCode && (keys.host || game.any_seat_may_start)));

export class Inviting {
  /** @type {import("../account/people.js").Person[]} */
  #people = [];
  /** @type {Map<string, {isOpen: boolean}>} By user. */
  #invitations = new Map();

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    const { status, host_user: host } = session.game;
    if (status === "lobby" && host && host === me()?.id && !me()?.muted) this.#readPeople();
  }

  async #readPeople() {
    this.#people = (await peoplePlayed()).filter(({ id }) => !isBlocked(id)).slice(0, 12);
    redraw();
  }

  view() {
    const { game, keys } = this.session;
    const path = gameLink(game.id) + (keys.joinCode ? `#join=${keys.joinCode}` : "");
    const hasLink = offersLink(this.session);
    const putOut = this.session.events
      .filter(({ type, by }) => type === "player_left" && by)
      .map(({ player = "" }) => this.session.personAt(player)?.id);
    const absent = this.#people.filter(
      ({ id }) => !putOut.includes(id) && game.players.every(({ user }) => user !== id),
    );
    return [
      hasLink && linkToCopy(t("Invitation link"), path),
      h(
        "div",
        { class: "row wrap" },
        hasLink &&
          button(t("QR picture"), () => openDialog(t("Invitation link"), () => qrPicture(path)), {
            meaning: "picture",
          }),
        keys.host &&
          !game.listed &&
          button(t("Make a new link"), () => this.#replaceCode(), { meaning: "link" }),
        absent.map(this.#person, this),
      ),
      absent
        .filter(({ id }) => this.#invitations.get(id)?.isOpen === false)
        .map(({ name }) =>
          h("p", { role: "status" }, t("{player} is not coming.", { player: name })),
        ),
    ];
  }

  /** The code is kept only where the table was made, and a link may have reached the wrong people. */
  async #replaceCode() {
    const { session } = this;
    if (
      !(await confirm(t("Any earlier link to this table will stop working."), t("Make a new link")))
    )
      return;
    const made = await session.send("POST", "/join_code", session.keys.host);
    if (made) keep(session.game.id, { joinCode: made.join_code });
  }

  /** @param {import("../account/people.js").Person} person */
  #person({ id, name }) {
    const { session } = this;
    const invite = async () => {
      if (await session.send("POST", "/invitations", session.keys.host, { user: id })) {
        this.#awaitAnswer(id);
      }
    };
    const withdraw = async () =>
      (await session.send("DELETE", `/invitations/${id}`, session.keys.host)) &&
      this.#invitations.delete(id);
    const [label, press] = this.#invitations.get(id)?.isOpen
      ? [t("Withdraw the invitation to {player}", { player: name }), withdraw]
      : [t("Invite {player}", { player: name }), invite];
    return button(label, press, {
      key: id,
      class: "person",
      meaning: label,
    });
  }

  /** @param {string} user */
  async #awaitAnswer(user) {
    const { session } = this;
    // Its own object, so that a late answer cannot be taken for that to a newer invitation.
    const invitation = { isOpen: true };
    this.#invitations.set(user, invitation);
    const matters = () => this.#invitations.get(user) === invitation && session.isFollowed;
    while (invitation.isOpen && matters() && session.game.status === "lobby") {
      const asked = session.request("GET", `/invitations/${user}`, session.keys.host);
      const isGone = await asked.catch((error) => hasCode(error, "invitation_not_found"));
      // It is gone too if they have sat down, which the stream has told by the end of the pause.
      await pause(1000 * ASKING_PAUSE);
      invitation.isOpen = isGone !== true;
    }
    redraw();
  }
}
