// The standing orders of the seats at this screen. They are secret, so the Game does not have them.
import { quietly } from "../lib/notices.js";
import { redraw } from "../lib/view.js";

export class Orders {
  /** @type {Record<string, Record<string, any> | undefined>} By player. */
  of = {};
  /** Requests go one after another, so that none brings back what a later one has changed. */
  #queue = Promise.resolve();
  #changes = 0;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.read();
  }

  /** @param {string} id */
  areOn(id) {
    return Object.values(this.of[id] ?? {}).some(Boolean);
  }

  /** One of them counts down, and another device may have changed any. */
  read() {
    const { session } = this;
    for (const { id } of session.game.result ? [] : session.seated) {
      this.#inTurn(id, () =>
        quietly(session.request("GET", `/players/${id}/orders`, session.keys.seats[id])),
      );
    }
  }

  /** @type {(id: string, changes?: Record<string, unknown>) => Promise<void>} With no changes, it stops them all. */
  set(id, changes) {
    const { session } = this;
    const [path, token, before] = [`/players/${id}/orders`, session.keys.seats[id], this.of[id]];
    this.of[id] = changes ? { ...before, ...changes } : {};
    this.#changes++;
    redraw();
    return this.#inTurn(id, async () => {
      const standing = await session.send("GET", path, token);
      const saved =
        standing &&
        (await session.send("PUT", path, token, changes ? { ...standing, ...changes } : {}));
      return saved ?? standing ?? before;
    });
  }

  /** @type {(id: string, request: () => Promise<object | undefined>) => Promise<void>} */
  #inTurn(id, request) {
    const changes = this.#changes;
    this.#queue = this.#queue.then(async () => {
      const orders = await request();
      if (orders && changes === this.#changes) this.of[id] = orders;
      redraw();
    });
    return this.#queue;
  }
}
