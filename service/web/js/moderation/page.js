// The moderator's page: open reports, users by name, and the games that are under way.
import { callAsMe, me, refreshMe } from "../account/user.js";
import { button } from "../lib/button.js";
import { field, form, input } from "../lib/fields.js";
import { card, deadEnd, frame } from "../lib/frame.js";
import { quietly } from "../lib/notices.js";
import { h } from "../lib/view.js";
import { t, together, when } from "../lib/words.js";
import { openGameAsModerator, removalButton } from "./game.js";
import { actionButton, PagedList } from "./list.js";
import { userButtons } from "./people.js";

class Moderation {
  typed = { name: "" };
  /** @type {PagedList<Schemas["Report"]>} */
  reports = new PagedList(() => "/app/reports?status=open");
  /** @type {PagedList<User>} */
  users = new PagedList(() => `/app/users?name=${encodeURIComponent(this.typed.name.trim())}`);
  /** @type {PagedList<Schemas["AppGame"]>} */
  playing = new PagedList(() => "/app/games?status=playing");
  /** @type {PagedList<Schemas["AppGame"]>} */
  lobbies = new PagedList(() => "/app/games?status=lobby");
  /** @type {Map<string, User>} By id, as they were last read or changed. */
  #known = new Map();
  /** The reports whose messages have been removed from here. */
  #removed = new Set();

  async read() {
    this.#known.clear();
    await Promise.all([this.reports, this.users, this.playing, this.lobbies].map((l) => l.read()));
    const reported = new Set(this.reports.items.flatMap(({ user }) => user ?? []));
    const reads = [...reported].map((id) => quietly(callAsMe("GET", `/users/${id}`)));
    for (const user of await Promise.all(reads)) if (user) this.#note(user);
  }

  /** @param {User} user */
  #note = (user) => this.#known.set(user.id, user);

  /** @param {string} id */
  #gameButton = (id) =>
    button(t("See the table"), () => openGameAsModerator(id).then(() => this.read()));

  /** @param {Schemas["Report"]} report */
  #report = ({ id, game, at, name, user, seq, message }) => [
    h("p", {}, h("b", {}, name), h("small", {}, when(at))),
    h(
      "p",
      { class: "quoted" },
      message ?? (seq ? t("Its message had been removed.") : t("This name was reported.")),
    ),
    h(
      "div",
      { class: "row wrap" },
      this.#gameButton(game),
      message &&
        (this.#removed.has(id)
          ? h("b", { class: "tag" }, t("Removed"))
          : removalButton(game, seq, () => this.#removed.add(id))),
      user && userButtons(this.#known.get(user) ?? { id: user, name }, this.#note),
      actionButton(
        t("Close the report"),
        ["PATCH", `/app/reports/${id}`, { status: "closed" }],
        () => this.reports.read(),
      ),
    ),
  ];

  /** @param {User} listed */
  #user = (listed) => {
    const user = this.#known.get(listed.id) ?? listed;
    const marks = [
      user.moderator && t("Moderator"),
      user.muted && t("Muted"),
      user.banned && t("Banned"),
    ];
    const facts = [when(user.created_at), ...marks].filter(Boolean).join(" · ");
    return [
      h("p", {}, h("b", {}, user.name), h("small", {}, facts)),
      h("div", { class: "row wrap" }, userButtons(user, this.#note)),
    ];
  };

  /** @param {Schemas["AppGame"]} game */
  #game = ({ id, name, players, created_at: createdAt }) =>
    h(
      "div",
      { class: "row spread" },
      h(
        "p",
        { class: "grow" },
        h("b", {}, [name, together(players.map((each) => each.name))].filter(Boolean).join(": ")),
        h("small", {}, when(createdAt)),
      ),
      this.#gameButton(id),
    );

  view() {
    const search = () => this.users.read();
    return frame(
      h(
        "div",
        { class: "card row wrap spread" },
        h("h1", {}, t("Moderation")),
        button(t("Refresh"), () => this.read()),
      ),
      card(
        t("Open reports"),
        this.reports.view(this.#report, t("You have none to deal with.")),
        h(
          "small",
          {},
          t(
            "Reports from your own games go to the other moderators, and to whoever runs the server.",
          ),
        ),
      ),
      card(
        t("Users"),
        form(
          { class: "row end", onEnter: search },
          field(t("The start of a name"), input(this.typed, "name", { maxlength: 40 })),
          button(t("Search"), search),
        ),
        this.users.view(this.#user, t("Nobody has such a name.")),
      ),
      card(t("Being played"), this.playing.view(this.#game, t("There are none."))),
      card(t("Waiting to start"), this.lobbies.view(this.#game, t("There are none."))),
    );
  }
}

/** @returns {Promise<Page>} */
export async function openModeration() {
  await refreshMe();
  if (!me()?.moderator) return { view: () => deadEnd(t("This page is for moderators.")) };
  const page = new Moderation();
  await page.read();
  return { view: () => page.view(), title: () => t("Moderation") };
}
