// The two kinds of load: as fast as the server answers, and at a steady rate.
import { setTimeout as sleep } from "node:timers/promises";
import { quantile, sum } from "./machine.mjs";
import { until } from "./table.mjs";

export const steady_rate = 300;

/** One order in flight in each match, for at most `most` orders each. Each of `meters` reads microseconds of CPU. */
export async function fullLoad(tables, meters, most = Number.POSITIVE_INFINITY) {
  const cpu_before = Object.entries(meters).map(([name, read]) => [name, read()]);
  const played_before = sum(tables, (table) => table.played);
  const began = performance.now();
  await Promise.all(tables.map((table) => table.playTo(table.played + most)));
  for (const table of tables) if (table.ended) await table.checkEnd();
  const orders = sum(tables, (table) => table.played) - played_before;
  const spectators = tables.flatMap((table) => table.spectators);
  const players = tables.flatMap((table) => table.players);
  const bytes = sum(spectators, (each) => each.bytes);
  return {
    orders,
    perSecond: (1000 * orders) / (performance.now() - began),
    ...Object.fromEntries(cpu_before.map(([name, before]) => [name, (meters[name]() - before) / orders])),
    bytesAnUpdate: bytes / sum(spectators, (each) => each.updates),
    playersBytesAnUpdate: sum(players, (each) => each.bytes) / sum(players, (each) => each.updates),
    bytesAnOrder: bytes / sum(tables, (table) => table.played * table.spectators.length),
  };
}

/** Brings each match to a point of its own in the first half of its game, so that a short load has orders of all kinds. */
export const spreadOut = (tables) =>
  Promise.all(tables.map((table, index) => table.playTo((table.game.orders.length * index) / tables.length / 2)));

/** The matches take turns. Gives the times from an order to its opponent's update, for all but `untimed`. */
export async function steadyLoad(tables, seconds, untimed) {
  const times = [];
  for (const table of tables) table.onHeard = table === untimed ? null : (ms) => times.push(ms);
  const began = performance.now();
  let [due, skipped] = [0, 0];
  const pacer = setInterval(() => {
    for (; due < ((performance.now() - began) * steady_rate) / 1000; due++) {
      const table = tables[due % tables.length];
      if (table.busy || table.ended) skipped++;
      else table.order();
    }
  }, 1);
  await sleep(seconds * 1000);
  clearInterval(pacer);
  await until("every order is accepted", () => !tables.some((table) => table.busy));
  await sleep(100);
  for (const table of tables) table.onHeard = null;
  return { p50: quantile(times, 0.5), p99: quantile(times, 0.99), skipped };
}
