// Finding strangers to play with.
import { BOT_PACE, sizeChoices } from "../game/settings.js";
import { gameLink } from "../lib/api.js";
import { button } from "../lib/button.js";
import { openDialog } from "../lib/dialogs.js";
import { field, form, isValid, nameInput, select, tick } from "../lib/fields.js";
import { attempt } from "../lib/notices.js";
import { keep, remember } from "../lib/storage.js";
import { goingOn, h } from "../lib/view.js";
import { t } from "../lib/words.js";
import { create } from "./creating.js";

const PATIENCE_SECONDS = 30;

/** @type {(rules: Ruleset, name: string) => void} */
export function openQuickMatch(rules, name) {
  const wish = { name, size: String(rules.min_players), withBots: true };

  async function ask() {
    if (!isValid("match")) return;
    const body = {
      ruleset: rules.id,
      name: wish.name,
      table_size: Number(wish.size),
      options: BOT_PACE,
      fill_after_seconds: wish.withBots ? PATIENCE_SECONDS : null,
    };
    const goOn = goingOn();
    const seated = await attempt(() => create("/matches", body));
    if (!seated) return;
    keep(seated.game.id, { seats: { [seated.player]: seated.token } });
    remember("name", wish.name);
    goOn(gameLink(seated.game.id));
  }

  const bots = t("Play with bots if nobody comes in {count} seconds", { count: PATIENCE_SECONDS });
  openDialog(t("Find people to play"), () =>
    form(
      { id: "match", class: "stack" },
      h("p", {}, t("You sit down with others who want to play {board}.", { board: rules.name })),
      field(t("Your name"), nameInput(wish, "name")),
      field(t("Seats"), select(wish, "size", sizeChoices(rules, 0))),
      tick(bots, wish, "withBots"),
      button(t("Find a table"), ask, { class: "primary big", meaning: "match" }),
    ),
  );
}
