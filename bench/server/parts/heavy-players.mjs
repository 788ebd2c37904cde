// A process of players for heavy.mjs. It is told where to play, and later to stop and say how long its orders took.
import { once } from "node:events";
import { clientFrame, decode, kindOf } from "../protocol.mjs";
import { Server } from "../server.mjs";
import { Table } from "../table.mjs";

const orders_a_match = 12;

function ask({ socket }, kind, value, answer) {
  return new Promise((answered) => {
    socket.on("message", function take(frame) {
      if (kindOf(frame) !== answer) return;
      socket.off("message", take);
      answered(decode("ServerFrame", frame).kind.value);
    });
    socket.send(clientFrame(kind, value));
  });
}

/** Each side previews and gives the first order that is suggested, without pause, in one new match after another. */
async function keepPlaying(server, scenario, run) {
  while (run.going) {
    const table = await Table.open([server], { scenario }, 0);
    for (let turn = 0, given = 0; given < orders_a_match && run.going; turn++) {
      const player = table.players[turn % 2];
      const [order] = (await ask(player, "suggest", {}, "suggestions")).orders;
      if (!order) continue;
      await ask(player, "preview", { order }, "preview");
      const began = performance.now();
      await ask(player, "submit", { requestId: `${given++}`, seq: player.seq, order }, "accepted");
      run.times.push(performance.now() - began);
    }
    table.close();
  }
}

process.on("disconnect", () => process.exit());

const [{ port, scenarios }] = await once(process, "message");
const server = Object.assign(new Server(), { port });
const run = { going: true, times: [] };
const playing = scenarios.map((scenario) => keepPlaying(server, scenario, run));
process.send({});

await once(process, "message");
run.going = false;
await Promise.all(playing);
process.send({ heavyOrders: run.times.length, slowestHeavyMs: Math.max(...run.times) });
