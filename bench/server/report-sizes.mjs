// What could hold others up: without it, at a usual size, and at ten times that.
import { battles } from "./games.mjs";
import { markdownTable } from "./markdown.mjs";

const row = (measure, key, { alone, usual, tenfold }) => [measure, alone?.[key], usual?.[key], tenfold?.[key]];

function* heavyRows({ heavy }) {
  yield row("Beside two crowded tables: a bystander's p99, ms", "p99", heavy);
  yield row("The slowest order at those tables, ms", "slowestHeavyMs", heavy);
}

function* botRows({ bots: { few, many } }) {
  const sizes = { usual: few, tenfold: many };
  yield row(`${few.count} matches of bots alone: orders a second in each`, "ordersASecondEach", sizes);
  yield row("The cores that they take", "cores", sizes);
}

function* arrivalRows(sizes, where) {
  yield row(`${sizes.usual.count} arriving at ${where}: its players' median, ms`, "p50", sizes);
  yield row("The same: p99, ms", "p99", sizes);
  yield row("Those who missed an update", "missedAny", sizes);
}

function* slowReaderRows({ slowReaders: { spectators, records } }) {
  yield row(`${spectators.usual.count} spectators in JSON: KiB each on joining`, "joinedKiB", spectators);
  yield row("The same while they read nothing", "behindKiB", spectators);
  yield row("The same once they have caught up", "afterKiB", spectators);
  yield row(`${records.usual.count} slow readers of a long record: MiB in all`, "addedMiB", records);
}

function* pageRows({ pages }) {
  const sizesOf = (kind) => ({ usual: pages[kind][100], tenfold: pages[kind][1000] });
  const kinds = {
    tournamentPollers: "polling a tournament",
    tournamentFollowers: "following a tournament",
    lobbyWatchers: "watching the lobby",
    lobbyFollowers: "following the lobby's pages",
  };
  for (const [kind, doing] of Object.entries(kinds)) {
    const sizes = { alone: pages.alone, ...sizesOf(kind) };
    yield row(`100 ${doing}: a bystander's median, ms`, "p50", sizes);
    yield row("The same: p99, ms", "p99", sizes);
    yield row("Bytes an answer", "bytesAnAnswer", sizes);
  }
  yield row("A change of rights beside 100 sockets: CPU, µs", "cpu", sizesOf("rightsChange"));
}

function* writeRows({ writes }) {
  for (const battle of battles) {
    const sizes = { usual: writes.usual[battle], tenfold: writes.tenfold[battle] };
    yield row(`SQLite, ${battle}: its thread's CPU an order, µs`, "storeCpu", sizes);
    yield row("Bytes written an order", "bytesWritten", sizes);
  }
}

function* distanceRows({ distance, distanceTenfold }) {
  for (const battle of battles) {
    const sizes = { usual: distance?.one[battle], tenfold: distanceTenfold?.[battle] };
    yield row(`PostgreSQL, ${battle}: orders a second`, "near", sizes);
    yield row("The share of them with 1 ms added each way", "share", sizes);
    yield row("That share with two servers", "share", { usual: distance?.two[battle] });
  }
}

export function sizesTableOf(figures) {
  const sections = [
    figures.heavy && heavyRows(figures),
    figures.bots && botRows(figures),
    figures.arrivals && arrivalRows(figures.arrivals, "a match"),
    figures.lateArrivals && arrivalRows(figures.lateArrivals, "a late broadcast"),
    figures.slowReaders && slowReaderRows(figures),
    figures.pages && pageRows(figures),
    figures.writes && writeRows(figures),
    (figures.distance ?? figures.distanceTenfold) && distanceRows(figures),
  ];
  const rows = sections.filter(Boolean).flatMap((section) => [...section]);
  return markdownTable(["measure", "without", "usual size", "ten times it"], rows);
}
