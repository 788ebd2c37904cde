// What a crowd costs, at a usual size and at ten times it: arriving at a match, following it in JSON, and taking its record.
import { once } from "node:events";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import WebSocket from "ws";
import { Seat } from "../../../tests/browser/support/seat.js";
import { inParallel, launchBesideStopwatch, quantile } from "../machine.mjs";
import { withNewServer } from "../server.mjs";
import { until, Viewer } from "../table.mjs";

const orders_before_crowd = 300;
const arrival_ms = 10_000;
const order_pause_ms = 30;
const followed_orders = 200;
const orders_of_long_game = 5000;
// The allocator gives freed memory back within this time.
const decay_ms = 7000;

/** Two players who give suggested orders, the same in each run. Most are moves that they take back, so that the game lasts. */
class Game {
  #chance = 1;

  static async start(server, settings, undo_share) {
    const game = new Game();
    const person = { token: await server.guest() };
    const { id, seats } = await server.post("/matches", person.token, settings);
    for (const { invite } of seats) await server.post(`/matches/${id}/seats`, person.token, { invite });
    game.seats = await Promise.all(seats.map(({ side }) => Seat.join(server, id, person, side)));
    return Object.assign(game, { id, undo_share });
  }

  #roll() {
    this.#chance = (this.#chance * 48_271) % 2_147_483_647;
    return this.#chance / 2_147_483_647;
  }

  #pick = (orders) => orders[Math.floor(this.#roll() * orders.length)];

  async #choose() {
    for (const seat of this.seats) {
      const orders = await seat.suggest();
      const moves = orders.filter((order) => (order.hex ?? order.tabletop)?.move);
      if (moves.length > 0 && this.#roll() < this.undo_share) {
        this.undoer = seat;
        return [seat, this.#pick(moves)];
      }
      if (orders.length > 0) return [seat, this.#pick(orders)];
    }
    throw new Error("The game ended too soon.");
  }

  /** Gives the milliseconds from sending an order to `accepted`. */
  async order() {
    const undoes = this.undoer;
    this.undoer = null;
    const [seat, order] = undoes ? [undoes, { undo: {} }] : await this.#choose();
    const began = performance.now();
    try {
      await seat.submit(order);
    } catch (refusal) {
      if (undoes) return this.order();
      throw refusal;
    }
    return performance.now() - began;
  }

  async play(orders) {
    for (let given = 0; given < orders; given++) await this.order();
  }

  close() {
    for (const seat of this.seats) seat.close();
  }
}

const atTwoSizes = async (usual, measure) => ({ usual: await measure(usual), tenfold: await measure(10 * usual) });

/** The players' waits while `count` spectators join as browsers do, asking for every update. */
const playWhileArriving = (settings, count) =>
  withNewServer(async (server) => {
    const game = await Game.start(server, settings, 0.85);
    await game.play(orders_before_crowd);
    const crowd = launchBesideStopwatch(new URL("crowd.mjs", import.meta.url));
    const cpu_before = server.cpu();
    let arrived = false;
    crowd.once("message", () => {
      arrived = true;
    });
    crowd.send({ port: server.port, match: game.id, count, after: 0, within_ms: arrival_ms });
    const waits = [];
    for (const began = performance.now(); performance.now() - began < arrival_ms; await sleep(order_pause_ms))
      waits.push(await game.order());
    await until("the crowd has arrived", () => arrived);
    const last = await Viewer.join(server.port, { match: game.id });
    crowd.send({ seq: last.seq });
    const [{ complete }] = await once(crowd, "message");
    const cpuMs = (server.cpu() - cpu_before) / 1000;
    crowd.kill();
    for (const open of [last, game]) open.close();
    return { count, p50: quantile(waits, 0.5), p99: quantile(waits, 0.99), cpuMs, missedAny: count - complete };
  });

const arrivingAt = (settings) => async () => ({
  alone: await playWhileArriving(settings, 1),
  ...(await atTwoSizes(500, (count) => playWhileArriving(settings, count))),
});

export const arrivals = arrivingAt({ scenario: "tippecanoe" });
export const lateArrivals = arrivingAt({ scenario: "tippecanoe", broadcast: { delayTurns: 1 } });

async function watchInJson(server, match) {
  const socket = new WebSocket(`ws://127.0.0.1:${server.port}/api/v1/ws`, { skipUTF8Validation: true });
  const watcher = { socket, updates: 0 };
  socket.on("message", (text) => {
    if (text.toString("latin1", 0, 9) === '{"update"') watcher.updates++;
  });
  await once(socket, "open");
  socket.send(JSON.stringify({ join: { match } }));
  await once(socket, "message");
  return watcher;
}

/** Memory for each spectator: on joining, after orders that none of them has read yet, and once they have. */
const followInJson = (count) =>
  withNewServer(async (server) => {
    const game = await Game.start(server, { scenario: "tippecanoe" }, 0.85);
    // The first orders fill SQLite's cache, and the first join loads the code for JSON.
    await game.play(orders_before_crowd);
    const keeps_up = await watchInJson(server, game.id);
    const before = server.residentKiB();
    const each = () => (server.residentKiB() - before) / count;
    const watchers = await inParallel(count, 50, () => watchInJson(server, game.id));
    const joinedKiB = each();
    for (const { socket } of watchers) socket.pause();
    await game.play(followed_orders);
    await sleep(500);
    const behindKiB = each();
    for (const { socket } of watchers) socket.resume();
    await until("all have caught up", () => watchers.every(({ updates }) => updates === keeps_up.updates));
    await sleep(decay_ms);
    const afterKiB = each();
    for (const { socket } of [keeps_up, ...watchers]) socket.terminate();
    game.close();
    return { count, joinedKiB, behindKiB, afterKiB };
  });

/** It takes the start of the answer and no more. It does not ask for gzip, which is the harder case. */
async function readSlowly(server, route) {
  const socket = connect(server.port, "127.0.0.1");
  socket.write(`GET /api/v1${route} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n`);
  await once(socket, "readable");
  const length = /^HTTP\/1.1 200.*?Content-Length: (\d+)/s.exec(socket.read().toString("latin1"));
  if (!length) throw new Error("The record was refused.");
  return { socket, bytes: Number(length[1]) };
}

const takeRecordSlowly = (count) =>
  withNewServer(async (server) => {
    const game = await Game.start(server, { scenario: "tippecanoe" }, 0.98);
    await game.play(orders_of_long_game);
    await game.seats[0].submit({ resign: {} });
    game.close();
    const [before, cpu_before] = [server.residentKiB(), server.cpu()];
    const readers = await inParallel(count, count, () => readSlowly(server, `/matches/${game.id}/record`));
    await sleep(500);
    const figures = { addedMiB: (server.residentKiB() - before) / 1024, cpuMs: (server.cpu() - cpu_before) / 1000 };
    for (const { socket } of readers) socket.destroy();
    return { count, recordMB: readers[0].bytes / 1e6, ...figures };
  });

export const slowReaders = async () => ({
  spectators: await atTwoSizes(200, followInJson),
  records: await atTwoSizes(4, takeRecordSlowly),
});
