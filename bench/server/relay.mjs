// A program that passes TCP on to a port on loopback, and holds each byte back for as long as its parent last said.
import { connect, createServer } from "node:net";

// Node's timers count whole milliseconds, so it naps instead, and looks at its sockets in between.
const longest_nap_ms = 0.25;
const never_set = new Int32Array(new SharedArrayBuffer(4));
const held = [];
let delay_ms = 0;

function release() {
  while (held.length > 0 && held[0].due <= performance.now()) held.shift().pass();
  if (held.length === 0) return;
  Atomics.wait(never_set, 0, 0, Math.min(longest_nap_ms, held[0].due - performance.now()));
  setImmediate(release);
}

function hold(pass) {
  if (held.push({ due: performance.now() + delay_ms, pass }) === 1) release();
}

function forward(from, to) {
  from.on("data", (bytes) => hold(() => to.write(bytes)));
  from.on("close", () => hold(() => to.end()));
  from.on("error", () => to.destroy());
}

const server = createServer({ noDelay: true }, (client) => {
  const target = connect({ host: "127.0.0.1", port: Number(process.argv[2]), noDelay: true });
  forward(client, target);
  forward(target, client);
});
server.listen(0, "127.0.0.1", () => process.send(server.address().port));
process.on("message", (ms) => {
  delay_ms = ms;
  process.send("set");
});
process.on("disconnect", () => process.exit());
