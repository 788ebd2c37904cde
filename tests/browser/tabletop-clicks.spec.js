// How many presses a turn takes. Every click, tap, drag, key and turn of the wheel that reaches the page is counted.
//
// The record is of the regular bot on both sides. Over turns 5 to 8 of its games with the dice seeds 1 to 20, the median
// turn had one charge, nine pieces moved, no change of formation and four volleys. This is the first turn that had just
// those: the Americans' eighth with seed 2.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, expectAccessible, hastily, look, phone, test, withoutMotion } from "./support/fixtures.js";
import { Table } from "./support/tabletop-table.js";

const folder = fileURLToPath(new URL("support/tabletop-recorded", import.meta.url));
const record = readFileSync(`${folder}/orders.jsonl`, "utf8").trim().split("\n").map(JSON.parse);
const turnStart = record.findLastIndex(([side]) => side === "british") + 1;
const turn = record.slice(turnStart).map(([, order]) => order.tabletop ?? {});

/** A first turn that brings the 49th and Plenderleath up the road, to just short of seeing the guns. */
const legs = [
  { id: 1, x: 2600, y: 2400, facing: 90 },
  { id: 31, x: 2500, y: 2650 },
];
const approach = [
  ["british", { tabletop: { setUp: {} } }],
  ["american", { tabletop: { setUp: {} } }],
  ["british", { tabletop: { move: { legs } } }],
  ["british", { endPhase: {} }],
];

const most_presses = 20;
/** A proposed facing is accepted if it is this near to the bot's. Any other is corrected by the handle. */
const facing_leeway = 30;
const place_leeway = 1;

test.use({ serverFlags: { "dice-seed": 2, "bot-pace-ms": 0, scenarios: folder }, ...withoutMotion });

/** Gives those orders, and opens that side's screen. */
async function sitDown({ person, server, seat }, device, side, orders) {
  const [ann, ben] = [await person("Ann", device), await server.guest("Ben")];
  const people = side === "british" ? { british: ann, american: ben } : { british: ben, american: ann };
  const match = await server.startMatch({ scenario: "recorded-creek", seats: people });
  const seats = {};
  for (const [name, holder] of Object.entries(people)) seats[name] = await seat(match, holder, name);
  for (const [name, order] of orders) {
    if (!seats[name].awaited.includes(name)) await expect.poll(() => seats[name].awaited).toContain(name);
    await seats[name].submit(order);
  }
  const table = await Table.open(ann, match);
  await ann.page.evaluate(() => {
    window.presses = 0;
    for (const type of ["pointerdown", "keydown", "wheel"]) addEventListener(type, () => window.presses++, true);
  });
  const touch = Boolean(device?.hasTouch);
  const hand = {
    async press(control) {
      await expect(control, "a scroll would be one gesture more").toBeInViewport();
      await (touch ? control.tap() : control.click());
    },
    drag: (from, to) => (touch ? table.swipe(from, to) : table.drag(from, to)),
    count: () => ann.page.evaluate(() => window.presses),
  };
  return { table, page: ann.page, hand, own: seats[side] };
}

for (const [name, device] of Object.entries({ desk: undefined, phone })) {
  test(`a recorded middle turn takes at most ${most_presses} presses on a ${name}`, async ({
    person,
    server,
    seat,
  }) => {
    const { table, page, hand, own } = await sitDown(
      { person, server, seat },
      device,
      "american",
      record.slice(0, turnStart),
    );
    const { units, commanders } = own.scenario;
    const nameOf = (id) => [...units, ...commanders][id - 1].name;
    const earlier = own.events.length;
    const told = (kind) => own.events.slice(earlier).flatMap(({ tabletop }) => tabletop[kind] ?? []);
    const endPhase = async () => {
      const seq = await table.screen.getAttribute("data-seq");
      const [ended, agree] = [page.locator(`.match:not([data-seq="${seq}"])`), page.locator("dialog .primary")];
      await hand.press(page.locator(".end-phase[aria-busy=false]"));
      await expect(agree.or(ended).first()).toBeVisible();
      if (await agree.isVisible()) await hand.press(agree);
      await expect(ended).toBeVisible();
    };
    const previewed = () => expect(table.button(/^Confirm/)).toBeEnabled();

    await look(page, `clicks-${name}-charge`);
    const [charge] = turn.flatMap((order) => order.charge ?? []);
    // A phone opens the turn on its news, and has the list of charges in another tab.
    if (device) await table.tap(nameOf(charge.unit));
    const declare = table.button(device ? `Charge ${nameOf(charge.target)}` : `Declare: ${nameOf(charge.unit)}`);
    await table.ordering(() => hand.press(declare));
    await endPhase();
    await table.expectPhase("Move");

    // The bot feels its way in several legs. A player goes straight to where each piece ends.
    const ends = new Map(turn.flatMap((order) => order.move?.legs ?? []).map((leg) => [leg.id, leg]));
    const offBy = async ({ id, facing = 0 }) =>
      Math.abs((((await table.pose(nameOf(id))).facing - facing + 540) % 360) - 180);
    const placeOf = ({ x, y }) => [x / 100, y / 100];
    const left = new Set(ends.values());
    const nextInReach = async () => {
      for (const end of left)
        if ((await table.canGrip(nameOf(end.id))) && (await table.shows(placeOf(end)))) return end;
    };
    while (left.size > 0) {
      if (!(await nextInReach())) await hand.press(table.button("Show the whole map"));
      const end = await nextInReach();
      const [x, y] = placeOf(end);
      left.delete(end);
      const [from, to] = [await table.pixel(nameOf(end.id)), await table.pixel([x, y])];
      await hand.drag(nameOf(end.id), [x, y]);
      // So short a drag only selects the piece.
      if (Math.hypot(to[0] - from[0], to[1] - from[1]) >= 4) await previewed();
      if ((await offBy(end)) > facing_leeway) {
        const way = (end.facing * Math.PI) / 180;
        await hand.drag(await table.handle(), [x + 5 * Math.sin(way), y + 5 * Math.cos(way)]);
        await previewed();
      }
    }
    await look(page, `clicks-${name}-moves`);
    await table.ordering(() => hand.press(table.button(/^Confirm/)));
    if (await table.button("March on").isVisible()) await table.ordering(() => hand.press(table.button("March on")));
    for (const end of ends.values()) {
      const [x, y] = await table.place(nameOf(end.id));
      expect(Math.hypot(x - end.x / 100, y - end.y / 100), nameOf(end.id)).toBeLessThan(place_leeway);
      expect(await offBy(end), nameOf(end.id)).toBeLessThanOrEqual(facing_leeway);
    }
    await endPhase();
    await table.expectPhase("Fire");

    await hand.press(table.button(/^Fire with all/));
    const volleys = page.getByRole("region", { name: "Fire with all" });
    const fire = volleys.getByRole("button", { name: /^Fire \d+ volleys?$/ });
    await expect(fire).toBeVisible();
    await look(page, `clicks-${name}-fire`);
    while (await volleys.isVisible()) {
      await table.ordering(() => hand.press(fire));
      await expect.poll(async () => (await fire.isVisible()) || !(await volleys.isVisible())).toBe(true);
    }
    if (await table.phase()) await endPhase();
    await expect.poll(() => own.awaited).toEqual(["british"]);

    expect(told("charged")[0]).toMatchObject({ charger: { id: charge.unit }, target: { id: charge.target } });
    expect(told("volley").length + told("heldFire").length).toBeGreaterThanOrEqual(
      turn.filter(({ fire }) => fire).length,
    );
    const presses = await hand.count();
    test.info().annotations.push({ type: "presses", description: String(presses) });
    expect(presses).toBeGreaterThan(ends.size);
    expect(presses).toBeLessThanOrEqual(most_presses);
  });

  test(`B26, B27: the 9" march on the camp takes one drag on a ${name}`, async ({ person, server, seat }) => {
    const { table, page, hand, own } = await sitDown({ person, server, seat }, device, "british", approach);
    const sighted = () => own.events.filter(({ tabletop }) => tabletop.sighted?.piece.arm).length;
    await hand.press(
      page.getByRole("group", { name: "Select a command" }).getByRole("button", { name: "Plenderleath" }),
    );
    await hand.drag("49th Foot", [35, 24]);
    await expect(table.proposal).toContainText(/49th Foot6.8″ spent, 2.2″ left/);
    await look(page, `march-${name}-drawn`);
    await table.ordering(() => hand.press(table.button(/^Confirm 2 moves/)));

    await expect(table.button("March on")).toBeEnabled();
    await table.expectAt("49th Foot", [27, 24]);
    await table.expectAt("Plenderleath", [26, 26.5]);
    await expect.poll(sighted).toBe(1);
    await look(page, `march-${name}-halted`);
    await table.ordering(() => hand.press(table.button("March on")));
    await table.expectAt("49th Foot", [35, 24]);
    await table.expectAt("Plenderleath", [34, 26.5]);
    await expect.poll(sighted, "the enemies that would each have halted it").toBeGreaterThanOrEqual(5);
    await expect(table.proposal).toBeHidden();
    expect(await hand.count()).toBe(4);
  });
}

test("B27: a halt outlasts a double click and a reload, and may be followed warily or given up", async ({
  person,
  server,
  seat,
}) => {
  const { table, page } = await sitDown({ person, server, seat }, undefined, "british", approach);
  await table.drag("49th Foot", [35, 24]);
  await expect(table.button(/^Confirm move/)).toBeEnabled();
  await hastily(page, async () => {
    await table.ordering(() => page.keyboard.press("Enter"));
    await expect(table.button("March on")).toBeEnabled();
    await page.keyboard.press("Enter");
  });
  await page.reload();
  await expect(table.button("March on")).toBeEnabled();
  await table.expectAt("49th Foot", [27, 24]);
  await expectAccessible(page);

  await page.locator(".end-phase").click();
  await expect(page.getByRole("dialog")).toContainText("you have not marched on");
  await page.getByRole("dialog").getByRole("button", { name: "Cancel" }).click();

  await table.confirm("Go only to the next sighting");
  const { x } = await table.pose("49th Foot");
  expect(x).toBeGreaterThan(27);
  expect(x).toBeLessThan(34);
  await table.button("Stay here").click();
  await expect(table.proposal).toBeHidden();
  await table.expectAt("49th Foot", [x, 24]);
});
