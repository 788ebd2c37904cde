// This takes real time, so it is run by `./run test proxy` and not by `./run test`.
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "../browser/support/fixtures.js";
import { freePort } from "../browser/support/server.js";

const port = await freePort();
test.use({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  serverFlags: async ({}, use, testInfo) => {
    const config = testInfo.outputPath("bivouac.toml");
    writeFileSync(config, `smtp_url = "smtp://127.0.0.1:${port}"\nsmtp_without_tls = true\n`);
    await use({ config, "mail-from": "games@example.org" });
  },
});

test("a relay that thinks over a mail for over two minutes gets one copy", async ({ server }) => {
  const heard = [];
  const relay = createServer(async (socket) => {
    socket.on("error", () => {}).write("220 relay\r\n");
    let inMessage = false;
    for await (const line of createInterface({ input: socket, crlfDelay: Infinity })) {
      if (inMessage && line !== ".") continue;
      heard.push(line);
      if (inMessage) await sleep(130_000);
      inMessage = line === "DATA";
      socket.write(inMessage ? "354 go on\r\n" : "250 ok\r\n");
    }
  });
  await once(relay.listen(port, "127.0.0.1"), "listening");

  await server.call("/accounts", { body: { name: "Cat", password: "powder and shot", mail: "cat@example.org" } });
  await expect.poll(() => heard, { timeout: 200_000 }).toContain("QUIT");
  relay.close();
  expect(heard.filter((line) => line === ".")).toHaveLength(1);
  expect(server.output).not.toContain("a mail was not sent");
});
