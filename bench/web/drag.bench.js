// Frames a second while dragging on the fullest table: [FRAMES=300] npx playwright test -c bench/web
// It is Stoney Creek with every reinforcement on, and sight long enough to show both armies. Previews come from a
// real server, and Chromium draws in software. Processor times are thread times, so other load moves them little.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "../../tests/browser/support/fixtures.js";
import { Table } from "../../tests/browser/support/tabletop-table.js";

const frames = Number(process.env.FRAMES ?? 300);
const stages = {
  script: ["FunctionCall", "RunMicrotasks"],
  layout: ["UpdateLayoutTree", "Layout"],
  paint: ["PrePaint", "Paint", "Layerize", "Commit"],
  raster: ["RasterTask"],
};

const scenarios = join(tmpdir(), `bivouac-drag-${process.pid}`);
test.use({ serverFlags: { "dice-seed": 1, scenarios } });
test.beforeAll(() => {
  const shipped = readFileSync(new URL("../../rules/scenarios/stoney-creek.toml", import.meta.url), "utf8");
  const fullest = shipped
    .replace(/^sight = \d+/m, "sight = 60")
    .replace(/^flash_sight = \d+/m, "flash_sight = 60")
    .replace(/^reinforcement_dice = \d+/m, "reinforcement_dice = 12");
  mkdirSync(scenarios);
  writeFileSync(join(scenarios, "fullest.toml"), fullest);
});
test.afterAll(() => rmSync(scenarios, { recursive: true }));

/** Runs in the page: swings the pressed pointer round a circle, a step each frame, and gives the frames' times. */
async function swing({ centre: [x, y], frames }) {
  const times = [];
  for (let frame = 0; frame <= frames; frame++) {
    times.push(await new Promise(requestAnimationFrame));
    const [clientX, clientY] = [x + 90 * Math.sin(frame / 20), y + 90 * Math.cos(frame / 20)];
    window.dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, buttons: 1, clientX, clientY }));
  }
  return times;
}

/** Milliseconds of processor time, counting nested events once. */
function spent(events, names) {
  const covered = new Map();
  let total = 0;
  for (const { tid, ts, dur, tdur = 0 } of events.filter(({ name }) => names.includes(name))) {
    if (ts < (covered.get(tid) ?? 0)) continue;
    covered.set(tid, ts + dur);
    total += tdur / 1000;
  }
  return total;
}

/** Drags the piece of that name, or else pans the map from a place. */
async function measure(browser, table, name) {
  const { page } = table;
  const centre = await table.pixel(name);
  await page.mouse.move(...centre);
  await page.mouse.down();
  await page.evaluate(swing, { centre, frames: frames / 5 });
  if (typeof name === "string") await expect(table.proposal).toContainText("spent");
  // Tracing costs frames, so the rate is taken without it.
  const times = await page.evaluate(swing, { centre, frames });
  await browser.startTracing(page, {
    categories: ["devtools.timeline", "disabled-by-default-devtools.timeline", "v8.execute"],
  });
  await page.evaluate(swing, { centre, frames });
  const events = JSON.parse(await browser.stopTracing()).traceEvents.sort((a, b) => a.ts - b.ts);
  await page.mouse.up();
  await page.keyboard.press("Escape");

  const gaps = times.slice(1).map((time, frame) => time - times[frame]);
  const costs = Object.entries(stages).map(([stage, names]) => [`${stage} ms`, spent(events, names) / frames]);
  const figures = [
    ["frames/s", (1000 * frames) / (times.at(-1) - times[0])],
    ["late frames", gaps.filter((gap) => gap > 25).length],
    ...costs,
  ];
  return Object.fromEntries(figures.map(([figure, value]) => [figure, Number(value.toFixed(2))]));
}

test("dragging on the fullest table", async ({ browser, person, server, seat }) => {
  const [ann, ben] = [await person("Ann"), await server.guest("Ben")];
  // Idle players never raise the alarm.
  const options = { alarm_by_turn: 4 };
  const match = await server.startMatch({ scenario: "fullest", options, seats: { british: ann, american: ben } });
  const seats = [await seat(match, ann, "british"), await seat(match, ben, "american")];
  const idle = (orders) => orders.find(({ endPhase }) => endPhase) ?? orders[0];
  const [british, american] = seats;
  await american.playTurn();
  await british.submit({ tabletop: { setUp: {} } });
  const turn = () => british.events.findLast(({ tabletop }) => tabletop.turnBegan).tabletop.turnBegan.turn;
  while (turn() < 9) for (const side of seats) await side.playTurn(idle);

  const table = await Table.open(ann, match);
  while ((await table.phase()) !== "Move") await table.endPhase();
  const pieces = await ann.page.locator(".tt-piece").count();
  const own = await ann.page.locator(".tt-piece.movable").count();
  const results = { "one unit": await measure(browser, table, "49th") };
  await ann.page.keyboard.press("a");
  results[`${own} together`] = await measure(browser, table, "49th");
  await ann.page.keyboard.press("Escape");
  results["the map"] = await measure(browser, table, [60, 10]);
  console.log(`${pieces} pieces on the table, ${frames} frames; times are for one frame`);
  console.table(results);
});
