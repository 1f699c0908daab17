// The board, drawn from the rule set: its spaces, the movers, and the dice and card in the middle.
import { fill, h, icon, money } from "../dom.js";
import { badge, groupOf, holdingOf, moverOf, playerOf } from "../pieces.js";

/** How much deeper than wide a space is. */
const DEPTH = 1.55;
const SIDES = ["bottom", "left", "top", "right"];
/** Which of a 3 by 3 grid's places have a pip, for each face. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

export class Board {
  /**
   * @param {Ruleset} rules
   * @param {(space: Space) => void} open
   */
  constructor(rules, open) {
    this.rules = rules;
    this.side = rules.spaces.length / 4;
    this.cells = rules.spaces.map((space) => {
      const [column, row] = this.place(space.space);
      const side = space.space % this.side ? SIDES[Math.floor(space.space / this.side)] : "corner";
      return h("button", {
        type: "button",
        class: `space ${side}`,
        "data-space": space.space,
        tabindex: space.space ? -1 : 0,
        "--column": column + 1,
        "--row": row + 1,
        "--group": groupOf(rules, space)?.color,
        onclick: () => open(space),
        onkeydown: (/** @type {KeyboardEvent} */ event) => this.stepFocus(event, space.space),
      });
    });
    /** @type {Map<string, HTMLElement>} */
    this.movers = new Map();
    this.dice = h("div", { class: "dice" });
    this.card = h("div", { class: "drawn" });
    this.caption = h("p", { class: "caption" });
    const middle = h(
      "div",
      { class: "middle" },
      h("h1", {}, rules.name),
      this.dice,
      this.caption,
      this.card,
    );
    this.element = h(
      "section",
      {
        class: "board",
        "aria-label": "The board. The arrow keys go round it.",
        "--inner": this.side - 1,
        "--depth": `${DEPTH}fr`,
      },
      middle,
      this.cells,
    );
  }

  /**
   * Go is at the bottom right, and play runs clockwise.
   * @param {number} space
   */
  place(space) {
    const [last, along] = [this.side, space % this.side];
    return [
      [last - along, last],
      [0, last - along],
      [along, 0],
      [last, along],
    ][Math.floor(space / last)];
  }

  /**
   * The whole board is one stop for the Tab key.
   * @param {KeyboardEvent} event
   * @param {number} space
   */
  stepFocus(event, space) {
    const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const isAgainstPlay = space < 2 * this.side;
    const next = (space + (isAgainstPlay ? -step : step) + this.cells.length) % this.cells.length;
    for (const cell of this.cells) cell.tabIndex = cell === this.cells[next] ? 0 : -1;
    this.cells[next].focus();
  }

  /** @param {Game} game */
  draw(game) {
    for (const space of this.rules.spaces) this.drawSpace(game, space);
    this.drawMovers(game);
  }

  /**
   * @param {Game} game
   * @param {Space} space
   */
  drawSpace(game, space) {
    const cell = this.cells[space.space];
    const [held, group] = [holdingOf(game, space), groupOf(this.rules, space)];
    const owner = playerOf(game, held?.owner);
    const pot = ["loose_change", "free_parking"].includes(space.type) ? game.pot : undefined;
    const amount = space.price ?? space.amount ?? pot;
    const hasFairy = game.tinker_bell_space === space.space;
    const built = held?.buildings ? group?.rent_labels[held.buildings] : undefined;
    const visitors = game.players.filter(
      (player) => !player.out && player.position === space.space,
    );
    const facts = [
      space.name,
      amount !== undefined && money(amount),
      owner && `owned by ${owner.name}`,
      built,
      held?.mortgaged && "mortgaged",
      hasFairy && "Tinker Bell is here",
      ...visitors.map((player) => `${player.name} is here`),
    ];
    cell.setAttribute("aria-label", facts.filter(Boolean).join(", "));
    cell.classList.toggle("owned", Boolean(owner));
    cell.classList.toggle("mortgaged", Boolean(held?.mortgaged));
    cell.classList.toggle("decided", game.turn?.space === space.space);
    cell.style.setProperty("--owner", owner ? moverOf(this.rules, owner).color : null);
    fill(
      cell,
      group && h("span", { class: "band" }, held && buildings(space, held)),
      h(
        "span",
        { class: "face" },
        icon(space.icon + (hasFairy ? "🧚" : "")),
        h("span", { class: "name" }, space.name),
        amount !== undefined && h("span", { class: "price" }, money(amount)),
      ),
      owner && badge(this.rules, owner, "owner"),
    );
  }

  /** @param {Game} game */
  drawMovers(game) {
    const playing = game.players.filter((player) => !player.out);
    for (const [id, mover] of this.movers) {
      if (playing.every((player) => player.id !== id)) {
        mover.remove();
        this.movers.delete(id);
      }
    }
    for (const player of playing) {
      const mover =
        this.movers.get(player.id) ??
        this.element.appendChild(h("span", { "data-mover": player.id }));
      this.movers.set(player.id, mover);
      mover.className = `mover${player.in_jail ? " jailed" : ""}${game.turn?.player === player.id ? " current" : ""}`;
      fill(mover, badge(this.rules, player));
      const crowd = playing.filter((other) => other.position === player.position);
      const [x, y] = this.spot(player.position, crowd.indexOf(player), crowd.length);
      mover.style.setProperty("--x", `${x}%`);
      mover.style.setProperty("--y", `${y}%`);
    }
  }

  /**
   * Where a mover stands, in percent: at the space's inner edge, so that it hides no name.
   * @param {number} space
   * @param {number} index Its place among the movers on that space.
   * @param {number} crowd
   */
  spot(space, index, crowd) {
    const size = this.side - 1 + 2 * DEPTH;
    const [near, far] = [DEPTH + 0.24, size - DEPTH - 0.24];
    const isCorner = space % this.side === 0;
    const across = crowd > 1 ? (index % 2) * 0.5 - 0.25 : 0;
    const inwards = Math.floor(index / 2) * 0.5;
    return this.place(space).map((line, axis) => {
      let units = DEPTH + line - 0.5 + across;
      if (line === 0 || line === this.side) {
        const depth = isCorner ? -0.62 - (axis ? inwards : (index % 2) * 0.5) : inwards;
        units = line === 0 ? near + depth : far - depth;
      }
      return (100 * units) / size;
    });
  }

  /** @param {number[]} faces */
  showDice(faces, isFresh = false) {
    const dice = faces.map((face) =>
      h(
        "span",
        {
          class: isFresh ? "die tumbling" : "die",
          role: "img",
          "aria-label": `A die showing ${face}`,
        },
        PIPS[face].map((place) =>
          h("i", { "--column": (place % 3) + 1, "--row": Math.floor(place / 3) + 1 }),
        ),
      ),
    );
    this.dice.replaceChildren(...dice);
  }

  /** @param {GameEvent | undefined} drawn */
  showCard(drawn) {
    const deck = this.rules.decks.find(({ id }) => id === drawn?.deck);
    const card = deck?.cards.find(({ id }) => id === drawn?.card);
    fill(this.card, card && h("p", {}, h("b", {}, deck?.name), card.text));
  }
}

/**
 * @param {Space} space
 * @param {Schemas["OwnedProperty"]} held
 */
function buildings(space, held) {
  if (held.buildings === undefined) return h("i", { class: "booth" });
  if (held.buildings && held.buildings === (space.rents?.length ?? 0) - 1)
    return h("i", { class: "castle" });
  return Array.from({ length: held.buildings }, () => h("i", { class: "cottage" }));
}
