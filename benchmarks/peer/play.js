// Plays closed-loop games of four, and prints each move's seconds: node play.js URL GAMES WARM_UP SECONDS
const { once } = require("node:events");
const { io } = require("socket.io-client");

const [url, games, warmUp, seconds] = process.argv.slice(2);

async function lobby(path, body) {
  const headers = { "Content-Type": "application/json" };
  const reply = await fetch(`${url}/games/toy/${path}`, {
    method: "POST",
    headers,
    body: JSON.stringify(body),
  });
  return reply.json();
}

async function sitDown(match, playerID) {
  const { playerCredentials: credentials } = await lobby(`${match}/join`, {
    playerID,
    playerName: playerID,
  });
  const socket = io(`${url}/toy`, { transports: ["websocket"], forceNew: true });
  socket.emit("sync", match, playerID, credentials, 4);
  await once(socket, "sync");
  /** Resolves when the mover has been sent the state that the move led to. */
  return (stateID) =>
    new Promise((resolve) => {
      socket.on("update", function onUpdate(_, state) {
        if (state._stateID <= stateID) return;
        socket.off("update", onUpdate);
        resolve();
      });
      const payload = { type: "turn", args: [], playerID, credentials };
      socket.emit("update", { type: "MAKE_MOVE", payload }, stateID, match, playerID);
    });
}

async function main() {
  const tables = [];
  while (tables.length < Number(games)) {
    const { matchID } = await lobby("create", { numPlayers: 4 });
    const seats = [];
    for (const playerID of "0123") seats.push(await sitDown(matchID, playerID));
    tables.push(seats);
  }
  const from = performance.now() + 1000 * Number(warmUp);
  const until = from + 1000 * Number(seconds);
  const times = [];
  const play = async (seats) => {
    for (let stateID = 0; performance.now() < until; stateID++) {
      const sent = performance.now();
      await seats[stateID % 4](stateID);
      const now = performance.now();
      if (from <= now && now < until) times.push((now - sent) / 1000);
    }
  };
  await Promise.all(tables.map(play));
  process.stdout.write(JSON.stringify(times), () => process.exit());
}

main();
