import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

function findChromium() {
  const onPath = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    process.env.PATH.split(delimiter).map((folder) => join(folder, name)),
  );
  const found = process.env.BIVOUAC_CHROMIUM ?? onPath.find((path) => existsSync(path));
  if (!found) throw new Error("Chromium is not on PATH: install it, or set BIVOUAC_CHROMIUM to its path.");
  return found;
}

export default defineConfig({
  testMatch: "**/*.spec.js",
  outputDir: "../../test-results",
  workers: 1,
  timeout: 240_000,
  expect: { timeout: 30_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    viewport: { width: 1440, height: 900 },
    actionTimeout: 30_000,
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: findChromium(),
      args: [
        "--disable-gpu",
        "--disable-quic",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        // A name for loopback that the browser does not trust as it trusts localhost: it stands for a LAN address.
        "--host-resolver-rules=MAP lan.test 127.0.0.1",
      ],
    },
  },
});
