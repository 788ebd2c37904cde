// Nothing final happens by accident, and nothing typed is lost.
import { expect, hastily, openMatch, takeCommand, test, withoutMotion } from "./support/fixtures.js";
import { sitAtHexes } from "./support/hex-table.js";
import { button, fromMenu, heading, seqOf, tab } from "./support/steps.js";

test.use(withoutMotion);

test("a quick repeat of a key or a click gives no second order", async ({ person, server, seat }) => {
  const ann = await person("Ann");
  const { page } = ann;
  const { id, table } = await sitAtHexes(server, "picket-line", ann);
  const twice = (press) =>
    hastily(page, async () => {
      await table.ordering(press);
      await expect(page.locator(".end-phase")).toHaveAttribute("aria-busy", "false");
      await press();
    });
  const start = await seqOf(page);

  await table.move("1st Foot", "3,2");
  await table.move("2nd Foot", "3,3");
  await twice(() => table.button("Undo").click());
  await twice(() => page.keyboard.press("e"));
  await twice(() => page.locator(".end-phase").click());
  // Orders go in turn, so once this one is answered no repeat can be on its way.
  await table.ordering(() => page.keyboard.press("u"));
  expect((await seat(id, ann, "blue")).seq).toBe(start + 6);
  await expect(table.log.getByText(/^The move of .* was taken back/)).toHaveCount(1);
  await expect(table.log.getByText("Special phase")).toHaveCount(1);
  await expect(page.locator(".phases [aria-current]")).toHaveText("Charge");
});

test("with the server down the board says that it takes no orders, and queues none", async ({ person, server }) => {
  const ann = await person("Ann");
  const { page } = ann;
  const { table } = await sitAtHexes(server, "picket-line", ann);
  await table.move("1st Foot", "3,2");
  await table.select("2nd Foot");
  const ground = await table.destination("3,3").boundingBox();
  const before = await seqOf(page);

  await server.kill();
  await expect(page.locator(".offline")).toContainText("The board takes no orders");
  await expect(table.button("Undo")).toBeDisabled();
  await expect(table.button("End phase")).toBeDisabled();
  await page.mouse.click(ground.x + ground.width / 2, ground.y + ground.height / 2);
  for (const key of ["u", "u", "e"]) await page.keyboard.press(key);
  await server.start();
  await expect(table.screen).toHaveAttribute("data-live", "true");

  await table.move("3rd Foot", "3,4");
  expect(await seqOf(page)).toBe(before + 1);
  await expect(table.unit("1st Foot")).toHaveAttribute("data-hex", "3,2");
  await expect(table.unit("2nd Foot")).toHaveAttribute("data-hex", "2,3");
});

test("half a line of chat and an open question outlast a tab, a turn and a reload", async ({
  person,
  server,
  seat,
}) => {
  const [ann, ben] = [await server.guest("Ann"), await person("Ben")];
  const { page } = ben;
  const id = await server.startMatch({ scenario: "picket-line", seats: { blue: ann, red: ben } });
  await openMatch(page, id);
  await tab(page, "Chat").click();
  await expect(page.getByLabel("Message")).toHaveAccessibleDescription("Anyone who watches the game can read this.");
  await page.getByLabel("Message").fill("Good lu");
  await tab(page, "Log").click();
  await fromMenu(page, "Offer a draw");
  await expect(heading(page, "Offer a draw?")).toBeVisible();

  await (await seat(id, ann, "blue")).playTurn((orders) => orders.find((order) => order.endPhase));
  await expect(page.locator(".match")).toHaveAttribute("data-awaited", "true");
  await expect(heading(page, "Offer a draw?")).toBeVisible();
  await page.reload();
  await button(page.getByRole("dialog"), "Offer a draw").click();
  await expect(page.getByText("Your side has offered a draw")).toBeVisible();
  await tab(page, "Chat").click();
  await expect(page.getByLabel("Message")).toHaveValue("Good lu");

  await page.getByLabel("Message").press("Enter");
  await expect(page.locator(".chat-lines")).toContainText("Good lu");
  await page.reload();
  await takeCommand(page);
  await tab(page, "Chat").click();
  await expect(page.getByLabel("Message")).toHaveValue("");
});
