import { expect, expectAccessible, look, openMatch, phone, test, withoutMotion } from "./support/fixtures.js";
import { sitAtHexes } from "./support/hex-table.js";
import { button } from "./support/steps.js";
import { Table } from "./support/tabletop-table.js";

test.use(withoutMotion);

const holds = {
  upright: { ...phone, viewport: { width: 375, height: 667 } },
  sideways: { ...phone, viewport: { width: 750, height: 340 } },
};
const long_name = "Wolfeschlegelsteinhausenbergerdorffsenio";

async function expectClearBoard(page, leastHeight) {
  const board = await page.locator(".match-board").boundingBox();
  expect(board.height).toBeGreaterThan(leastHeight);
  expect(board.width).toBeGreaterThan(370);
  await expect(page.locator(".match-board").locator(".status-line, .dispatch")).toHaveCount(0);
}

const overflowingPlates = (page) =>
  page
    .locator(".side-badge p")
    .evaluateAll((lines) =>
      lines
        .filter((line) => line.scrollWidth > line.clientWidth || line.clientHeight > 24)
        .map((line) => line.textContent),
    );

for (const [hold, options] of Object.entries(holds)) {
  test(`a phone held ${hold} plays on hexes, with two offers beside the board`, async ({ person, server }) => {
    const [ann, rival] = [await person(long_name, options), await server.guest("Ben")];
    const { page } = ann;
    const { id, table } = await sitAtHexes(server, "picket-line", ann, { rival, gesture: "tap" });
    await expectClearBoard(page, 280);
    await table.move("2nd Foot", "3,3");
    await look(page, `phone-${hold}-hexes`);

    await test.step("the panel says when it has more below", async () => {
      await button(page, "More").tap();
      await expect.poll(() => page.getByRole("tabpanel").evaluate((box) => box.scrollTop)).toBeGreaterThan(0);
      await page.getByRole("tabpanel").evaluate((box) => box.scrollTo(0, box.scrollHeight));
      await expect(button(page, "More")).toHaveCount(0);
    });

    for (const offer of ["draw", "pause"]) {
      await server.call(`/matches/${id}/${offer}`, { token: rival.token, body: { action: "OFFER_ACTION_OFFER" } });
    }
    await expect(button(page, "Accept")).toHaveCount(2);
    await expect(button(page, "Accept").last()).toBeInViewport({ ratio: 1 });
    await expect(table.button("End phase")).toBeInViewport({ ratio: 1 });
    await expectClearBoard(page, 240);
    await look(page, `phone-${hold}-offers`);
    await expectAccessible(page);
  });

  test(`a phone held ${hold} pinches the open table from one of its own units`, async ({ person, server }) => {
    const ann = await person(long_name, options);
    const { page, context } = ann;
    const seats = { british: ann, american: await server.guest("Ben") };
    const clock = { bankSeconds: 1_209_600, incrementSeconds: 86_400 };
    await openMatch(page, await server.startMatch({ scenario: "stoney-creek", seats, clock }));
    const table = new Table(page);
    await expectClearBoard(page, 280);
    await look(page, `phone-${hold}-table`);

    const scale = () => page.locator(".viewport-scene").evaluate((scene) => scene.getCTM().a);
    const [before, place, [x, y]] = [await scale(), await table.place("49th"), await table.pixel("49th")];
    const device = await context.newCDPSession(page);
    const touch = (type, ...offsets) =>
      device.send("Input.dispatchTouchEvent", { type, touchPoints: offsets.map((by, id) => ({ x: x + by, y, id })) });
    await touch("touchStart", 0);
    await touch("touchStart", 0, 60);
    await touch("touchMove", -15, 75);
    await touch("touchMove", -30, 90);
    await touch("touchEnd");
    await expect.poll(async () => (await scale()) / before).toBeCloseTo(2, 1);
    expect(await table.place("49th")).toEqual(place);
    await expect(page.locator(".tt-piece.ghost")).toHaveCount(0);

    for (const width of [options.viewport.width, 800, 1280]) {
      await page.setViewportSize({ width, height: width < 800 ? options.viewport.height : 800 });
      await look(page, `plates-${width}`);
      expect(await overflowingPlates(page)).toEqual([]);
    }
  });
}
