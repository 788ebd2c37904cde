// Cores, processes and what they have used. Linux only.
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:net";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
/** For recorded games and databases. It is beside the build, since /tmp is often not a disk. */
export const workshop = `${root}build/bench-data`;
mkdirSync(workshop, { recursive: true });

export const server_core = "0";
export const load_core = "1";
const micros_a_tick = 10_000;

const children = new Set();
process.on("exit", () => {
  for (const child of children) child.kill("SIGINT");
});
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

/** Starts a program on the given cores. It does not outlive the benchmark. */
export function launch(cores, command, options) {
  const child = spawn("taskset", ["-c", cores, ...command], { stdio: ["ignore", "pipe", "inherit"], ...options });
  children.add(child);
  child.on("exit", () => children.delete(child));
  return child;
}

/** A script at the idle priority, so that its work does not delay the process that holds the stopwatch. */
export const launchBesideStopwatch = (script) =>
  launch(load_core, ["chrt", "--idle", "0", process.execPath, fileURLToPath(script)], {
    stdio: ["ignore", "inherit", "inherit", "ipc"],
  });

function cpuOfFamily(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ").map(Number);
  const living = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").split(" ").filter(Boolean);
  return (fields[11] + fields[12] + fields[13] + fields[14]) * micros_a_tick + sum(living, cpuOfFamily);
}

/** Microseconds of all threads, in the program and in the kernel, with those of its children. */
export function cpuOf(pid) {
  for (let tries = 1; ; tries++) {
    try {
      return cpuOfFamily(pid);
    } catch (error) {
      // A child ended while it was being read, and its time is now its parent's.
      if (!["ENOENT", "ESRCH"].includes(error.code) || tries === 5) throw error;
    }
  }
}

export async function freePort() {
  const holder = createServer().listen(0, "127.0.0.1");
  await once(holder, "listening");
  const { port } = holder.address();
  await once(holder.close(), "close");
  return port;
}

/** Of all files in these folders of the project, to tell whether something made from them is out of date. */
export function fingerprint(...folders) {
  const hash = createHash("sha256");
  const add = (path) => {
    if (statSync(path).isFile()) hash.update(readFileSync(path));
    else for (const name of readdirSync(path).sort()) add(`${path}/${name}`);
  };
  for (const folder of folders) add(root + folder);
  return hash.digest("hex");
}

export const sum = (items, of) => items.reduce((total, item) => total + of(item), 0);

export const residentKiB = (pid) => Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]);

export const quantile = (values, share) =>
  [...values].sort((one, other) => one - other)[Math.floor(values.length * share)];

/** Does `work(index)` for each index below `count`, so many at a time, and gives the results. */
export async function inParallel(count, width, work) {
  const results = [];
  let next = 0;
  const worker = async () => {
    while (next < count) {
      const index = next++;
      results[index] = await work(index);
    }
  };
  await Promise.all(Array.from({ length: width }, worker));
  return results;
}
