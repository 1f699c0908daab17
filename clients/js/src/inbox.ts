import { Claim } from "./connections.js";
import { isPassing, type Sender } from "./requests.js";
import type { Schemas } from "./routes.js";
import { backoff, pause, within } from "./timers.js";

export type InboxUpdate = Schemas["Inbox"] & {
  /** False while the server cannot be reached. The lists are then the last that were known. */
  connected: boolean;
};

/** Most proxies give up on a request after 30 seconds. */
const WAIT = 25;
const POLL_EVERY = 10;

/** The games that need the user, and those that they are invited to. */
export class Inbox {
  #sender: Sender;

  /** @internal */
  constructor(sender: Sender) {
    this.#sender = sender;
  }

  /** Gives the inbox as it is, and then every change. It throws a `Problem` if the session ends. */
  async *follow({ signal }: { signal?: AbortSignal } = {}): AsyncGenerator<InboxUpdate, void> {
    let round = new AbortController();
    const claim = new Claim(this.#sender.url, () => round.abort());
    let known: InboxUpdate | undefined;
    try {
      for (let failures = 0; !signal?.aborted; round.abort()) {
        round = within(signal);
        const wait = known?.connected && claim.isAllowed ? WAIT : 0;
        const sending = {
          query: { after: known?.cursor, wait },
          signal: round.signal,
          patience: 0,
        };
        let [now, rest] = [known, claim.isAllowed ? 0.1 : POLL_EVERY];
        try {
          const path = "/v1/users/me/inbox";
          const inbox = await this.#sender.send<Schemas["Inbox"]>("GET", path, sending);
          [now, failures] = [{ ...inbox, connected: true }, 0];
        } catch (error) {
          if (round.signal.aborted) continue;
          if (!isPassing(error)) throw error;
          now = known && { ...known, connected: false };
          rest = Math.max(error.retryAfter, backoff(++failures));
        }
        if (now && (now.cursor !== known?.cursor || now.connected !== known.connected)) yield now;
        known = now;
        await pause(rest, round.signal);
      }
    } finally {
      round.abort();
      claim.release();
    }
  }

  [Symbol.asyncIterator]() {
    return this.follow();
  }
}
