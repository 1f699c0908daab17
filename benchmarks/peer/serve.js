// boardgame.io with a toy game, in which a move is a whole turn: node serve.js PORT [FOLDER]
const { FlatFile, Server } = require("boardgame.io/server");

const [port, folder] = process.argv.slice(2);
const lot = (_, id) => ({ id, price: 60 + 8 * id, rent: 6 + id, owner: null });

function turn({ G, ctx, random, events }) {
  const me = G.players[ctx.playOrderPos];
  G.dice = random.D6(2);
  me.position += G.dice[0] + G.dice[1];
  if (me.position >= G.lots.length) {
    me.position -= G.lots.length;
    me.cash += 200;
  }
  const here = G.lots[me.position];
  if (here.owner !== null) {
    me.cash -= here.rent;
    G.players[here.owner].cash += here.rent;
  } else if (me.cash >= here.price) {
    me.cash -= here.price;
    here.owner = ctx.playOrderPos;
  }
  events.endTurn();
}

const toy = {
  name: "toy",
  setup: ({ ctx }) => ({
    players: ctx.playOrder.map(() => ({ position: 0, cash: 1500 })),
    lots: Array.from({ length: 40 }, lot),
  }),
  moves: { turn },
};
const db = folder && new FlatFile({ dir: folder });
Server({ games: [toy], db, origins: false }).run({
  port: { host: "127.0.0.1", port: Number(port) },
});
