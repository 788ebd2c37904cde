import { expect, test, withoutMotion } from "./support/fixtures.js";
import { sitAtHexes } from "./support/hex-table.js";
import { button } from "./support/steps.js";

test.use(withoutMotion);

test("the keys work on any layout, keep the focus, and are listed only while they work", async ({ person, server }) => {
  const ann = await person("Ann");
  const { page } = ann;
  const { table } = await sitAtHexes(server, "picket-line", ann, { rival: "recruit" });
  const focusIsLost = () => page.evaluate(() => document.activeElement === document.body);

  await test.step("a bracket that needs Option or AltGr turns the unit, and the browser's shortcuts do not", async () => {
    await table.select("2nd Foot");
    await page.keyboard.press("Control+]");
    await expect(table.order).toHaveCount(0);
    await page.keyboard.press("Alt+]");
    await expect(table.order).toContainText("south-east");
    await page.keyboard.press("Control+Alt+]");
    await expect(table.order).toContainText("south-west");
  });

  await test.step("an order's button hands on the focus as it goes", async () => {
    await page.keyboard.press("Tab");
    await table.order.getByRole("button").first().focus();
    await table.ordering(() => page.keyboard.press("Enter"));
    await expect(table.order).toHaveCount(0);
    expect(await focusIsLost()).toBe(false);
  });

  await test.step("Enter follows a hint", async () => {
    await page.keyboard.press("h");
    await expect(button(page, "Do it")).toBeFocused();
    await table.ordering(() => page.keyboard.press("Enter"));
    expect(await focusIsLost()).toBe(false);
  });

  await test.step("a spectator is told of no key for giving orders", async () => {
    const watcher = (await person()).page;
    await watcher.goto(page.url());
    await expect(watcher.locator(".viewport")).toBeVisible();
    await watcher.keyboard.press("?");
    await expect(watcher.locator(".keys")).toContainText("Zoom in");
    await expect(watcher.locator(".keys")).not.toContainText(/Cancel the order|End the phase|Next unit|Next target/);
  });
});
