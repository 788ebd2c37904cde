// A process of readers for parts/pages.mjs. It is told what to read and how, and later asked what they were sent.
import { once } from "node:events";
import { Agent, get } from "node:http";
import WebSocket from "ws";
import { inParallel } from "./machine.mjs";
import { clientFrame } from "./protocol.mjs";

const poll_ms = 5000;

process.on("disconnect", () => process.exit());
const [{ port, tokens, how, paths }] = await once(process, "message");
let [answers, bytes] = [0, 0];

/** A program that asks for JSON every few seconds. They are spread over that time. */
function poll(token, index) {
  const headers = { Authorization: `Bearer ${token}`, "Accept-Encoding": "gzip" };
  const where = { host: "127.0.0.1", port, path: `/api/v1${paths[0]}`, headers, agent: new Agent({ keepAlive: true }) };
  const ask = () =>
    get(where, (answer) => {
      if (answer.statusCode !== 200) throw new Error(`A poll gave ${answer.statusCode}.`);
      answer.on("data", (piece) => (bytes += piece.length)).on("end", () => answers++);
      setTimeout(ask, poll_ms);
    });
  setTimeout(ask, (poll_ms * index) / tokens.length);
}

/** Written by hand, since the protocol's baseline may be older than this frame. Each part is under 128 bytes. */
function followFrame(token) {
  const field = (number, value) => Buffer.concat([Buffer.from([(number << 3) | 2, value.length]), Buffer.from(value)]);
  return field(11, Buffer.concat([...paths.map((path) => field(1, path)), field(2, token)]));
}

async function listen(token) {
  const socket = new WebSocket(`ws://127.0.0.1:${port}/api/v1/ws`, { perMessageDeflate: false });
  await once(socket, "open");
  socket.send(how === "follow" ? followFrame(token) : clientFrame("watchLobby", { token }));
  await new Promise((hasAll) => {
    let due = paths?.length ?? 1;
    socket.on("message", (frame) => {
      answers++;
      bytes += frame.length;
      if (--due === 0) hasAll();
    });
  });
}

if (how === "poll") tokens.forEach(poll);
else await inParallel(tokens.length, 250, (index) => listen(tokens[index]));
[answers, bytes] = [0, 0];
process.send({});

await once(process, "message");
process.send({ answersAReader: answers / tokens.length, bytesAnAnswer: answers && bytes / answers });
