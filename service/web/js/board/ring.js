// Where things are on the board. Go is at the bottom right, and play runs clockwise.

const SIDES = ["bottom", "left", "top", "right"];

export class Ring {
  /** @param {number} size How many spaces. */
  constructor(size) {
    this.size = size;
    this.side = size / 4;
    /** How deep a space is, in percent of the board. The middle keeps room for the controls. */
    this.depth = Math.min(155 / (this.side + 2.1), 16);
  }

  /** @param {number} space */
  sideOf(space) {
    return space % this.side ? SIDES[Math.floor(space / this.side)] : "corner";
  }

  /** @param {number} space Gives its column and row, from 0. */
  cellOf(space) {
    const [last, along] = [this.side, space % this.side];
    return [
      [last - along, last],
      [0, last - along],
      [along, 0],
      [last, along],
    ][Math.floor(space / last)];
  }

  /** @param {number} space Gives its middle, in percent. */
  centreOf(space) {
    const { depth, side } = this;
    const width = (100 - 2 * depth) / (side - 1);
    return this.cellOf(space).map((line) =>
      line === 0 ? depth / 2 : line === side ? 100 - depth / 2 : depth + (line - 0.5) * width,
    );
  }

  /** @param {number} space Gives the direction from it to the middle. */
  inwardsFrom(space) {
    return this.cellOf(space).map((line) => (line === 0 ? 1 : line === this.side ? -1 : 0));
  }

  /** @type {(space: number, dx: number, dy: number) => number | undefined} */
  neighbour(space, dx, dy) {
    const [column, row] = this.cellOf(space);
    return [space + 1, space + this.size - 1]
      .map((other) => other % this.size)
      .find((other) => String(this.cellOf(other)) === String([column + dx, row + dy]));
  }
}
