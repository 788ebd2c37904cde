import { expect, expectAccessible, look, phone, test, withoutMotion } from "./support/fixtures.js";
import { button, radio } from "./support/steps.js";

test.use(withoutMotion);

const script = "<img src=x onerror=alert(1)>";

async function setUp(server, people, settings) {
  const club = await server.foundClub(people);
  const body = { name: script, scenario: "picket-line", ...settings };
  const { id } = await server.call(`/clubs/${club}/tournaments`, { token: people[0].token, body });
  return id;
}

test("an organiser enters, pairs, reschedules, rules, withdraws and finishes", async ({ server, person }) => {
  const organiser = await person("Olive");
  const players = [await server.guest("Ann"), await server.guest("Ben"), await server.guest("Cat")];
  const format = "TOURNAMENT_FORMAT_OWN_PAIRINGS";
  const id = await setUp(server, [organiser, ...players], { format, rounds: 2 });
  const { page } = organiser;
  const dialog = page.getByRole("dialog");
  await page.goto(`/t/${id}`);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(script);

  await button(page, "Settings").click();
  await dialog.getByLabel("Tournament name").fill("Spring Ladder");
  await radio(dialog, "1 point").check();
  await page.reload();
  await button(page, "Settings").click();
  await look(page, "tournament-settings");
  await button(dialog, "Save").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Spring Ladder");

  for (const { name } of players) {
    await page.getByLabel("Member to enter").selectOption(name);
    await button(page, "Enter this member").click();
    await expect(button(page, `Withdraw ${name}`)).toBeVisible();
  }
  await button(page, "Pair round 1").click();
  await dialog.getByLabel("Pairing 1, first player").selectOption("Ann");
  await dialog.getByLabel("Pairing 1, second player").selectOption("Ben");
  await expect(dialog).toContainText("Left with a bye: Cat.");
  await expectAccessible(page);
  await look(page, "tournament-pairing");
  await button(dialog, "Save the pairings").click();
  await button(page, "Start round 1").click();
  await button(dialog, "Start").click();
  await expect(page.getByText("Bye (1 point): Cat")).toBeVisible();

  await button(page, "Finish early").click();
  await expect(dialog).toContainText("Round 1 will be the last.");
  await button(dialog, "Cancel").click();

  await button(page, "Move the deadline").click();
  await dialog.getByLabel("Deadline").fill("2001-01-01T12:00");
  await button(dialog, "Save").click();
  await expect(dialog.getByRole("alert")).toContainText("must be in the future");
  await dialog.getByLabel("Deadline").fill(new Date(Date.now() + 20 * 86_400_000).toISOString().slice(0, 16));
  await button(dialog, "Save").click();
  await expect(page.getByText("Olive set the deadline of round 1")).toBeVisible();

  await button(page, "Rule on it").first().click();
  await radio(dialog, "Ben wins").check();
  await dialog.getByLabel("Reason").fill(script);
  await expectAccessible(page);
  await look(page, "tournament-ruling");
  await button(dialog, "Give the ruling").click();
  await expect(page.getByText("Ben won by a ruling")).toBeVisible();
  await expect(page.locator("q")).toHaveText(script);

  await button(page, "Entrants").click();
  await button(dialog, "Withdraw Ann").click();
  await expect(page.getByText("Ann will forfeit 1 game in Spring Ladder.")).toBeVisible();
  await expectAccessible(page);
  await look(page, "tournament-withdrawal");
  await button(dialog, "Withdraw").click();
  await button(page.getByRole("dialog", { name: "Entrants" }), "Close").click();
  await expect(page.getByText("Ben won by withdrawal")).toBeVisible();
  await expect(page.getByText("3 players, 1 withdrawn")).toBeVisible();
  await look(page, "tournament-between");

  await button(page, "Finish early").click();
  await expect(dialog).toContainText("Ben will win it.");
  await button(dialog, "Finish").click();
  await expect(page.getByText("Ben wins the tournament.")).toBeVisible();
});

test("a no-show forfeits at the deadline, and the page fits a phone", async ({ server, person }) => {
  const [organiser, ben] = [await server.guest("Olive"), await server.guest("W".repeat(40))];
  const ann = await person("Ann", phone);
  const id = await setUp(server, [organiser, ann, ben], { format: "TOURNAMENT_FORMAT_SWISS", rounds: 1 });
  const organise = (route, body = {}) => server.call(`/tournaments/${id}/${route}`, { token: organiser.token, body });
  for (const { name } of [ann, ben]) await organise("entries", { name });
  const { page } = ann;
  const expectToFit = async () =>
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(phone.viewport.width);
  await page.goto(`/t/${id}`);
  await expect(page.getByText(ben.name, { exact: true })).toBeVisible();
  await expectToFit();
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await organise("rounds/1/start");
  await expect(page.getByRole("link", { name: "Take your seat" })).toHaveCount(2);
  expect(requests.filter((url) => url.includes("/api/"))).toEqual([]);
  await expectAccessible(page);
  await expectToFit();
  await look(page, "tournament-phone");
  await page.getByRole("link", { name: "Take your seat" }).first().click();
  await button(page, /^Take your seat/).click();
  await look(page, "tournament-waiting");
  await page.getByRole("link", { name: "Tournament" }).click();
  await expect(page.getByText(`Waiting for ${ben.name} to sit down`).first()).toBeVisible();
  await expectToFit();

  await organise("rounds/1", { deadline: String(Date.now() + 5000) });
  await expect(page.getByText("Ann won by forfeit")).toHaveCount(2);
  await expect(page.getByText("Ann wins the tournament.")).toBeVisible();
});
