// Choosing among the players who share this screen.
import { moverOf } from "../../game/pieces.js";
import { select } from "../../lib/fields.js";
import { t } from "../../lib/words.js";

/** @type {(table: Table, id: string, choose: (id: string) => void) => Child} */
export function seatChoice({ mine, rules }, id, choose) {
  const choice = {
    get id() {
      return id;
    },
    set id(chosen) {
      choose(chosen);
    },
  };
  /** @type {[string, string][]} */
  const seats = mine.map((player) => [player.id, `${moverOf(rules, player).icon} ${player.name}`]);
  return seats.length > 1 && select(choice, "id", seats, { "aria-label": t("Who is playing") });
}
