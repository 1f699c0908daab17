// Each line that expects an error is a slip which must not compile.
import { type GameEvent, PassGo, Problem } from "passgo";

const passgo = new PassGo("http://localhost:8000", { language: "de" });
const table = await passgo.create({ ruleset: "harbour", options: { max_rounds: 5 } });
const id: string = table.game.id;
for await (const { game, events } of table.follow()) {
  const space: number | undefined = game.players[0].legal_actions[0].action.space;
  await table.act(game.players[0].legal_actions[0].action);
  await table.act({ type: "bid", space: space ?? 1, amount: 5 });
  for (const event of events) if (event.type === "rolled") console.log(event.dice[0], event.text);
  // @ts-expect-error
  console.log(game.playerz);
  // @ts-expect-error
  console.log(game.status === "finishd");
  // @ts-expect-error
  for (const event of events) console.log(event.type === "roled");
  // @ts-expect-error
  for (const event of events) if (event.type === "rolled") console.log(event.payer);
}
// @ts-expect-error
await table.act({ type: "rol" });
// @ts-expect-error
await table.act({ type: "bid", space: 1 });
// @ts-expect-error
await table.act({ type: "roll", amount: 1 });
// @ts-expect-error
await passgo.create({ ruleset: "harbour", options: { max_round: 5 } });

const page = await passgo.request("GET", `/v1/games/${id}/events`, { query: { after: 3 } });
const events: GameEvent[] = page.items;
const rank: number = (await passgo.request("GET", "/v1/leaderboards/harbour")).items[0].rank;
const text: string = await passgo.request("GET", `${table.path}/board.txt`);
const picture: Blob = await passgo.request("GET", `/v1/games/${id}/board.png`);
await passgo.request("PATCH", "/v1/users/me", { body: { name: "Ada" } });
console.log(events, rank, text, picture, (await passgo.request("GET", `/v1/games/${id}`)).turn);
// @ts-expect-error
await passgo.request("GET", "/v1/gmaes");
// @ts-expect-error
await passgo.request("PUT", "/v1/games");
// @ts-expect-error
await passgo.request("GET", `/v1/games/${id}/events`, { query: { afer: 3 } });
// @ts-expect-error
await passgo.request("PATCH", "/v1/users/me", { body: { nmae: "Ada" } });
// @ts-expect-error
console.log((error: unknown) => error instanceof Problem && error.code === "not_your_trun");
