// Crowds that read a Swiss of 64 or the lobby, beside matches that have nothing to do with either.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { gamesOf } from "../games.mjs";
import { inParallel, launchBesideStopwatch, quantile } from "../machine.mjs";
import { withNewServer } from "../server.mjs";
import { until, withTables } from "../table.mjs";

const crowds = [100, 1000];
const entrants = 64;
const rounds = 6;
const matches = 24;
const load_ms = 4000;
const order_every_ms = 10;
const change_every_ms = 250;
const renames = 300;

/** A Swiss in its last round. `change` corrects a result of the first, which moves the standings. */
async function swiss(server) {
  const signUp = async (name) => (await server.post("/accounts", null, { name, password: "powder and shot" })).token;
  const owner = await signUp("Organiser");
  const tokens = await inParallel(entrants, 2, (number) => signUp(`Player ${number}`));
  const club = `/clubs/${(await server.post("/clubs", owner, { name: "The Mess" })).id}`;
  const settings = { name: "Open", scenario: "picket-line", format: "TOURNAMENT_FORMAT_SWISS", rounds };
  const path = `/tournaments/${(await server.post(`${club}/tournaments`, owner, settings)).id}`;
  const act = (route, token, body) =>
    server.call("POST", path + route, { token, body, accept: "application/x-protobuf" });
  for (const token of tokens) {
    await server.post(`${club}/members`, token, {});
    await act("/entries", token, {});
  }
  await act("/rounds/1/start", owner, {});
  const results = ["FIRST_WINS", "SECOND_WINS", "DRAW"];
  const rule = (round, game, result) =>
    act("/rulings", owner, {
      round,
      pairing: (game >> 1) + 1,
      game: (game & 1) + 1,
      result: `GAME_RESULT_${results[result % results.length]}`,
    });
  for (let round = 1; round < rounds; round++) await inParallel(entrants, 16, (game) => rule(round, game, game % 7));
  let changes = 0;
  return { path, tokens, change: () => rule(1, 0, ++changes) };
}

/** A process of readers. It is at the idle priority, so that it does not delay the one that holds the stopwatch. */
async function withReaders(request, work) {
  const readers = launchBesideStopwatch(new URL("../readers.mjs", import.meta.url));
  const ask = async (question) => {
    readers.send(question);
    return (await once(readers, "message"))[0];
  };
  try {
    await ask(request);
    return { ...(await work()), ...(await ask({})) };
  } finally {
    readers.kill();
    await once(readers, "exit");
  }
}

/** The matches take turns to give an order, while the page changes. */
async function playBeside(server, tables, change) {
  const waits = [];
  for (const table of tables) table.onHeard = (ms) => waits.push(ms);
  const cpu_before = server.cpu();
  const began = performance.now();
  let [turn, changing] = [0, null];
  const orders = setInterval(() => {
    const table = tables[turn++ % tables.length];
    if (!table.busy && !table.ended) table.order();
  }, order_every_ms);
  const changes = setInterval(() => {
    changing ??= change().then(() => (changing = null));
  }, change_every_ms);
  await sleep(load_ms);
  clearInterval(orders);
  clearInterval(changes);
  await changing;
  await until("every order is accepted", () => !tables.some((table) => table.busy));
  const cpuPercent = (server.cpu() - cpu_before) / (performance.now() - began) / 10;
  return { p50: quantile(waits, 0.5), p99: quantile(waits, 0.99), cpuPercent };
}

/** A guest's new name is a change of rights. */
async function rightsChanges(server) {
  const token = await server.guest();
  const cpu_before = server.cpu();
  for (let number = 0; number < renames; number++) await server.post("/me", token, { name: `Guest ${number}` });
  return { cpu: (server.cpu() - cpu_before) / renames };
}

export async function pages() {
  const games = await gamesOf("tippecanoe");
  return withNewServer(async (server) => {
    const { path, tokens, change } = await swiss(server);
    const guests = await inParallel(Math.max(...crowds), 50, server.guest);
    const figures = {};
    const kinds = {
      tournamentPollers: { how: "poll", paths: [path] },
      tournamentFollowers: { how: "follow", paths: [path] },
      lobbyWatchers: { how: "watchLobby" },
      lobbyFollowers: { how: "follow", paths: ["/matches", "/me/matches"] },
    };
    const readersOf = (kind, count) => ({ port: server.port, tokens: [...tokens, ...guests].slice(0, count), ...kind });
    const host = { token: await server.guest() };
    const addToLobby = () => server.match("picket-line", [host, host]);
    await withTables([server], games, matches, async (tables) => {
      figures.alone = await playBeside(server, tables, change);
      for (const [name, kind] of Object.entries(kinds)) {
        const play = () => playBeside(server, tables, name.startsWith("lobby") ? addToLobby : change);
        figures[name] = {};
        for (const count of crowds) figures[name][count] = await withReaders(readersOf(kind, count), play);
      }
    });
    figures.rightsChange = {};
    for (const count of crowds)
      figures.rightsChange[count] = await withReaders(readersOf(kinds.lobbyFollowers, count), () =>
        rightsChanges(server),
      );
    return figures;
  });
}
