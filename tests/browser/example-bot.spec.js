import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "./support/fixtures.js";

const example = new URL("../../docs/examples/bot.mjs", import.meta.url);
// Older Nodes have no WebSocket of their own.
const launcher = `globalThis.WebSocket ??= (await import("ws")).default; await import("${example}");`;

for (const scenario of ["tippecanoe", "stoney-creek"]) {
  test(`the docs' small bot plays ${scenario} to the end`, async ({ server }) => {
    const { token } = await server.guest("Host");
    const { id, seats } = await server.call("/matches", { token, body: { scenario } });
    await server.call(`/matches/${id}/seats`, { token, body: { invite: seats[1].invite, bot: "recruit" } });
    const link = `${server.url}/m/${id}#invite=${seats[0].invite}`;
    const { stdout } = await promisify(execFile)(
      process.execPath,
      ["--input-type=module", "-e", launcher, "bot.mjs", link],
      {
        cwd: fileURLToPath(new URL(".", import.meta.url)),
      },
    );
    expect(stdout.trim()).toBe((await server.call(`/matches/${id}`)).outcome.summary);
  });
}
