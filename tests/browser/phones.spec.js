import { expect, expectAccessible, look, phone, takeCommand, test, withoutMotion } from "./support/fixtures.js";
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

    await test.step("a first shot's warning is in view with its button", async () => {
      await table.unit(await table.targets.first().getAttribute("data-name")).tap();
      const order = page.getByRole("region", { name: "Order" });
      await expect(order.getByText(/This ends movement/)).toBeInViewport({ ratio: 1 });
      await expect(button(order, "Fire")).toBeInViewport({ ratio: 1 });
      await look(page, `phone-${hold}-first-shot`);
      await button(order, "Cancel").tap();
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
    await page.goto(`/m/${await server.startMatch({ scenario: "stoney-creek", seats, clock })}`);
    const [steps, command] = [
      await page.locator(".primer").boundingBox(),
      await button(page, "Take command").boundingBox(),
    ];
    await look(page, `phone-${hold}-briefing`);
    if (hold === "sideways") expect(steps.x + steps.width).toBeLessThan(command.x);
    await takeCommand(page);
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
      await expect(page.locator(".side-badge").getByText("(you)")).toBeInViewport({ ratio: 1 });
    }
  });
}

test("Stoney Creek on a phone: tags keep off the trays, and an idle turn is not ended unasked", async ({
  person,
  server,
}) => {
  const options = { ...phone, viewport: { width: 390, height: 844 } };
  const [ann, ben] = [await person("Ann", options), await person("Ben", options)];
  const id = await server.startMatch({ scenario: "stoney-creek", seats: { british: ann, american: ben } });
  const [british, americans] = [await Table.open(ann, id), await Table.open(ben, id)];
  await look(ben.page, "phone-american-set-up");
  const [tag, tray] = [await americans.tag("16th").boundingBox(), await americans.piece("23rd Regiment").boundingBox()];
  const apart = (start, size) => tag[start] > tray[start] + tray[size] || tray[start] > tag[start] + tag[size];
  expect(apart("x", "width") || apart("y", "height")).toBe(true);

  await americans.acceptSetUp();
  await british.acceptSetUp();
  await british.expectPhase("Move");
  await british.button("End turn").tap();
  const question = ann.page.getByRole("dialog", { name: "End turn?" });
  await expect(question).toContainText("You have moved nothing.");
  await button(question, "Cancel").tap();
  await british.tap("49th");
  await british.button("Advance").tap();
  await british.confirm();
  await british.button("Stay here").tap();
  await british.ordering(() => british.button("End turn").tap());
  await expect(ann.page.locator(".turn")).toContainText("Turn 2");
});
