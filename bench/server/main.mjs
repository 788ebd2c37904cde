// ./run bench: see docs/performance.md.
import { parseArgs } from "node:util";
import { quantile } from "./machine.mjs";
import { bots } from "./parts/bots.mjs";
import { arrivals, lateArrivals, slowReaders } from "./parts/crowds.mjs";
import { heavy } from "./parts/heavy.mjs";
import { latency } from "./parts/latency.mjs";
import { memory } from "./parts/memory.mjs";
import { orders } from "./parts/orders.mjs";
import { pages } from "./parts/pages.mjs";
import { peers } from "./parts/peers.mjs";
import { distance, distanceTenfold, postgres } from "./parts/postgres.mjs";
import { stored } from "./parts/stored.mjs";
import { writes } from "./parts/writes.mjs";
import { ratiosOf, tableOf } from "./report.mjs";
import { sizesTableOf } from "./report-sizes.mjs";
import { withFolder } from "./server.mjs";

const costs = { peers, orders, latency, memory, stored, postgres };
const atTwoSizes = { heavy, bots, arrivals, lateArrivals, slowReaders, pages, writes, distance, distanceTenfold };
const parts = { ...costs, ...atTwoSizes };
const counts = { runs: 3, matches: 200, seconds: 8, stored: 100_000 };

const usage = `./run bench [PART...] [FLAG...]
  PART           any of these, or all if none is named: ${Object.keys(costs).join(" ")}
                 ${Object.keys(atTwoSizes).join(" ")}
  --runs N       report the medians of N runs (${counts.runs})
  --matches N    played at once (${counts.matches})
  --seconds N    of each load that is timed (${counts.seconds})
  --stored N     matches in the larger database (${counts.stored})
  --json         end with every figure on one line`;

function readArguments() {
  const options = { json: { type: "boolean" }, help: { type: "boolean" } };
  for (const name of Object.keys(counts)) options[name] = { type: "string" };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  for (const name of positionals) if (!Object.hasOwn(parts, name)) throw new Error(`There is no part "${name}".`);
  for (const [name, standard] of Object.entries(counts)) {
    if (!/^[1-9]\d*$/.test(values[name] ?? standard)) throw new Error(`--${name} needs a whole number above 0.`);
    values[name] = Number(values[name] ?? standard);
  }
  return { ...values, chosen: positionals.length > 0 ? positionals : Object.keys(parts) };
}

/** The runs all have one shape. */
function medians(runs) {
  if (typeof runs[0] !== "object") return quantile(runs, 0.5);
  return Object.fromEntries(Object.keys(runs[0]).map((key) => [key, medians(runs.map((run) => run[key]))]));
}

const shortJson = (figures) =>
  JSON.stringify(figures, (_, value) => (Number.isFinite(value) && value % 1 ? Number(value.toPrecision(3)) : value));

/** The parts take turns, so that a slow minute of the machine falls on one run of each. */
async function measure(settings) {
  const runs = [];
  for (let run = 1; run <= settings.runs; run++) {
    const figures = {};
    for (const name of settings.chosen) {
      const began = performance.now();
      figures[name] = await parts[name](settings);
      console.error(
        `Run ${run}, ${name}, ${Math.round((performance.now() - began) / 1000)} s: ${shortJson(figures[name])}`,
      );
    }
    runs.push(figures);
  }
  return medians(runs);
}

let settings;
try {
  settings = readArguments();
} catch (error) {
  console.error(`${error.message}\n${usage}`);
  process.exit(2);
}
if (settings.help) {
  console.log(usage);
} else {
  const figures = await withFolder((folder) => measure({ ...settings, folder }));
  console.log([tableOf(figures), sizesTableOf(figures)].filter(Boolean).join("\n\n"));
  if (settings.json) console.log(shortJson({ ...ratiosOf(figures), ...figures }));
}
