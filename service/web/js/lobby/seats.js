// The players in the lobby, and changing or removing them.
import { mayType } from "../account/user.js";
import { conductButtons } from "../game/conduct.js";
import { badge, botLabel, moverChoices } from "../game/pieces.js";
import { button, iconButton } from "../lib/button.js";
import { confirm, openDialog } from "../lib/dialogs.js";
import { field, form, isValid, nameInput, select } from "../lib/fields.js";
import { keep } from "../lib/storage.js";
import { classes, h } from "../lib/view.js";
import { t } from "../lib/words.js";

/** @param {Session} session */
export function seatList(session) {
  const { game, rules, keys } = session;
  const rows = game.players.map((player) => {
    const own = keys.seats[player.id];
    const token = own ?? keys.host;
    const values = { player: player.name };
    const isPresent = !own && session.present.includes(player.id);
    const remarks = [
      player.bot ? botLabel(player.bot) : own && t("At this screen"),
      isPresent && t("Here now"),
      player.muted && t("Silenced"),
    ];
    const remark = remarks.filter(Boolean).join(" · ");
    const about = t("About {player}", values);
    return h(
      "li",
      { class: classes("row", isPresent && "present"), key: player.id },
      badge(rules, player),
      h("span", { class: "grow" }, h("b", {}, player.name), h("small", {}, remark)),
      !(own || player.bot) &&
        Boolean(keys.host || session.seated.length) &&
        iconButton(about, "⋯", () => openDialog(about, () => conductButtons(session, player.id))),
      token &&
        (own || player.bot) &&
        iconButton(t("Change {player}", values), "✎", () => openSeat(session, player, token)),
      token &&
        iconButton(t("Remove {player}", values), "✕", () => remove(session, player, token), {
          meaning: `remove ${player.id}`,
        }),
    );
  });
  return h("ul", { class: "stack" }, rows);
}

/** @type {(session: Session, player: Player, token: string) => Promise<void>} */
async function remove(session, player, token) {
  const values = { player: player.name };
  const question = session.keys.seats[player.id]
    ? t("{player} will leave the table.", values)
    : t("{player} will be out of this game, and cannot come back.", values);
  if (!player.bot && !(await confirm(question, t("Remove")))) return;
  if (await session.send("DELETE", `/players/${player.id}`, token)) {
    keep(session.game.id, { seats: { [player.id]: "" } });
  }
}

/** @type {(session: Session, player: Player, token: string) => void} */
function openSeat(session, { id, name, mover, muted }, token) {
  const seat = { name, mover };
  openDialog(t("Change {player}", { player: name }), (close) => {
    const others = session.game.players.filter((other) => other.id !== id);
    const change = seat.name === name ? { mover: seat.mover } : seat;
    const save = async () =>
      isValid("seat") && (await session.send("PATCH", `/players/${id}`, token, change)) && close();
    return form(
      { id: "seat", class: "stack", onEnter: save },
      mayType() && !muted && field(t("Name"), nameInput(seat, "name")),
      field(t("Mover"), select(seat, "mover", moverChoices(session.rules, others))),
      button(t("Save"), save, { class: "primary" }),
    );
  });
}
