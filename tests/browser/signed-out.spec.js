import { expect, openMatch, takeCommand, test, withoutMotion } from "./support/fixtures.js";
import { button, fromMenu } from "./support/steps.js";

test.use(withoutMotion);

test("a signed-out player is offered a log-in that comes back to the same address", async ({ person, server }) => {
  const ann = await person("Ann");
  const { page, context } = ann;
  await server.foundClub([ann]);
  const id = await server.startMatch({ scenario: "picket-line", seats: { blue: ann, red: await server.guest("Ben") } });
  const logIn = async () => {
    await page.getByLabel(/^Name/).fill("Ann");
    await page.getByLabel("Password").first().fill("a long enough password");
    await page.keyboard.press("Enter");
    await expect(page).toHaveURL(`/m/${id}?from=mail&turn=1`);
    await takeCommand(page);
    await expect(page.locator(".match")).toHaveAttribute("data-awaited", "true");
  };

  await test.step("in a tab whose session has gone", async () => {
    await openMatch(page, `${id}?from=mail&turn=1`);
    await context.clearCookies();
    await fromMenu(page, "Offer a draw");
    await button(page.getByRole("dialog"), "Offer a draw").click();
    await expect(page.getByRole("dialog")).toContainText("You have been logged out");
    await expect(page.getByText(/token|\/api\//)).toHaveCount(0);
    await page.getByRole("link", { name: "Log in", exact: true }).click();
    await logIn();
  });

  await test.step("by a notice's link, in a browser that has none", async () => {
    await context.clearCookies();
    await page.reload();
    await expect(page.locator(".prompt")).toContainText("You are watching");
    await page.getByRole("link", { name: "log in to play" }).click();
    await logIn();
  });
});
