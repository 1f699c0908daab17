// The movers, and the sums that float up from them. board.css turns these numbers into places.
import { badge } from "../game/pieces.js";
import { classes, h } from "../lib/view.js";
import { signed } from "../lib/words.js";
import { Ring } from "./ring.js";

/** @param {Table} table */
export function movers({ rules, shown: { game }, story }) {
  const ring = new Ring(rules.spaces.length);
  const playing = game.players.filter((player) => !player.out);
  return playing.map((player) => {
    const { position, in_jail: isJailed } = player;
    const crowd = playing.filter((p) => p.position === position && p.in_jail === isJailed);
    const [index, columns] = [crowd.indexOf(player), Math.min(crowd.length, 2)];
    const [x, y] = ring.centreOf(position);
    const [inX, inY] = ring.inwardsFrom(position);
    const style = {
      "--x": x,
      "--y": y,
      "--in-x": inX,
      "--in-y": inY,
      "--index": index,
      "--beside": (index % 2) - (columns - 1) / 2,
      "--behind": Math.floor(index / 2) - (Math.ceil(crowd.length / 2) - 1) / 2,
    };
    const sums = story.payments
      .filter((payment) => payment.player === player.id)
      .map(({ seq, amount }) =>
        h("span", { key: seq, class: classes("money", amount < 0 && "spent") }, signed(amount)),
      );
    const kind = classes(
      "mover",
      ring.sideOf(position),
      isJailed ? "jailed" : rules.spaces[position].type === "jail" && "visitor",
      game.turn?.player === player.id && "current",
    );
    return h(
      "span",
      { key: player.id, class: kind, style, "data-mover": player.id, "aria-hidden": "true" },
      badge(rules, player),
      sums,
    );
  });
}
