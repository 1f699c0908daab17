// The client of Pass Go. Generated from clients/js/src by scripts/client.

// src/connections.ts
var MOST_KEPT = 4;
var isBrowser = typeof location !== "undefined";
var pools = /* @__PURE__ */ new Map();
var Pool = class {
  /** Those of this tab, and any of other tabs that came since. The newest is first. */
  order = [];
  own = /* @__PURE__ */ new Set();
  #otherTabs;
  constructor(url) {
    this.#otherTabs = new BroadcastChannel(`passgo ${url}`);
    this.#otherTabs.onmessage = ({ data }) => this.#note(data);
    for (const name of ["focus", "visibilitychange", "online"]) {
      addEventListener(name, () => globalThis.document?.hidden || this.#wake());
    }
    addEventListener("pagehide", () => {
      for (const { id } of this.own) this.announce({ id, isWanted: false });
    });
  }
  announce(notice) {
    this.#otherTabs.postMessage(notice);
    this.#note(notice);
  }
  #note({ id, isWanted }) {
    const others = this.order.filter((other) => other !== id).slice(0, 1e3);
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
};
var Claim = class {
  constructor(url, reconnect) {
    this.reconnect = reconnect;
    if (!isBrowser) return;
    this.#pool = pools.get(url) ?? new Pool(url);
    pools.set(url, this.#pool);
    this.#pool.own.add(this);
    this.#pool.announce({ id: this.id, isWanted: true });
  }
  reconnect;
  id = Math.random();
  isAllowed = true;
  #pool;
  allow(isAllowed) {
    if (isAllowed === this.isAllowed) return;
    this.isAllowed = isAllowed;
    this.reconnect();
  }
  release() {
    if (this.#pool?.own.delete(this)) this.#pool.announce({ id: this.id, isWanted: false });
  }
};

// src/timers.ts
function pause(seconds, signal) {
  return new Promise((resolve) => {
    const timer = seconds < Number.POSITIVE_INFINITY ? setTimeout(done, 1e3 * seconds) : void 0;
    function done() {
      clearTimeout(timer);
      signal?.removeEventListener("abort", done);
      resolve();
    }
    if (signal?.aborted) done();
    else signal?.addEventListener("abort", done);
  });
}
function within(signal, seconds = Number.POSITIVE_INFINITY) {
  const controller = new AbortController();
  const abort = () => controller.abort();
  if (signal?.aborted) abort();
  signal?.addEventListener("abort", abort, { signal: controller.signal });
  pause(seconds, controller.signal).then(abort);
  return controller;
}
var backoff = (failures) => Math.min(0.1 * 2 ** failures, 2) * (0.5 + Math.random());

// src/requests.ts
var Problem = class extends Error {
  name = "Problem";
  /** The server's; or `unreachable` if no answer came, or `unexpected_reply` if a proxy's did. */
  code;
  /** The HTTP status, or 0 if no answer came. */
  status;
  detail;
  /** On a 422: the fields at fault. */
  errors;
  /** In a batch: the action that it is about, from 0. */
  index;
  /** The seconds of any `Retry-After`. */
  retryAfter;
  constructor(problem) {
    super(problem.detail, { cause: problem.cause });
    this.code = problem.code;
    this.status = problem.status;
    this.detail = problem.detail;
    this.errors = problem.errors ?? [];
    this.index = problem.index;
    this.retryAfter = problem.retryAfter ?? 0;
  }
};
var isPassing = (error) => error instanceof Problem && ([0, 408, 429].includes(error.status) || error.status > 500);
function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
var Sender = class {
  url;
  token;
  apiKey;
  language;
  patience;
  #fetch;
  /** `url` is the server's address, such as `http://localhost:8000`. */
  constructor(url, options = {}) {
    const { protocol, href } = new URL(url);
    if (!/^https?:$/.test(protocol)) throw new TypeError(`${url} must begin with http(s)://.`);
    this.url = href.replace(/\/+$/, "");
    this.token = options.token;
    this.apiKey = options.apiKey;
    this.language = options.language;
    this.patience = options.patience ?? 120;
    this.#fetch = options.fetch ?? ((to, request) => fetch(to, request));
  }
  /** @internal Every try has the same key, so a POST acts once. */
  async send(method, path, sending = {}) {
    const { patience = this.patience, timeout = 10, signal } = sending;
    const [url, request] = this.#prepare(method, path, sending);
    const [wait, giveUpAt] = [Number(url.searchParams.get("wait")), Date.now() + 1e3 * patience];
    let mayHaveActed = false;
    for (let tries = 1; ; tries++) {
      const attempt = within(signal, timeout * Math.min(tries, 4) + wait);
      try {
        return await this.#once(url, { ...request, signal: attempt.signal }, contentOf);
      } catch (error) {
        signal?.throwIfAborted();
        const isDone = mayHaveActed && method === "DELETE" && error.status === 404;
        if (isDone) return void 0;
        if (!isPassing(error)) throw error;
        const seconds = Math.max(error.retryAfter, backoff(tries));
        if (Date.now() + 1e3 * seconds > giveUpAt) throw error;
        mayHaveActed ||= error.status !== 429;
        await pause(seconds, signal);
      } finally {
        attempt.abort();
      }
    }
  }
  /** @internal Reads a stream's text until it ends. */
  stream(path, sending, onText) {
    const [url, request] = this.#prepare("GET", path, sending);
    return this.#once(url, { ...request, signal: sending.signal }, async ({ body }) => {
      const [reader, decoder] = [body?.getReader(), new TextDecoder()];
      for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
        onText(decoder.decode(part.value, { stream: true }));
      }
    });
  }
  #prepare(method, path, sending) {
    const { token = this.token, apiKey = this.apiKey, language = this.language, body } = sending;
    if (!path.startsWith("/")) throw new TypeError(`${path} must begin with a slash.`);
    const url = new URL(this.url + path);
    const query = { ...path.startsWith("/v1/") && { language }, ...sending.query };
    for (const [name, value] of Object.entries(query)) {
      if (value !== void 0) url.searchParams.set(name, String(value));
    }
    const headers = new Headers(sending.headers);
    if (token) headers.set("Authorization", `Bearer ${token}`);
    if (apiKey) headers.set("X-API-Key", apiKey);
    if (body !== void 0) headers.set("Content-Type", "application/json");
    if (method === "POST" && !headers.has("Idempotency-Key")) {
      headers.set("Idempotency-Key", newKey());
    }
    const cache = "no-store";
    return [
      url,
      { method, headers, cache, body: body instanceof Blob ? body : JSON.stringify(body) }
    ];
  }
  async #once(url, request, read) {
    try {
      const reply = await this.#fetch(url.href, request);
      if (reply.ok || reply.status === 304) return await read(reply);
      throw await problemOf(reply);
    } catch (cause) {
      if (cause instanceof Problem) throw cause;
      const detail = `The server at ${this.url} cannot be reached.`;
      throw new Problem({ code: "unreachable", status: 0, detail, cause });
    }
  }
};
async function contentOf(reply) {
  const type = reply.headers.get("Content-Type") ?? "";
  if ([202, 204, 304].includes(reply.status)) return void 0;
  if (type.startsWith("image/")) return reply.blob();
  return /^text\/(plain|event-stream)/.test(type) ? reply.text() : reply.json();
}
async function problemOf(reply) {
  const { status, headers } = reply;
  const after = headers.get("Retry-After") ?? "";
  const retryAfter = Number(after) || (Date.parse(after) - Date.now()) / 1e3 || 0;
  if (headers.get("Content-Type") === "application/problem+json") {
    return new Problem({ ...await reply.json(), retryAfter });
  }
  const detail = `Something other than Pass Go answered, with the status ${status}.`;
  return new Problem({ code: "unexpected_reply", status, detail, retryAfter });
}

// src/inbox.ts
var WAIT = 25;
var POLL_EVERY = 10;
var Inbox = class {
  #sender;
  /** @internal */
  constructor(sender) {
    this.#sender = sender;
  }
  /** Gives the inbox as it is, and then every change. It throws a `Problem` if the session ends. */
  async *follow({ signal } = {}) {
    let round = new AbortController();
    const claim = new Claim(this.#sender.url, () => round.abort());
    let known;
    try {
      for (let failures = 0; !signal?.aborted; round.abort()) {
        round = within(signal);
        const wait = known?.connected && claim.isAllowed ? WAIT : 0;
        const sending = {
          query: { after: known?.cursor, wait },
          signal: round.signal,
          patience: 0
        };
        let [now, rest] = [known, claim.isAllowed ? 0.1 : POLL_EVERY];
        try {
          const path = "/v1/users/me/inbox";
          const inbox = await this.#sender.send("GET", path, sending);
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
};

// ../../node_modules/eventsource-parser/dist/index.js
var ParseError = class extends Error {
  constructor(message, options) {
    super(message), this.name = "ParseError", this.type = options.type, this.field = options.field, this.value = options.value, this.line = options.line;
  }
};
var LF = 10;
var CR = 13;
var SPACE = 32;
function noop(_arg) {
}
function createParser(config) {
  if (typeof config == "function")
    throw new TypeError(
      "`config` must be an object, got a function instead. Did you mean `createParser({onEvent: fn})`?"
    );
  const { onEvent = noop, onError = noop, onRetry = noop, onComment, maxBufferSize } = config, pendingFragments = [];
  let pendingFragmentsLength = 0, isFirstChunk = true, id, data, eventType, terminated = false;
  function feed(chunk) {
    if (terminated)
      throw new Error(
        "Cannot feed parser: it was terminated after exceeding the configured max buffer size. Call `reset()` to resume parsing."
      );
    if (isFirstChunk && (isFirstChunk = false, chunk.charCodeAt(0) === 239 && chunk.charCodeAt(1) === 187 && chunk.charCodeAt(2) === 191 && (chunk = chunk.slice(3))), pendingFragments.length === 0) {
      const trailing2 = processLines(chunk);
      trailing2 !== "" && (pendingFragments.push(trailing2), pendingFragmentsLength = trailing2.length), checkBufferSize();
      return;
    }
    if (chunk.indexOf(`
`) === -1 && chunk.indexOf("\r") === -1) {
      pendingFragments.push(chunk), pendingFragmentsLength += chunk.length, checkBufferSize();
      return;
    }
    pendingFragments.push(chunk);
    const input = pendingFragments.join("");
    pendingFragments.length = 0, pendingFragmentsLength = 0;
    const trailing = processLines(input);
    trailing !== "" && (pendingFragments.push(trailing), pendingFragmentsLength = trailing.length), checkBufferSize();
  }
  function checkBufferSize() {
    return terminated ? true : maxBufferSize === void 0 || pendingFragmentsLength + (data === void 0 ? 0 : data.length - 1) <= maxBufferSize ? false : (terminated = true, pendingFragments.length = 0, pendingFragmentsLength = 0, id = void 0, data = void 0, eventType = void 0, onError(
      new ParseError(`Buffered data exceeded max buffer size of ${maxBufferSize} characters`, {
        type: "max-buffer-size-exceeded"
      })
    ), true);
  }
  function processLines(chunk) {
    let searchIndex = 0;
    if (chunk.indexOf("\r") === -1) {
      let lfIndex = chunk.indexOf(`
`, searchIndex);
      for (; lfIndex !== -1; ) {
        if (searchIndex === lfIndex) {
          data !== void 0 && onEvent({
            id,
            event: eventType,
            data: maxBufferSize === void 0 ? data : data.slice(0, -1)
          }), id = void 0, data = void 0, eventType = void 0, searchIndex = lfIndex + 1, lfIndex = chunk.indexOf(`
`, searchIndex);
          continue;
        }
        const firstCharCode = chunk.charCodeAt(searchIndex);
        if (isDataPrefix(chunk, searchIndex, firstCharCode)) {
          const valueStart = chunk.charCodeAt(searchIndex + 5) === SPACE ? searchIndex + 6 : searchIndex + 5, value = chunk.slice(valueStart, lfIndex);
          if (data === void 0 && chunk.charCodeAt(lfIndex + 1) === LF) {
            onEvent({ id, event: eventType, data: value }), id = void 0, data = void 0, eventType = void 0, searchIndex = lfIndex + 2, lfIndex = chunk.indexOf(`
`, searchIndex);
            continue;
          }
          appendData(value);
        } else isEventPrefix(chunk, searchIndex, firstCharCode) ? eventType = chunk.slice(
          chunk.charCodeAt(searchIndex + 6) === SPACE ? searchIndex + 7 : searchIndex + 6,
          lfIndex
        ) || void 0 : parseLine(chunk, searchIndex, lfIndex);
        if (maxBufferSize !== void 0 && checkBufferSize()) return "";
        searchIndex = lfIndex + 1, lfIndex = chunk.indexOf(`
`, searchIndex);
      }
      return chunk.slice(searchIndex);
    }
    for (; searchIndex < chunk.length; ) {
      const crIndex = chunk.indexOf("\r", searchIndex), lfIndex = chunk.indexOf(`
`, searchIndex);
      let lineEnd = -1;
      if (crIndex !== -1 && lfIndex !== -1 ? lineEnd = crIndex < lfIndex ? crIndex : lfIndex : crIndex !== -1 ? crIndex === chunk.length - 1 ? lineEnd = -1 : lineEnd = crIndex : lfIndex !== -1 && (lineEnd = lfIndex), lineEnd === -1)
        break;
      if (parseLine(chunk, searchIndex, lineEnd), maxBufferSize !== void 0 && checkBufferSize()) return "";
      searchIndex = lineEnd + 1, chunk.charCodeAt(searchIndex - 1) === CR && chunk.charCodeAt(searchIndex) === LF && searchIndex++;
    }
    return chunk.slice(searchIndex);
  }
  function parseLine(chunk, start, end) {
    if (start === end) {
      dispatchEvent();
      return;
    }
    const firstCharCode = chunk.charCodeAt(start);
    if (isDataPrefix(chunk, start, firstCharCode)) {
      const valueStart = chunk.charCodeAt(start + 5) === SPACE ? start + 6 : start + 5, value2 = chunk.slice(valueStart, end);
      appendData(value2);
      return;
    }
    if (isEventPrefix(chunk, start, firstCharCode)) {
      eventType = chunk.slice(chunk.charCodeAt(start + 6) === SPACE ? start + 7 : start + 6, end) || void 0;
      return;
    }
    if (firstCharCode === 105 && chunk.charCodeAt(start + 1) === 100 && chunk.charCodeAt(start + 2) === 58) {
      const value2 = chunk.slice(chunk.charCodeAt(start + 3) === SPACE ? start + 4 : start + 3, end);
      value2.includes("\0") || (id = value2);
      return;
    }
    if (firstCharCode === 58) {
      if (onComment) {
        const line2 = chunk.slice(start, end);
        onComment(line2.slice(chunk.charCodeAt(start + 1) === SPACE ? 2 : 1));
      }
      return;
    }
    const line = chunk.slice(start, end), fieldSeparatorIndex = line.indexOf(":");
    if (fieldSeparatorIndex === -1) {
      processField(line, "", line);
      return;
    }
    const field = line.slice(0, fieldSeparatorIndex), offset = line.charCodeAt(fieldSeparatorIndex + 1) === SPACE ? 2 : 1, value = line.slice(fieldSeparatorIndex + offset);
    processField(field, value, line);
  }
  function appendData(value) {
    if (maxBufferSize === void 0) {
      data = data === void 0 ? value : data + `
` + value;
      return;
    }
    const prefix = data != null ? data : "";
    data = prefix + (prefix.length + value.length <= maxBufferSize ? [value, `
`].join("") : value + `
`);
  }
  function processField(field, value, line) {
    switch (field) {
      case "event":
        eventType = value || void 0;
        break;
      case "data":
        appendData(value);
        break;
      case "id":
        value.includes("\0") || (id = value);
        break;
      case "retry":
        /^\d+$/.test(value) ? onRetry(parseInt(value, 10)) : onError(
          new ParseError(`Invalid \`retry\` value: "${value}"`, {
            type: "invalid-retry",
            value,
            line
          })
        );
        break;
      default:
        onError(
          new ParseError(
            `Unknown field "${field.length > 20 ? `${field.slice(0, 20)}\u2026` : field}"`,
            { type: "unknown-field", field, value, line }
          )
        );
        break;
    }
  }
  function dispatchEvent() {
    data !== void 0 && onEvent({
      id,
      event: eventType,
      data: maxBufferSize === void 0 ? data : data.slice(0, -1)
    }), id = void 0, data = void 0, eventType = void 0;
  }
  function reset(options = {}) {
    if (options.consume && pendingFragments.length > 0) {
      const incompleteLine = pendingFragments.join("");
      parseLine(incompleteLine, 0, incompleteLine.length);
    }
    isFirstChunk = true, id = void 0, data = void 0, eventType = void 0, pendingFragments.length = 0, pendingFragmentsLength = 0, terminated = false;
  }
  return { feed, reset };
}
function isDataPrefix(chunk, i, firstCharCode) {
  return firstCharCode === 100 && chunk.charCodeAt(i + 1) === 97 && chunk.charCodeAt(i + 2) === 116 && chunk.charCodeAt(i + 3) === 97 && chunk.charCodeAt(i + 4) === 58;
}
function isEventPrefix(chunk, i, firstCharCode) {
  return firstCharCode === 101 && chunk.charCodeAt(i + 1) === 118 && chunk.charCodeAt(i + 2) === 101 && chunk.charCodeAt(i + 3) === 110 && chunk.charCodeAt(i + 4) === 116 && chunk.charCodeAt(i + 5) === 58;
}

// src/feed.ts
var SILENCE = 20;
var POLL_EVERY2 = 1.5;
var FOR_EVER = Number.POSITIVE_INFINITY;
var isSame = (one, other) => one.at === other?.at && one.type === other.type && one.action_number === other.action_number;
var Feed = class {
  constructor(sender, table, options) {
    this.sender = sender;
    this.table = table;
    this.options = options;
    this.#stop = within(options.signal);
  }
  sender;
  table;
  options;
  #game;
  #lastEvent;
  /** The highest version that anything has shown. No older Game is given out. */
  #newest = 0;
  #untold = [];
  #state = { connected: true, present: [] };
  #isReset = false;
  #hasNews = false;
  #failure;
  #onNews = () => {
  };
  #stop;
  /** Of the requests or the stream now under way. Aborting it begins them afresh. */
  #round = new AbortController();
  async *updates() {
    const { signal } = this.#stop;
    signal.addEventListener("abort", () => this.#onNews());
    const claim = new Claim(this.sender.url, () => this.reconnect());
    this.#keepUp(claim).catch((error) => {
      this.#failure = error;
      this.#onNews();
    }).finally(() => claim.release());
    let hasBegun = this.options.after !== void 0;
    try {
      while (!signal.aborted) {
        const game = this.#game;
        if (game && this.#hasNews && !this.#isBehind) {
          const reset = this.#isReset && { reset: true };
          this.#hasNews = this.#isReset = false;
          hasBegun = true;
          yield { game, events: this.#untold.splice(0), ...this.#state, ...reset };
          if (game.status === "finished" && !this.options.stay) return;
        } else if (this.#failure) {
          throw this.#failure;
        } else if (hasBegun && this.#hasNews && !this.#state.connected && this.table.game) {
          this.#hasNews = false;
          yield { game: this.table.game, events: [], ...this.#state };
        } else {
          await new Promise((resolve) => {
            this.#onNews = resolve;
          });
        }
      }
    } finally {
      this.#stop.abort();
    }
  }
  reconnect() {
    this.#round.abort();
  }
  /** From a reply. If other events came in between, the stream should bring them in a moment. */
  async hear(events, game, isRolledBack) {
    if (isRolledBack)
      this.#reset(
        game,
        events.find(({ seq }) => seq === game.last_event)
      );
    else this.#accept(events, game);
    if (this.#isBehind) await pause(0.25, this.#stop.signal);
    if (this.#isBehind || isRolledBack) this.reconnect();
  }
  get #isBehind() {
    return (this.#game?.version ?? 0) < this.#newest;
  }
  #tell() {
    this.#hasNews = true;
    this.#onNews();
  }
  #note(change) {
    const state = { ...this.#state, ...change };
    if (JSON.stringify(state) !== JSON.stringify(this.#state)) this.#tell();
    this.#state = state;
  }
  #begin(game, lastEvent, untold) {
    [this.#game, this.#lastEvent, this.#untold] = [game, lastEvent, untold];
    this.#newest = Math.max(this.#newest, game.version);
    this.#tell();
  }
  #reset(game, lastEvent) {
    this.#newest = 0;
    this.#isReset = true;
    this.#begin(game, lastEvent, []);
  }
  #accept(events, game) {
    const [known, last] = [this.#game, this.#lastEvent];
    this.#newest = Math.max(this.#newest, game.version);
    const again = events.find(({ seq }) => seq === last?.seq);
    if (again && !isSame(again, last)) return this.reconnect();
    if (!known || game.version < known.version) return;
    const fresh = events.filter(({ seq }) => seq > known.last_event && seq <= game.last_event);
    if (fresh.length !== game.last_event - known.last_event) return;
    if (game.version === known.version && isEqual(game, known)) return;
    this.#begin(game, fresh.at(-1) ?? last, this.#isReset ? [] : this.#untold.concat(fresh));
  }
  async #keepUp(claim) {
    for (let failures = 0; !this.#stop.signal.aborted; this.#round.abort()) {
      this.#round = within(this.#stop.signal);
      const { signal } = this.#round;
      try {
        const isPolling = !claim.isAllowed || this.#game?.status === "finished";
        await this.#catchUp({ signal }, isPolling ? { wait: 1e-3 } : {});
        const isOver = this.#game?.status === "finished";
        if (isOver) claim.release();
        if (isOver || !claim.isAllowed) {
          failures = 0;
          await pause(isOver && !this.options.stay ? FOR_EVER : POLL_EVERY2, signal);
        } else {
          const { wasHeard, retryAfter } = await this.#listen(signal);
          failures = wasHeard ? 0 : failures + 1;
          await pause(Math.max(retryAfter, backoff(failures)), signal);
        }
      } catch (error) {
        if (signal.aborted) continue;
        if (!isPassing(error)) throw error;
        this.#note({ connected: false });
        await pause(Math.max(error.retryAfter, backoff(++failures)), signal);
      }
    }
  }
  /** Reads the last known event again too, as a rollback would have changed it. */
  async #catchUp(limits, query = {}) {
    const { path, token } = this.table;
    const sending = { ...limits, token, patience: 0 };
    const [known, last, newest] = [this.#game, this.#lastEvent, this.#newest];
    const game = await this.sender.send("GET", path, { ...sending, query });
    const after = Math.min(known?.last_event ?? this.options.after ?? FOR_EVER, game.last_event);
    const isAsKnown = last && this.#state.connected && isEqual(game, known);
    const [events, { players }] = await Promise.all([
      isAsKnown ? [last] : this.#events(Math.max(after, 1), game.last_event, sending),
      this.sender.send("GET", `${path}/presence`, sending)
    ]);
    if (game.version < newest || last && !isSame(last, events[0])) {
      this.#reset(game, events.at(-1));
    } else if (known) {
      this.#accept(events, game);
    } else {
      const untold = events.filter(({ seq }) => seq > after);
      this.#begin(game, events.at(-1), untold);
    }
    this.#note({ connected: true, present: players });
  }
  async #events(first, last, sending) {
    const events = [];
    for (let after = first - 1; after < last; after += 1e3) {
      const query = { after, limit: Math.min(last - after, 1e3) };
      const path = `${this.table.path}/events`;
      const page = await this.sender.send("GET", path, { ...sending, query });
      events.push(...page.items);
    }
    if (events.length > last - first) return events;
    throw new Problem({ code: "unreachable", status: 0, detail: "The game has just gone back." });
  }
  /** Until the stream ends or falls silent. If it fails, catching up will tell why. */
  async #listen(signal) {
    const [stream, { probe = SILENCE }] = [within(signal), this.options];
    const outcome = { wasHeard: false, retryAfter: 0 };
    const events = [];
    let [heardAt, version] = [Date.now(), 0];
    const parser = createParser({
      onEvent: ({ event: kind, data }) => {
        if (stream.signal.aborted) return;
        [heardAt, outcome.wasHeard] = [Date.now(), true];
        const content = JSON.parse(data);
        if (kind === "event") events.push(content);
        else if (kind === "presence") this.#note({ present: content.players });
        else if (kind === "reset" || kind === "game" && content.version < version) stream.abort();
        else if (kind === "game") {
          version = content.version;
          this.#accept(events.splice(0), content);
        }
      }
    });
    const { path, token } = this.table;
    const query = { after: (this.#game?.last_event ?? 1) - 1 };
    this.sender.stream(`${path}/stream`, { token, query, signal: stream.signal }, parser.feed).catch((problem) => {
      outcome.retryAfter = problem.retryAfter;
    }).finally(() => stream.abort());
    for (let quiet = 0; !stream.signal.aborted && quiet < SILENCE; ) {
      if (quiet >= probe) await this.#catchUp({ signal, timeout: probe });
      await pause(Math.min(quiet < probe ? probe - quiet : probe, SILENCE - quiet), stream.signal);
      quiet = (Date.now() - heardAt) / 1e3;
    }
    stream.abort();
    return outcome;
  }
};
var isEqual = (one, other) => JSON.stringify(one) === JSON.stringify(other);

// src/table.ts
var Table = class _Table {
  id;
  /** The game's path, such as `/v1/games/5f0c...`. */
  path;
  token;
  player;
  /** The latest that a reply or an update has shown. */
  game;
  /** Of a table that you created. */
  host_token;
  #sender;
  #feeds = /* @__PURE__ */ new Set();
  /** @internal */
  constructor(sender, id, { token, player }) {
    this.#sender = sender;
    this.id = id;
    this.path = `/v1/games/${encodeURIComponent(id)}`;
    this.token = token;
    this.player = player;
  }
  /**
   * Gives the Game as it is, and then every change, until the game is over. It goes on through
   * lost connections, and throws a `Problem` if the game is gone or is no longer yours to read.
   */
  async *follow(options = {}) {
    const feed = new Feed(this.#sender, this, options);
    this.#feeds.add(feed);
    try {
      for await (const update of feed.updates()) {
        this.game = update.game;
        yield update;
      }
    } finally {
      this.#feeds.delete(feed);
    }
  }
  /** Has `follow` read the game again, as it should after a change of `token` or `language`. */
  reconnect() {
    for (const feed of this.#feeds) feed.reconnect();
  }
  /** Makes a move: one of the `legal_actions`, or an offer, a higher bid or `resign`. */
  act(action, seat = this) {
    return this.#move("/actions", action, seat);
  }
  /** Makes several moves, all or none. They may be text, such as `build orange 3; end_turn`. */
  batch(batch, seat = this) {
    return this.#move("/batches", batch, seat);
  }
  /** Closes the lobby. */
  async start() {
    const game = await this.#post("/start", {}, { token: this.host_token ?? this.token });
    this.#hear([], game, false);
    return game;
  }
  /** Chats, in a game with `options.chat`. */
  say(message, seat = this) {
    return this.#post("/messages", message, seat);
  }
  /** Once the game is over: the table at which the same seats play again. */
  async rematch(body = {}) {
    const game = await this.#post("/rematch", body, this);
    const table = new _Table(this.#sender, game.id, this);
    return Object.assign(table, { game, host_token: this.host_token });
  }
  #post(end, body, { token, player }) {
    return this.#sender.send("POST", this.path + end, { token, query: { player }, body });
  }
  async #move(end, body, seat) {
    const known = this.game?.last_event ?? 0;
    const reply = await this.#post(end, body, seat);
    this.#hear(reply.events, reply.game, reply.events[0]?.seq <= known);
    return reply;
  }
  #hear(events, game, isRolledBack) {
    if (isRolledBack || game.version >= (this.game?.version ?? 0)) this.game = game;
    for (const feed of this.#feeds) feed.hear(events, game, isRolledBack);
  }
};

// src/passgo.ts
var PassGo = class extends Sender {
  /** As a new guest, unless the body has another way. Later requests are that user's. */
  async signIn(body = {}) {
    const session = await this.request("POST", "/v1/sessions", { body, token: "" });
    this.token = session.token;
    return session;
  }
  /** A new game. The table's seat is the one that has `me`, or else the first that is no bot's. */
  async create(body) {
    const made = await this.request("POST", "/v1/games", { body });
    const players = body.players ?? [];
    const mine = players.findIndex(({ me }) => me);
    const seat = made.seats[mine] ?? made.seats.find(({ token }) => token);
    return Object.assign(this.table(made.game.id, seat ?? { token: made.host_token }), made);
  }
  /** A seat in somebody else's lobby. */
  async join(id, body = {}) {
    const { path } = this.table(id);
    return this.#seated(
      await this.send("POST", `${path}/players`, { body })
    );
  }
  /** A seat with strangers who ask for the same. */
  async match(body) {
    return this.#seated(await this.request("POST", "/v1/matches", { body }));
  }
  /** A game that you have a seat in already, or want to watch. It sends nothing yet. */
  table(id, seat = {}) {
    return new Table(this, id, seat);
  }
  inbox() {
    return new Inbox(this);
  }
  /** Any route of the API, such as `request("GET", "/v1/leaderboards/harbour")`. */
  request(method, path, sending) {
    return this.send(method, path, sending);
  }
  #seated(joined) {
    return Object.assign(this.table(joined.game.id), joined);
  }
};
export {
  PassGo,
  Problem
};
/*! This includes eventsource-parser.
MIT License

Copyright (c) 2026 Espen Hovlandsdal <espen@hovlandsdal.com>

Permission is hereby granted, free of charge, to any person obtaining a copy
of this software and associated documentation files (the "Software"), to deal
in the Software without restriction, including without limitation the rights
to use, copy, modify, merge, publish, distribute, sublicense, and/or sell
copies of the Software, and to permit persons to whom the Software is
furnished to do so, subject to the following conditions:

The above copyright notice and this permission notice shall be included in all
copies or substantial portions of the Software.

THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR
IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF MERCHANTABILITY,
FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT. IN NO EVENT SHALL THE
AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER
LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING FROM,
OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE
SOFTWARE.
*/
