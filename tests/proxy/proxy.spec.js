// Bivouac behind a proxy, all on loopback. Run by `./run test proxy`.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { expect, takeCommand, test } from "../browser/support/fixtures.js";
import { HexTable } from "../browser/support/hex-table.js";
import { Seat } from "../browser/support/seat.js";
import { freePort } from "../browser/support/server.js";

const port = await freePort();
const site = `https://games.localhost:${port}`;

/** The shipped Caddyfile, kept to loopback. Caddy makes its own certificate for a name under .localhost. */
async function startCaddy(server) {
  const folder = mkdtempSync(join(tmpdir(), "caddy-"));
  const shipped = fileURLToPath(new URL("../../deploy/Caddyfile", import.meta.url));
  const options = ["admin off", "skip_install_trust", "auto_https disable_redirects", "default_bind 127.0.0.1"];
  writeFileSync(join(folder, "Caddyfile"), `{\n${options.join("\n")}\n}\nimport ${shipped}\n`);
  const env = {
    PATH: process.env.PATH,
    HOME: folder,
    DOMAIN: `games.localhost:${port}`,
    UPSTREAM: `127.0.0.1:${server.port}`,
  };
  const caddy = spawn(fileURLToPath(new URL("../../scripts/counterpart.sh", import.meta.url)), ["caddy", "run"], {
    cwd: folder,
    env,
  });
  let log = "";
  caddy.stderr.on("data", (text) => (log += text));
  await expect.poll(() => log).toContain("certificate obtained successfully");
  return async () => {
    if (caddy.kill("SIGKILL")) await once(caddy, "exit");
    rmSync(folder, { recursive: true });
  };
}

test.describe("Caddy", () => {
  test.use({ serverFlags: { "public-url": site, "trusted-proxy": "127.0.0.1" } });

  test("two play to the end over TLS under another name, through a restart", async ({ server, person }) => {
    const stopCaddy = await startCaddy(server);
    try {
      const settings = { baseURL: site, ignoreHTTPSErrors: true, reducedMotion: "reduce" };
      const [ann, bob] = [await person(null, settings), await person(null, settings)];
      await ann.page.goto("/new/tippecanoe");
      await ann.page.getByLabel("Your name").fill("Ann");
      await ann.page.getByRole("button", { name: "Get a link to send" }).click();
      const invite = await ann.page.getByLabel("Invitation for the Americans").inputValue();
      expect(invite).toContain(site);
      expect(await ann.context.cookies()).toMatchObject([{ secure: true, httpOnly: true }]);
      await bob.page.goto(invite);
      await bob.page.getByLabel("Your name").fill("Bob");
      await bob.page.getByRole("button", { name: "Take the seat" }).click();
      await takeCommand(ann.page);
      await takeCommand(bob.page);

      const tables = [new HexTable(ann.page), new HexTable(bob.page)];
      await tables[0].attack("Mohawk");
      await expect(tables[1].log).toContainText("Mohawk fired at");
      await server.kill();
      await server.start();
      await tables[0].end("End volley");
      for (let turn = 0, over = false; !over; turn++) {
        const table = tables[turn % 2];
        await table.awaited();
        await table.end();
        over = (await table.page.locator(".result").count()) > 0;
      }
      for (const { page } of tables) await expect(page.locator(".result")).toBeVisible();
    } finally {
      await stopCaddy();
    }
  });
});

test("a player may think for 3 minutes behind a proxy that cuts a socket after 60 quiet seconds", async ({
  server,
}) => {
  test.setTimeout(300_000);
  let cuts = 0;
  const proxy = createServer((client) => {
    const upstream = connect(server.port, "127.0.0.1");
    client.pipe(upstream).pipe(client);
    for (const socket of [client, upstream]) socket.on("error", () => socket.destroy());
    client.setTimeout(60_000, () => {
      cuts++;
      client.destroy();
      upstream.destroy();
    });
  }).listen(0, "127.0.0.1");
  await once(proxy, "listening");

  const ann = await server.guest("Ann");
  const match = await server.startMatch({ scenario: "picket-line", seats: { blue: ann, red: "recruit" } });
  const seat = await Seat.join(proxy.address(), match, ann, "blue");
  await sleep(180_000);
  await seat.submit({ endPhase: {} });
  seat.close();
  proxy.close();
  expect(cuts).toBe(0);
});
