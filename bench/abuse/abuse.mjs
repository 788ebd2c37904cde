// How long an honest player's orders take while another client floods the server, with the limits on.
//   node bench/abuse/abuse.mjs        (after ./run test has installed the tools)
import { fork, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import WebSocket from "ws";
import { Seat } from "../../tests/browser/support/seat.js";

const orders_a_round = 150;
const order_pause_ms = 100;
const flooding_sockets = 40;
const longest_flood_ms = 60_000;
const build = fileURLToPath(new URL("../../build", import.meta.url));

/** Each socket sends its frame again as soon as it is answered. */
const floods = {
  "nothing else": null,
  "60 KB JSON frames": () => ({ preview: { order: { tabletop: { move: { legs: Array(6000).fill({ id: 1 }) } } } } }),
  "suggestions in JSON": () => ({ suggest: {} }),
  "joins that replay a whole game in JSON": ({ finished }) => ({ join: { match: finished, after: 0 } }),
};

function flood(name, target) {
  const frame = floods[name](target);
  const text = JSON.stringify(frame);
  const open = () => {
    const socket = new WebSocket(`ws://127.0.0.1:${target.port}/api/v1/ws`, { localAddress: "127.0.0.2" });
    socket.on("error", () => {});
    socket.on("close", () => setTimeout(open, 5));
    socket.on("open", () => socket.send(frame.join ? text : JSON.stringify({ join: target.seat })));
    socket.on("message", (answer) => {
      if (!/^{"(joined|refused|suggestions)/.test(answer.subarray(0, 16).toString())) return;
      if (frame.join) socket.terminate();
      else socket.send(text);
    });
  };
  for (let count = 0; count < flooding_sockets; count++) open();
  setTimeout(() => process.exit(), longest_flood_ms);
}

async function startServer(folder) {
  const flags = ["serve", "--listen", "127.0.0.1:0", "--db", join(folder, "bench.db")];
  const child = spawn(process.env.BIVOUAC ?? join(build, "bivouac"), flags, { stdio: ["ignore", "pipe", "inherit"] });
  const port = Number(/:(\d+)/.exec((await once(child.stdout, "data"))[0])[1]);
  const post = async (route, body, token) => {
    const headers = token ? { Authorization: `Bearer ${token}` } : {};
    const url = `http://127.0.0.1:${port}/api/v1${route}`;
    return (await fetch(url, { method: "POST", headers, body: JSON.stringify(body) })).json();
  };
  const match = async (scenario, bot) => {
    const { token } = await post("/guests", { name: "Guest" });
    const { id, seats } = await post("/matches", { scenario }, token);
    for (const { invite } of seats) await post(`/matches/${id}/seats`, { invite, bot }, token);
    return { match: id, token, side: seats[0].side };
  };
  return { child, port, match };
}

async function timeOrders(server) {
  const place = await server.match("tippecanoe");
  const seat = await Seat.join(server, place.match, place, place.side);
  const times = [];
  for (let count = 0; count < orders_a_round; count++) {
    const started = performance.now();
    await seat.submit({ hex: { setStandingOrder: { evasion: count % 2 ? "EVASION_ASK" : "EVASION_NEVER" } } });
    times.push(performance.now() - started);
    await sleep(order_pause_ms);
  }
  seat.close();
  return times.sort((one, other) => one - other);
}

async function measure() {
  const folder = mkdtempSync(join(build, "abuse-"));
  const server = await startServer(folder);
  try {
    const finished = (await server.match("tippecanoe", "regular")).match;
    const target = { port: server.port, finished, seat: await server.match("stoney-creek") };
    for (const name of Object.keys(floods)) {
      const flooder = floods[name] && fork(fileURLToPath(import.meta.url), [name, JSON.stringify(target)]);
      const times = await timeOrders(server);
      flooder?.kill();
      const at = (share) => times[Math.floor(share * (times.length - 1))].toFixed(1);
      console.log(`${name}: median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, slowest ${at(1)} ms`);
      // The flooder's allowance comes back, so that each flood has its full burst.
      await sleep(16_000);
    }
  } finally {
    server.child.kill();
    await once(server.child, "exit");
    rmSync(folder, { recursive: true });
  }
}

if (process.send) flood(process.argv[2], JSON.parse(process.argv[3]));
else await measure();
