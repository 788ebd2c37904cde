// A recorded game played again over real sockets.
import { setTimeout as sleep } from "node:timers/promises";
import WebSocket from "ws";
import { inParallel } from "./machine.mjs";
import { clientFrame, decode, kindOf } from "./protocol.mjs";

const patience_ms = 60_000;
/** As the web client does. A build from before the lean form refuses that, and is measured with BIVOUAC_LEAN=0. */
const asks_for_lean = process.env.BIVOUAC_LEAN !== "0";

export async function until(what, holds) {
  for (const began = performance.now(); !holds(); await sleep(5))
    if (performance.now() - began > patience_ms) throw new Error(`Gave up waiting until ${what}.`);
}

/** One socket at a match. After its join it counts the updates, and the bytes of all frames with their heads. */
export class Viewer {
  updates = 0;
  bytes = 0;
  onUpdate = () => {};
  onAccepted = () => {};

  static join(port, request) {
    const viewer = new Viewer();
    viewer.socket = new WebSocket(`ws://127.0.0.1:${port}/api/v1/ws`, { perMessageDeflate: false });
    viewer.socket.on("open", () => viewer.socket.send(clientFrame("join", { lean: asks_for_lean, ...request })));
    return new Promise((joined) => viewer.socket.on("message", (frame) => viewer.#take(frame, joined)));
  }

  #take(frame, joined) {
    const kind = kindOf(frame);
    this.bytes += frame.length + (frame.length < 126 ? 2 : 4);
    if (kind === "update") {
      this.seq++;
      this.updates++;
      this.last = frame;
      this.onUpdate();
    } else if (kind === "accepted") {
      this.onAccepted();
    } else if (kind === "joined") {
      Object.assign(this, { seq: decode("ServerFrame", frame).kind.value.seq, updates: 0, bytes: 0 });
      joined(this);
    } else if (kind === "refused") {
      throw new Error(`The server refused: ${decode("ServerFrame", frame).kind.value.message}`);
    }
  }

  /** Whether the updates that it counted end at the seq that the last of them names. */
  hasNoGap() {
    return this.updates === 0 || decode("ServerFrame", this.last).kind.value.seq === this.seq;
  }

  close() {
    this.socket.terminate();
  }
}

/** A match with two players and its spectators. With two servers, each has one player and half of the spectators. */
export class Table {
  played = 0;
  busy = false;
  /** Called with the milliseconds from an order to its opponent's update. */
  onHeard = null;
  #held_order = null;
  #sent_at = [new Map(), new Map()];

  static async open(servers, game, spectators = 2, joining = {}) {
    const table = new Table();
    const holders = [{ token: await servers[0].guest() }, { token: await servers[0].guest() }];
    const { id, seats } = await servers[0].match(game.scenario, holders);
    const join = (index, as) => Viewer.join(servers[index % servers.length].port, { match: id, ...joining, ...as });
    Object.assign(table, { id, game, sides: seats.map((seat) => seat.side) });
    table.spectators = await inParallel(spectators, 2, (index) => join(index));
    table.players = await inParallel(2, 2, (index) =>
      join(index, { token: holders[index].token, seat: seats[index].seat }),
    );
    for (const [seat, player] of table.players.entries()) player.onUpdate = () => table.#heard(seat);
    return table;
  }

  get ended() {
    return this.played === this.game.orders.length;
  }

  #heard(seat) {
    const sent_at = this.#sent_at[seat].get(this.players[seat].seq);
    if (this.#sent_at[seat].delete(this.players[seat].seq)) this.onHeard?.(performance.now() - sent_at);
    this.#held_order?.();
  }

  /** Gives the next order, once its player has seen what it answers. It ends at `accepted`. */
  order(then) {
    const { seat, seq, frame, heard_at } = this.game.orders[this.played];
    const player = this.players[seat];
    this.busy = true;
    this.#held_order = player.seq < seq ? () => this.order(then) : null;
    if (this.#held_order) return;
    if (heard_at && this.onHeard) this.#sent_at[1 - seat].set(heard_at, performance.now());
    player.onAccepted = () => {
      this.busy = false;
      this.played++;
      then?.();
    };
    player.socket.send(frame);
  }

  /** Gives each order as soon as the one before it is accepted. */
  playTo(count) {
    return new Promise((done) => {
      const next = () => (this.played < Math.min(count, this.game.orders.length) ? this.order(next) : done());
      next();
    });
  }

  /** Fails unless each viewer of a finished game has had all that it had in the recording. */
  async checkEnd() {
    const viewers = [...this.players, ...this.spectators];
    const due = (index) => this.game.last_seqs[this.sides[index] ?? "spectator"];
    await until("each viewer has every update", () => viewers.every((viewer, index) => viewer.seq === due(index)));
    if (!viewers.every((viewer) => viewer.hasNoGap())) throw new Error("A viewer's updates have a gap.");
  }

  close() {
    for (const viewer of [...this.players, ...this.spectators]) viewer.close();
  }
}

/** `joining` has fields for each viewer's join. */
export async function withTables(servers, games, count, work, joining = {}) {
  const tables = await inParallel(count, 10, (index) => Table.open(servers, games[index % games.length], 2, joining));
  try {
    return await work(tables);
  } finally {
    for (const table of tables) table.close();
  }
}
