// What can be done about a player, or a line of theirs: report, block, remove and silence.
import { blockButton } from "../account/people.js";
import { me, userToken } from "../account/user.js";
import { button, iconButton } from "../lib/button.js";
import { confirm, openDialog } from "../lib/dialogs.js";
import { h } from "../lib/view.js";
import { t } from "../lib/words.js";
import { playerOf } from "./pieces.js";

/** @param {Session} session The host's token, or that of a moderator who is not playing here. */
const tokenInCharge = ({ keys, seated }) =>
  keys.host ?? (me()?.moderator && !seated.length ? userToken() : undefined);

/** @type {(session: Session, player: string, seq?: number) => Child} */
function reportButton(session, player, seq) {
  const [reporter] = session.seated;
  if (!reporter || session.keys.seats[player]) return null;
  const label = seq ? t("Report this message") : t("Report this name");
  const about = `${player} ${seq}`;
  const report = async () =>
    (await confirm(t("The moderators of this site will get a copy of it."), t("Report"))) &&
    (await session.send("POST", "/reports", session.keys.seats[reporter.id], { player, seq })) &&
    session.reported.add(about);
  return session.reported.has(about)
    ? h("p", { role: "status" }, t("Reported. Thank you."))
    : button(label, report);
}

/** @type {(session: Session, player: Player) => Child} */
function silenceButton(session, { id, name, bot, muted }) {
  const token = tokenInCharge(session);
  if (!token || bot || session.keys.seats[id]) return null;
  const values = { player: name };
  const label = muted ? t("Let {player} speak", values) : t("Silence {player}", values);
  const toggle = () => session.send("PATCH", `/players/${id}`, token, { muted: !muted });
  return session.game.options.chat && button(label, toggle, { meaning: label });
}

/** @type {(session: Session, id: string, seq?: number) => Child} They may have left the table. */
export function conductButtons(session, id, seq) {
  const [player, person] = [playerOf(session.game, id), session.personAt(id)];
  return [
    !player?.bot && reportButton(session, id, seq),
    person && me() && person.id !== me()?.id && blockButton(person),
    player && silenceButton(session, player),
  ];
}

/** @type {(session: Session, said: GameEvent) => Child} */
export function lineButton(session, { seq, text, player = "", removed, private: isPrivate }) {
  const remover = session.keys.seats[player] ?? tokenInCharge(session);
  if (removed || isPrivate || !(remover || session.seated.length)) return null;
  const body = (/** @type {() => void} */ close) => {
    const label = t("Remove this message");
    const remove = async () =>
      (await confirm(t("Its words will be gone for everybody, for good."), t("Remove"))) &&
      (await session.send("DELETE", `/messages/${seq}`, remover)) &&
      close();
    return [
      h("p", { class: "inset" }, text),
      conductButtons(session, player, seq),
      remover && button(label, remove, { class: "danger" }),
    ];
  };
  const label = t("About this message");
  return iconButton(label, "⋯", () => openDialog(label, body), { class: "quiet more" });
}
