import { expect, openMatch, phone, test } from "./support/fixtures.js";

async function watch({ person, server }, options) {
  const { page, context } = await person(undefined, options);
  const seats = { "first-nations": await server.guest("Ann"), american: await server.guest("Ben") };
  await openMatch(page, await server.startMatch({ scenario: "tippecanoe", seats }));
  const camera = () =>
    page.locator(".viewport-scene").evaluate((scene) => {
      const { a: scale, e: x } = scene.getCTM();
      return { scale, x };
    });
  return { page, context, camera };
}

test("the map zooms by wheel and key, and pans by dragging", async ({ person, server }) => {
  const { page, camera } = await watch({ person, server });
  const whole = await camera();
  await page.mouse.move(500, 500);
  await page.mouse.wheel(0, -400);
  await expect.poll(async () => (await camera()).scale).toBeGreaterThan(whole.scale * 1.5);
  const near = await camera();
  await page.mouse.down();
  await page.mouse.move(400, 500, { steps: 4 });
  await page.mouse.up();
  expect((await camera()).x).toBeCloseTo(near.x - 100, 0);
  await page.keyboard.press("0");
  expect(await camera()).toEqual(whole);
});

test("two fingers pinch the map, and not the page", async ({ person, server }) => {
  const { page, context, camera } = await watch({ person, server }, phone);
  const before = await camera();
  const device = await context.newCDPSession(page);
  const touch = (type, ...places) =>
    device.send("Input.dispatchTouchEvent", { type, touchPoints: places.map((x, id) => ({ x, y: 250, id })) });
  await touch("touchStart", 160, 240);
  await touch("touchMove", 140, 260);
  await touch("touchMove", 120, 280);
  await touch("touchEnd");
  await expect.poll(async () => (await camera()).scale / before.scale).toBeCloseTo(2, 1);
  expect(await page.evaluate(() => visualViewport.scale)).toBe(1);
});
