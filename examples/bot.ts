// Plays a game against the server's bot, on the stream: npx tsx bot.ts [URL]
const api = `${process.argv[2] ?? "http://localhost:8000"}/v1`;
const pause = (seconds: number) => new Promise((done) => setTimeout(done, seconds * 1000));

/** Every try has the same key, so however often it is sent, it acts once. */
async function post(path: string, body: object, token = "") {
  const headers = {
    Authorization: `Bearer ${token}`,
    "Content-Type": "application/json",
    "Idempotency-Key": crypto.randomUUID(),
  };
  for (let tries = 0; tries < 60; tries++) {
    try {
      const reply = await fetch(api + path, {
        method: "POST",
        headers,
        body: JSON.stringify(body),
      });
      if (![429, 502, 503, 504].includes(reply.status)) return await reply.json();
      await pause(Number(reply.headers.get("Retry-After") ?? 1));
    } catch {
      await pause(0.5);
    }
  }
  throw new Error(`${api} does not answer`);
}

/** Each new state of the game, through any number of lost connections. */
async function* follow(path: string) {
  for (let after = "0"; ; await pause(0.5)) {
    const reply = await fetch(`${api}${path}/stream?after=${after}`).catch(() => null);
    if (reply?.status === 404) throw new Error("The game is gone");
    const reader = reply?.ok && reply.body?.pipeThrough(new TextDecoderStream()).getReader();
    for (let text = ""; reader; ) {
      const chunk = await reader.read().catch(() => null);
      if (!chunk?.value) break;
      const messages = (text + chunk.value).split("\n\n");
      text = messages.pop() ?? "";
      for (const data of messages.map((message) => message.split("event: game\ndata: ")[1])) {
        if (!data) continue;
        const game = JSON.parse(data);
        after = game.last_event;
        yield game;
      }
    }
  }
}

const players = [{ name: "My bot" }, { name: "Rival", bot: "steady" }];
const made = await post("/games", { ruleset: "disney", players, start: true });
const path = `/games/${made.game.id}`;
for await (const game of follow(path)) {
  if (game.result) {
    console.log("Winners:", game.result.winners.join(", "));
    process.exit(0);
  }
  const [first] = game.players[0].legal_actions; // Your strategy goes here.
  if (first?.awaited) await post(`${path}/actions`, first.action, made.seats[0].token);
}

export {};
