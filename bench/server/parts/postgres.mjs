// The cost of an order on PostgreSQL, with one server and with two, and with the database far away. It shares the
// servers' core.
import { execFile } from "node:child_process";
import { once } from "node:events";
import { chmodSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { forEachBattle } from "../games.mjs";
import { fullLoad, steadyLoad } from "../loads.mjs";
import { cpuOf, freePort, inParallel, launch, load_core, root, server_core, sum } from "../machine.mjs";
import { Server, withFolder } from "../server.mjs";
import { withTables } from "../table.mjs";

const orders_a_match = 60;
const delays_ms = [0, 1, 1, 0, 1, 0, 0, 1];
// A connection adds its commits to the count at most once a second, as a transaction ends.
const counting_ms = 1100;

async function withCluster(folder, work) {
  // It runs as another user if this one is root.
  chmodSync(folder, 0o755);
  const port = await freePort();
  const command = [`${root}scripts/postgres.sh`, `${folder}/cluster`, `${port}`];
  const child = launch(server_core, command, { stdio: ["ignore", "ignore", "pipe"] });
  let log = "";
  const ended = once(child, "close");
  const ready = new Promise((resolve) => {
    child.stderr.on("data", (text) => {
      log += text;
      if (log.includes("ready to accept connections")) resolve(true);
    });
  });
  if ((await Promise.race([ready, ended])) !== true) throw new Error(`PostgreSQL did not start:\n${log}`);
  const url = (database, through = port) => `postgresql://postgres@127.0.0.1:${through}/${database}`;
  const ask = async (sql) => (await promisify(execFile)("psql", ["-XAtc", sql, url("postgres")])).stdout;
  try {
    return await work({ port, url, ask, cpu: () => cpuOf(child.pid) });
  } finally {
    child.kill("SIGINT");
    await ended;
  }
}

async function commitsIn(cluster, database, servers) {
  await sleep(counting_ms);
  for (const server of servers) await server.guest();
  return Number(await cluster.ask(`SELECT xact_commit FROM pg_stat_database WHERE datname = '${database}'`));
}

/** With two servers, every match has a player and a spectator on each, which is the costliest way to share them. */
async function costsOn(cluster, server_count, games, { matches, seconds }) {
  const database = `${games[0].scenario.replace("-", "_")}_${server_count}`;
  await cluster.ask(`CREATE DATABASE ${database}`);
  const servers = await inParallel(server_count, 1, () => Server.start(cluster.url(database)));
  const figures = await withTables(servers, games, matches, async (tables) => {
    const commits_before = await commitsIn(cluster, database, servers);
    const meters = { cpu: () => sum(servers, (server) => server.cpu()), databaseCpu: cluster.cpu };
    const { cpu, databaseCpu, orders, perSecond } = await fullLoad(tables, meters, orders_a_match);
    const commits = (await commitsIn(cluster, database, servers)) - commits_before;
    const { p99 } = await steadyLoad(tables, seconds / 2);
    return { cpu, databaseCpu, perSecond, commitsPerSecond: (commits * perSecond) / orders, p99 };
  });
  for (const server of servers) await server.stop();
  return figures;
}

export const postgres = (settings) =>
  withFolder((folder) =>
    withCluster(folder, async (cluster) => ({
      one: await forEachBattle((games) => costsOn(cluster, 1, games, settings)),
      two: await forEachBattle((games) => costsOn(cluster, 2, games, settings)),
    })),
  );

async function withRelay(port, work) {
  const command = [process.execPath, `${root}bench/server/relay.mjs`, `${port}`];
  const child = launch(load_core, command, { stdio: ["ignore", "inherit", "inherit", "ipc"] });
  const reply = async () => (await once(child, "message"))[0];
  try {
    return await work({ port: await reply(), delay: (ms) => child.send(ms) && reply() });
  } finally {
    child.kill();
  }
}

/** Orders a second with no delay and with 1 ms each way. The two take turns, so that both get orders of all kinds. */
async function ratesThrough(relay, cluster, games, { server_count, matches, orders_a_turn }) {
  const database = games[0].scenario.replace("-", "_");
  await cluster.ask(`CREATE DATABASE ${database}`);
  const servers = await inParallel(server_count, 1, () => Server.start(cluster.url(database, relay.port)));
  await relay.delay(0);
  const loads = await withTables(servers, games, matches, (tables) =>
    inParallel(delays_ms.length, 1, async (turn) => {
      await relay.delay(delays_ms[turn]);
      return fullLoad(tables, {}, orders_a_turn);
    }),
  );
  for (const server of servers) await server.stop();
  const [near, far] = [0, 1].map((ms) => {
    const own = loads.filter((_, turn) => delays_ms[turn] === ms);
    return sum(own, (load) => load.orders) / sum(own, (load) => load.orders / load.perSecond);
  });
  return { near, far, share: far / near };
}

const ratesAt = (size) =>
  withFolder((folder) =>
    withCluster(folder, (cluster) =>
      withRelay(cluster.port, (relay) => forEachBattle((games) => ratesThrough(relay, cluster, games, size))),
    ),
  );

export const distance = async ({ matches }) => ({
  one: await ratesAt({ server_count: 1, matches, orders_a_turn: 15 }),
  two: await ratesAt({ server_count: 2, matches, orders_a_turn: 5 }),
});

export const distanceTenfold = ({ matches }) => ratesAt({ server_count: 1, matches: 10 * matches, orders_a_turn: 2 });
