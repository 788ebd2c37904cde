// Playwright only runs these tests. It cannot drive Debian's Firefox or WebKitGTK, so drivers.js does.
import { defineConfig } from "@playwright/test";

export default defineConfig({
  outputDir: "../../test-results",
  workers: 1,
  timeout: 240_000,
  expect: { timeout: 30_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  projects: [{ name: "firefox" }, { name: "webkit" }],
});
