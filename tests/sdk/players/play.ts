// Plays both games through the generated client, and prints what it saw.
import * as sdk from "./src";

const config = (accessToken?: string) =>
  new sdk.Configuration({ basePath: process.argv[2], accessToken });

const OPENING: [string, sdk.GameAction][] = [
  ["p1", { type: "propose_trade", to: "p2", give: { spaces: [5] }, receive: { cash: 50 } }],
  ["p2", { type: "accept_trade", trade: "t1" }],
  ["p1", { type: "roll" }],
  ["p1", { type: "decline" }],
  ["p2", { type: "bid", space: 6, amount: 30 }],
  ["p1", { type: "pass", space: 6 }],
];

async function play(ruleset: "disney" | "junior", setup: sdk.GameSetup, opening: typeof OPENING) {
  const games = new sdk.GamesApi(config());
  const players = [{ name: "Ada" }, { name: "Bo" }];
  const made = await games.createGame({
    createGameRequest: { ruleset, players, start: true, options: { maxRounds: 15 }, setup },
  });
  const gameId = made.game.id;
  const act = (player: string, gameAction: sdk.GameAction) => {
    const token = made.seats.find((seat) => seat.player === player)?.token;
    return new sdk.ActionsApi(config(token)).submitAction({ gameId, gameAction });
  };
  const refusal: sdk.Problem = await act("p2", { type: "roll" }).then(
    () => Promise.reject(new Error("p2 rolled out of turn")),
    async (error: sdk.ResponseError) => sdk.ProblemFromJSON(await error.response.json()),
  );
  const events = new Set<string>();
  for (let game = made.game; game.turn; ) {
    const [waitedFor] = game.turn.waitingFor;
    const [awaited] = game.players.filter((player) => player.id === waitedFor);
    const [player, action] = opening.shift() ?? [awaited.id, awaited.legalActions[0].action];
    const result = await act(player, action);
    for (const event of result.events) events.add(event.type);
    game = result.game;
  }
  return {
    spaces: (await new sdk.RulesetsApi(config()).getRuleset({ rulesetId: ruleset })).spaces.length,
    refusal: refusal.code,
    events: [...events],
    winners: (await games.getRecord({ gameId })).result.winners,
  };
}

async function main() {
  const setup = { dice: [2, 4], properties: [{ space: 5, owner: "p1" }] };
  const disney = await play("disney", setup, OPENING);
  console.log(JSON.stringify({ disney, junior: await play("junior", {}, []) }));
}

main();
