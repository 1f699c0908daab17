// Plays a game against the server's bot. With the package passgo installed: npx tsx bot.ts [URL]
import { PassGo } from "passgo";

const passgo = new PassGo(process.argv[2] ?? "http://localhost:8000");
const table = await passgo.create({
  ruleset: "disney",
  players: [{ name: "My bot" }, { name: "Rival", bot: "steady" }],
  start: true,
});
for await (const { game } of table.follow()) {
  if (game.result) console.log("Winners:", game.result.winners.join(", "));
  const [first] = game.players[0].legal_actions; // Your strategy goes here.
  if (first?.awaited) await table.act(first.action);
}
