// What a host puts around Bivouac, each started on loopback with settings of its own.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { test as base, expect } from "../browser/support/fixtures.js";

export { expect };

export const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** Gives what the program prints, and throws with its errors if it fails. */
export const run = (program, words, options) =>
  execFileSync(program, words, { encoding: "utf8", stdio: "pipe", ...options });

/** Writes key.pem and certificate.pem for 127.0.0.1, and gives the certificate's path. */
export function certify(folder) {
  const key = "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem";
  const certificate = "-subj /O=test -addext subjectAltName=IP:127.0.0.1 -out certificate.pem";
  run("openssl", `req -x509 ${key} ${certificate}`.split(" "), { cwd: folder });
  return join(folder, "certificate.pem");
}

function isListening(port) {
  return new Promise((resolve) => {
    const probe = connect(port, "127.0.0.1", () => resolve(Boolean(probe.destroy())));
    probe.on("error", () => resolve(false));
  });
}

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  folder: async ({}, use) => {
    const folder = mkdtempSync(join(tmpdir(), "bivouac-hosting-"));
    await use(folder);
    rmSync(folder, { recursive: true, maxRetries: 5 });
  },

  /** start(program, words, { port, env }) runs a program until the test ends, and first waits for its port. */
  start: async ({ folder }, use) => {
    const children = [];
    await use(async (program, words, { port, env } = {}) => {
      const child = spawn(program, words, { cwd: folder, env: { ...process.env, ...env } });
      children.push(child);
      let output = "";
      for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (output += text));
      const isReady = () => {
        if (child.exitCode !== null) throw new Error(`${program} did not start:\n${output}`);
        return isListening(port);
      };
      if (port) await expect.poll(isReady, { intervals: [50] }).toBe(true);
    });
    for (const child of children) if (child.kill()) await once(child, "exit");
  },
});
