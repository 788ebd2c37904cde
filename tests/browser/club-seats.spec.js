import { expect, look, phone, test, withoutMotion } from "./support/fixtures.js";
import { button, heading, radio } from "./support/steps.js";

test.use(withoutMotion);

test("on a phone, a club's seat is offered only to whoever may take it", async ({ person, server }) => {
  const [olive, wide] = [await server.guest("Olive"), await server.guest("W".repeat(40))];
  const ann = await person("Ann", phone);
  const { page, context } = ann;
  const club = await server.foundClub([olive, ann, wide]);
  const byOlive = (route, body = {}) => server.call(route, { token: olive.token, body });
  await byOlive(`/clubs/${club}/acts`, { act: "promote", name: "Ann" });

  await test.step("a link that is opened while signed out leads through the log-in", async () => {
    const { id, seats } = await byOlive("/matches", { scenario: "picket-line", club });
    await context.clearCookies();
    await page.goto(`/m/${id}#invite=${seats[0].invite}`);
    await expect(heading(page, "Log in to take this seat")).toBeVisible();
    await look(page, "club-seat-signed-out");
    await page.getByRole("main").getByRole("link", { name: "Log in" }).click();
    await page.getByLabel(/^Name/).fill("Ann");
    await page.getByLabel("Password").first().fill("a long enough password");
    await page.keyboard.press("Enter");
    await expect(button(page, "Take the seat")).toBeVisible();
  });

  await test.step("a long name fits a dialog", async () => {
    const settings = { name: "Cup", scenario: "picket-line", format: "TOURNAMENT_FORMAT_ROUND_ROBIN" };
    const { id } = await byOlive(`/clubs/${club}/tournaments`, settings);
    for (const { name } of [olive, wide]) await byOlive(`/tournaments/${id}/entries`, { name });
    await byOlive(`/tournaments/${id}/rounds/1/start`);
    await page.goto(`/t/${id}`);
    await button(page, "Rule on it").first().click();
    await look(page, "club-seat-ruling");
    expect(await page.getByRole("dialog").evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
  });

  await test.step("a leaderboard keeps its battle through a reload", async () => {
    await page.goto(`/clubs/${club}?tab=ratings`);
    await radio(page, "The Crossroads").check();
    await page.reload();
    await expect(radio(page, "The Crossroads")).toBeChecked();
  });

  await test.step("a seat that is kept for somebody who has since been banned is not offered", async () => {
    const challenge = { opponent: "Ann", side: "blue", game: { scenario: "picket-line" } };
    const { id } = await byOlive(`/clubs/${club}/challenges`, challenge);
    await byOlive(`/clubs/${club}/acts`, { act: "ban", name: "Ann" });
    await page.goto("/");
    await expect(page.locator(".my-game")).toContainText(/[A-Z][a-z]{2} \d+ [A-Z][a-z]+Seat closed to you/);
    await page.goto(`/m/${id}`);
    await expect(page.getByText("only its members may take a seat")).toBeVisible();
    await expect(button(page, /^Take your seat/)).toHaveCount(0);
    await look(page, "club-seat-banned");
  });
});
