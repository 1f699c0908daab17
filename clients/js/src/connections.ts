// A browser has six connections to a server for all its tabs. The four followers that began last,
// or whose tab was used last, may each keep one open. The others poll.

const MOST_KEPT = 4;
const isBrowser = typeof location !== "undefined";
const pools = new Map<string, Pool>();

type Notice = { id: number; isWanted: boolean };

class Pool {
  /** Those of this tab, and any of other tabs that came since. The newest is first. */
  order: number[] = [];
  own = new Set<Claim>();
  #otherTabs: BroadcastChannel;

  constructor(url: string) {
    this.#otherTabs = new BroadcastChannel(`passgo ${url}`);
    this.#otherTabs.onmessage = ({ data }) => this.#note(data);
    for (const name of ["focus", "visibilitychange", "online"]) {
      addEventListener(name, () => globalThis.document?.hidden || this.#wake());
    }
    addEventListener("pagehide", () => {
      for (const { id } of this.own) this.announce({ id, isWanted: false });
    });
  }

  announce(notice: Notice) {
    this.#otherTabs.postMessage(notice);
    this.#note(notice);
  }

  #note({ id, isWanted }: Notice) {
    const others = this.order.filter((other) => other !== id).slice(0, 1000);
    this.order = isWanted ? [id, ...others] : others;
    for (const claim of this.own) claim.allow(this.order.slice(0, MOST_KEPT).includes(claim.id));
  }

  /** The device may have slept, or changed its network, so no connection can be trusted. */
  #wake() {
    for (const claim of this.own) {
      this.announce({ id: claim.id, isWanted: true });
      claim.reconnect();
    }
  }
}

/** One follower's wish to keep a connection open. */
export class Claim {
  readonly id = Math.random();
  isAllowed = true;
  #pool?: Pool;

  constructor(
    url: string,
    readonly reconnect: () => void,
  ) {
    if (!isBrowser) return;
    this.#pool = pools.get(url) ?? new Pool(url);
    pools.set(url, this.#pool);
    this.#pool.own.add(this);
    this.#pool.announce({ id: this.id, isWanted: true });
  }

  allow(isAllowed: boolean) {
    if (isAllowed === this.isAllowed) return;
    this.isAllowed = isAllowed;
    this.reconnect();
  }

  release() {
    if (this.#pool?.own.delete(this)) this.#pool.announce({ id: this.id, isWanted: false });
  }
}
