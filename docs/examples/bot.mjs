// A small bot: it fires when it can, and otherwise picks any suggested order.
//   node bot.mjs INVITE_LINK        (Node 22, or Node 20 with --experimental-websocket)
import { randomUUID } from "node:crypto";

// Before the seat is taken, since an invite works only once.
if (!globalThis.WebSocket) throw new Error("This needs Node 22, or Node 20 with --experimental-websocket.");

const link = new URL(process.argv[2]);
const [, site, match] = `${link.origin}${link.pathname}`.match(/^(.*)\/m\/(.*)$/);
const invite = new URLSearchParams(link.hash.slice(1)).get("invite");

async function post(route, body, token) {
  const headers = { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) };
  const reply = await fetch(`${site}/api/v1${route}`, { method: "POST", headers, body: JSON.stringify(body) });
  const answer = await reply.json();
  if (!reply.ok) throw new Error(answer.message);
  return answer;
}

function choose(orders) {
  const shots = orders.filter((order) => (order.hex ?? order.tabletop)?.fire);
  const choices = shots.length > 0 ? shots : orders;
  return choices[Math.floor(Math.random() * choices.length)];
}

const { token } = await post("/guests", { name: "Small bot" });
const { seats } = await post(`/matches/${match}/seats`, { invite, nonce: randomUUID() }, token);
const { seat } = seats.find(({ yours }) => yours);

const socket = new WebSocket(`${site.replace("http", "ws")}/api/v1/ws`);
const send = (frame) => socket.send(JSON.stringify(frame));
let latest;
let busy = false;
let paused = false;

function goOn() {
  busy = !paused && latest.awaitedSeats?.includes(seat);
  if (busy) send({ suggest: {} });
}

socket.onopen = () => send({ join: { match, seat, token } });
socket.onmessage = ({ data }) => {
  const { match: info, update, suggestions, accepted, refused } = JSON.parse(data);
  if (refused && !latest) throw new Error(refused.message);
  if (info) paused = Boolean(info.conduct?.pause);
  if (update) latest = update;
  if (update?.outcome) {
    console.log(update.outcome.summary);
    socket.close();
  } else if (suggestions?.orders) {
    send({ submit: { requestId: randomUUID(), seq: latest.seq, order: choose(suggestions.orders) } });
  } else if (accepted || refused || suggestions || (latest && (update || info) && !busy)) {
    goOn();
  }
};
