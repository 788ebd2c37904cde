import { expect, expectAccessible, look, phone, takeCommand, test } from "./support/fixtures.js";
import { HexTable, sitAtHexes } from "./support/hex-table.js";

test("by touch, the odds come before the shot and a move is drawn with its facing", async ({ server, person }) => {
  const ann = await person("Ann", phone);
  const { table } = await sitAtHexes(server, "tippecanoe", ann, { gesture: "tap" });
  await look(ann.page, "hex-phone");

  await table.select("Kickapoo 3");
  await look(ann.page, "hex-phone-selected");
  const target = table.unit(await table.targets.first().getAttribute("data-name"));
  await target.tap();
  await expect(table.order.getByText("This cannot be undone.")).toBeInViewport();
  await expect(table.order.locator(".hex-strike")).toBeInViewport();
  await expect(table.button("Fire")).toBeInViewport();
  await expect(table.armed).toHaveCount(6);
  await look(ann.page, "hex-phone-odds");
  await expectAccessible(ann.page);
  await table.ordering(() => target.tap());
  await expect(table.armed).toHaveCount(5);

  await table.end("End volley");
  await table.unit("Kickapoo 3").tap();
  await table.destination("6,3").tap();
  await table.button("Face west").tap();
  await look(ann.page, "hex-phone-drawn");
  await table.confirm();
  await expect(table.unit("Kickapoo 3")).toHaveAttribute("data-hex", "6,3");
  await expect(table.unit("Kickapoo 3")).toHaveAttribute("data-facing", "west");
  await look(ann.page, "hex-phone-moved");

  await test.step("a first shot shows its return fire and its warning without scrolling", async () => {
    await table.unit("Geiger's Kentucky Riflemen").tap();
    await expect(table.order.locator(".hex-strike.reply")).toBeInViewport({ ratio: 1 });
    await expect(table.order.getByText("ends movement")).toBeInViewport({ ratio: 1 });
    await look(ann.page, "hex-phone-return-fire");
    await table.button("Cancel").tap();
  });

  await test.step("a pinch that starts on one's own unit zooms, and orders nothing", async () => {
    const [seq, before] = [await table.screen.getAttribute("data-seq"), await table.unit("Kickapoo 2").boundingBox()];
    const [x, y] = [before.x + before.width / 2, before.y + before.height / 2];
    const fingers = (spread) =>
      [
        { x: x - spread, y },
        { x: x + 40 + spread, y },
      ].map((at, id) => ({ ...at, id }));
    const touch = await ann.context.newCDPSession(ann.page);
    const steps = [
      ["touchStart", fingers(0).slice(0, 1)],
      ["touchStart", fingers(0)],
      ["touchMove", fingers(20)],
      ["touchMove", fingers(30)],
      ["touchEnd", []],
    ];
    for (const [type, touchPoints] of steps) await touch.send("Input.dispatchTouchEvent", { type, touchPoints });
    await expect
      .poll(async () => (await table.unit("Kickapoo 2").boundingBox()).width)
      .toBeGreaterThan(before.width * 1.3);
    await expect(table.screen).toHaveAttribute("data-seq", seq);
  });
  expect(await ann.page.evaluate(() => document.documentElement.scrollWidth)).toBe(phone.viewport.width);
});

test("a turn can be played by keyboard alone, and is announced", async ({ server, person }) => {
  const ann = await person("Ann");
  const { page } = ann;
  const { table } = await sitAtHexes(server, "picket-line", ann);
  const keys = async (...names) => {
    for (const name of names) await page.keyboard.press(name);
  };
  const tabTo = async (locator) => {
    await expect(locator).toBeVisible();
    for (let presses = 0; presses < 60; presses++) {
      if (await locator.evaluate((element) => element === document.activeElement)) return;
      await keys("Tab");
    }
    throw new Error(`Tab never reaches ${locator}`);
  };
  const spoken = page.getByRole("log", { name: "Announcements" });

  await test.step("with the next-unit key and the arrows", async () => {
    await keys("n");
    await table.selected("1st Foot");
    await keys("n");
    await table.selected("2nd Foot");
    await keys("ArrowRight");
    await expect(spoken).toContainText("Meadow at 3,3");
    await keys("Control+Alt+]");
    await look(page, "hex-keyboard");
    await table.ordering(() => keys("Enter"));
    await expect(spoken).toContainText("2nd Foot moved to 3,3, facing south-east");
  });

  await test.step("with the list of units and Tab", async () => {
    await tabTo(page.getByRole("tab", { name: "Log" }));
    await keys("ArrowRight");
    await tabTo(page.getByRole("button", { name: /^3rd Foot/ }));
    await keys("Enter");
    await tabTo(page.getByText("Move to…"));
    await keys("Enter");
    await tabTo(page.getByRole("button", { name: /^east: .* 3,4/ }));
    await expectAccessible(page);
    await keys("Enter");
    await expect(table.button("Move")).toBeFocused();
    await table.ordering(() => keys("Enter"));
    await expect(page.getByRole("button", { name: /^3rd Foot.*3,4.*moved/ })).toBeVisible();
  });

  await test.step("a shot, with its odds first", async () => {
    await expect(table.targets.first()).toBeVisible();
    await keys("t");
    await expect(table.button("Fire")).toHaveAccessibleDescription(/\d+%\s*To hit.*Expected loss.*attack/);
    await table.ordering(() => keys("Enter"));
    await expect(spoken).toContainText("3rd Foot fired at");
    await expect(page.locator("body")).not.toBeFocused();
  });

  await tabTo(table.button("End turn"));
  await keys("Enter");
  await expect(table.button("End turn", page.getByRole("dialog"))).toBeFocused();
  await keys("Enter");
  await expect(table.screen).toHaveAttribute("data-awaited", "false");
});

/** Notes each animation that starts on the board, and holds it at its first frame for ever. */
function freezeAnimations(page) {
  return page.locator(".hex-board").evaluate((board) => {
    window.frozen = [];
    new MutationObserver(() => {
      for (const animation of board.getAnimations({ subtree: true })) {
        animation.pause();
        window.frozen.push(animation.animationName ?? animation.transitionProperty ?? "walk");
      }
    }).observe(board, { subtree: true, childList: true, attributes: true });
  });
}

for (const reducedMotion of ["no-preference", "reduce"]) {
  test(`with motion set to ${reducedMotion}, no animation holds up an order`, async ({ server, person }) => {
    const ann = await person("Ann", { reducedMotion });
    const { table } = await sitAtHexes(server, "picket-line", ann);
    await freezeAnimations(ann.page);
    await table.move("2nd Foot", "3,3");
    const verdict = ann.page.waitForSelector(".hex-effects .verdict");
    await table.give(table.unit("Centre Picket"));
    await verdict;
    await table.end();

    const played = await ann.page.evaluate(() => window.frozen);
    if (reducedMotion === "reduce") expect(played).toEqual([]);
    else expect(played).toEqual(expect.arrayContaining(["walk", "hex-smoke", "tumble"]));
  });
}

test("the guide leads a newcomer through every lesson, each once", async ({ person }) => {
  const { page } = await person();
  await page.goto("/learn/hex");
  await takeCommand(page);
  const table = new HexTable(page);
  let count = 0;
  const lesson = async (title) => {
    await expect(page.locator(".guide h2")).toHaveText(title);
    await expect(page.locator(".guide")).toContainText(`Lesson ${++count} of 8`);
  };

  await lesson("Pick a unit");
  await look(page, "hex-guide");
  await table.select("2nd Foot");
  await lesson("Advance");
  await table.destination("3,3").hover();
  await expect(page.locator(".hex-ring.supposed").first()).toBeVisible();
  await look(page, "hex-guide-advance");
  await expectAccessible(page);
  await table.give(table.destination("3,3"));
  await lesson("Move first, then fire");
  await table.button("Move all").click();
  await table.confirm();
  await lesson("Open fire");
  for (const name of ["1st Foot", "2nd Foot", "3rd Foot"]) await table.attack(name);
  await lesson("Horse and commanders");
  await table.end();
  await lesson("Hold your fire");
  await table.endPhase();
  await lesson("Charge");
  await table.attack(await table.armed.first().getAttribute("data-name"));
  await lesson("Win the field");
  await expect(table.log).toContainText(/Foot (rushed|assaulted)/);
});
