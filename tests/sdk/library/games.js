// What the tests have the library do, in Node and in browsers. Each gives what it saw, as JSON.

/** Plays a seat to the end. */
async function play(table, following) {
  const seen = { moves: 0, events: [], wentBack: false };
  let newest = 0;
  for await (const { game, events } of table.follow(following)) {
    seen.from ??= game.last_event;
    seen.events.push(...events);
    seen.wentBack ||= game.version < newest;
    newest = game.version;
    const move = game.players.find(({ id }) => id === table.player)?.legal_actions[0];
    if (!move?.awaited) continue;
    newest = (await table.act(move.action)).game.version;
    seen.moves++;
  }
  return { id: table.id, ...seen };
}

/** Two people and a spectator, each with a client of their own. */
export async function oneTable({ PassGo }, url, following) {
  const [ada, bo] = [new PassGo(url), new PassGo(url)];
  await ada.signIn({ name: "Ada" });
  const table = await ada.create({
    ruleset: "junior",
    players: [{ me: true }],
    options: { max_rounds: 14 },
  });
  const joined = await bo.join(table.id, { name: "Bo", join_code: table.join_code });
  await table.start();
  return Promise.all([table, joined, bo.table(table.id)].map((each) => play(each, following)));
}

/** More than a browser has connections for. Each is a game of two seats, and an inbox is open. */
export async function manyTables({ PassGo }, url) {
  const [passgo, closing] = [new PassGo(url), new AbortController()];
  await passgo.signIn();
  const inbox = (async () => {
    for await (const _ of passgo.inbox().follow({ signal: closing.signal }));
  })();
  const players = [{ name: "Ada" }, { name: "Bo" }];
  const body = { ruleset: "junior", players, start: true, options: { max_rounds: 2 } };
  const made = await Promise.all([1, 2, 3, 4, 5].map(() => passgo.create(body)));
  const seats = made.flatMap(({ id, seats }) => seats.map((seat) => passgo.table(id, seat)));
  const seen = await Promise.all(seats.map((seat) => play(seat)));
  closing.abort();
  await inbox;
  return seen;
}
