// One Bivouac process, and its routes.
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { Agent, request } from "node:http";
import { buffer } from "node:stream/consumers";
import { cpuOf, launch, residentKiB, root, server_core, workshop } from "./machine.mjs";

export const program = process.env.BIVOUAC ?? `${root}build/bivouac`;

export class Server {
  #agent = new Agent({ keepAlive: true });

  /** The dice are fixed, so that a recorded game can be played again. */
  static async start(database, more_flags = []) {
    const server = new Server();
    const began = performance.now();
    const flags = ["--listen", "127.0.0.1:0", "--db", database, "--no-rate-limit", "--dice-seed", "1"];
    server.child = launch(server_core, [program, "serve", ...flags, ...more_flags], {
      stdio: ["ignore", "pipe", "pipe"],
    });
    let log = "";
    server.child.stderr.on("data", (text) => {
      log += text;
    });
    server.child.on("exit", (status) => {
      if (!server.child.killed) throw new Error(`The server ended with status ${status}:\n${log}`);
    });
    server.port = Number(/:(\d+)/.exec((await once(server.child.stdout, "data"))[0])[1]);
    server.start_ms = performance.now() - began;
    return server;
  }

  async stop() {
    this.#agent.destroy();
    this.child.kill();
    await once(this.child, "exit");
  }

  cpu = () => cpuOf(this.child.pid);
  residentKiB = () => residentKiB(this.child.pid);

  async call(method, route, { token, body, accept } = {}) {
    const headers = { ...(token && { Authorization: `Bearer ${token}` }), ...(accept && { Accept: accept }) };
    const where = { host: "127.0.0.1", port: this.port, path: `/api/v1${route}`, agent: this.#agent };
    const [answer] = await once(request({ ...where, method, headers }).end(JSON.stringify(body)), "response");
    const bytes = await buffer(answer);
    if (answer.statusCode >= 400) throw new Error(`${method} ${route} gave ${answer.statusCode}: ${bytes}`);
    return accept ? bytes : JSON.parse(bytes);
  }

  post = (route, token, body) => this.call("POST", route, { token, body });
  guest = async () => (await this.post("/guests", null, { name: "Guest" })).token;

  /** Makes a match, and fills its seats with `holders`: each a `{token, bot?}`. */
  async match(scenario, holders) {
    const match = await this.post("/matches", holders[0].token, { scenario });
    for (const [index, { token, ...holder }] of holders.entries())
      await this.post(`/matches/${match.id}/seats`, token, { invite: match.seats[index].invite, ...holder });
    return match;
  }
}

/** Gives `work` an empty folder on the disk, and removes it afterwards. */
export async function withFolder(work) {
  const folder = mkdtempSync(`${workshop}/run-`);
  const remove = () => rmSync(folder, { recursive: true, force: true });
  process.on("exit", remove);
  try {
    return await work(folder);
  } finally {
    process.off("exit", remove);
    remove();
  }
}

export async function withServerOn(database, work, flags) {
  const server = await Server.start(database, flags);
  try {
    return await work(server);
  } finally {
    await server.stop();
  }
}

export const withNewServer = (work, flags) => withFolder((folder) => withServerOn(`${folder}/bench.db`, work, flags));
