// The costs of each battle, beside the peers'.
import { battles } from "./games.mjs";
import { markdownTable, shown } from "./markdown.mjs";

const eachBattle = (value) => battles.map(value);

export function ratiosOf({ peers, orders }) {
  if (!peers || !orders) return {};
  const against = (peer) => Object.fromEntries(eachBattle((battle) => [battle, orders[battle].cpu / peer.cpu]));
  return { cpuVsColyseus: against(peers.colyseus), cpuVsBoardgameIo: against(peers.boardgameIo) };
}

/** `values` has one figure for each battle, or one for the server. */
function row(measure, values, peers = []) {
  return [measure, values[0], values[1], peers[0], peers[1]];
}

function* orderRows(figures, ofPeers) {
  const of = (name) => eachBattle((battle) => figures.orders[battle][name]);
  const inFull = (name) => eachBattle((battle) => figures.orders[battle].inFull[name]);
  const ratios = ratiosOf(figures);
  yield row("Server CPU an order at full load, µs", of("cpu"), ofPeers("cpu"));
  if (ratios.cpuVsColyseus) {
    yield row("The same, to Colyseus's", Object.values(ratios.cpuVsColyseus));
    yield row("The same, to boardgame.io's", Object.values(ratios.cpuVsBoardgameIo));
  }
  yield row("Orders a second", of("perSecond"), ofPeers("perSecond"));
  yield row("Bytes an update to a spectator", of("bytesAnUpdate"), ofPeers("bytes"));
  yield row("The same in full", inFull("bytesAnUpdate"));
  yield row("Bytes an update to a player", of("playersBytesAnUpdate"));
  yield row("The same in full", inFull("playersBytesAnUpdate"));
  yield row("Bytes an order to a spectator", of("bytesAnOrder"), ofPeers("bytes"));
  yield row("Disk for a finished game, KB", of("diskKB"));
}

function* latencyRows({ latency }, ofPeers) {
  const of = (load, name) => eachBattle((battle) => latency[battle][load][name]);
  yield row("Order to opponent at 300 a second: median, ms", of("alone", "p50"), ofPeers("p50"));
  yield row("The same: p99, ms", of("alone", "p99"), ofPeers("p99"));
  yield row("The same with 10 bot games running", of("withBots", "p99"));
  const { withCrowd } = latency.tippecanoe;
  yield row("The same with 5,000 spectators at another match", [withCrowd.p99]);
  yield row("Those spectators who missed an update", [withCrowd.missedAny]);
  yield row("Updates that reached a spectator before a player", [withCrowd.overtaken]);
}

function* memoryRows({ memory }, ofPeers) {
  yield row("Idle memory, MiB", [memory.idleMiB], ofPeers("idleMiB"));
  yield row("Memory a connection at 10,000, KiB", [memory.connectionKiB], ofPeers("connectionKiB"));
  yield row(
    "Memory a loaded match, KiB",
    eachBattle((battle) => memory[battle].matchKiB),
    ofPeers("matchKiB"),
  );
}

function* storedRows({ stored: { few, many } }) {
  const names = { startMs: "start-up", memoryMiB: "memory", myGamesMs: '"my games"', cpu: "CPU an order" };
  for (const [key, name] of Object.entries(names))
    yield row(`${shown(many.count)} stored matches to ${shown(few.count)}: ${name}`, [many[key] / few[key]]);
}

function* postgresRows({ postgres }) {
  const names = {
    cpu: "server CPU an order, µs",
    databaseCpu: "the database's CPU an order, µs",
    perSecond: "orders a second",
    commitsPerSecond: "the database's commits a second",
    p99: "p99 to the opponent at 300 a second, ms",
  };
  for (const [servers, heading] of Object.entries({ one: "one server", two: "two servers" })) {
    for (const [key, name] of Object.entries(names))
      yield row(
        `PostgreSQL, ${heading}: ${name}`,
        eachBattle((battle) => postgres[servers][battle][key]),
      );
  }
}

export function tableOf(figures) {
  const ofPeers = (name) => Object.values(figures.peers ?? {}).map((peer) => peer[name]);
  const sections = {
    orders: orderRows,
    latency: latencyRows,
    memory: memoryRows,
    stored: storedRows,
    postgres: postgresRows,
  };
  const heads = ["measure", "Tippecanoe", "Stoney Creek", "Colyseus", "boardgame.io"];
  const rows = Object.entries(sections).flatMap(([part, rowsOf]) =>
    figures[part] ? [...rowsOf(figures, ofPeers)] : [],
  );
  return markdownTable(heads, rows);
}
