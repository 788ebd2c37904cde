// A club's whole season, with nothing done but through the pages.
import { readFile } from "node:fs/promises";
import { expect, expectAccessible, look, phone, takeCommand, test, withoutMotion } from "./support/fixtures.js";
import { button, endTurn, fromMenu, heading, radio } from "./support/steps.js";

test.use(withoutMotion);

// Fixed dice would leave the games unrated.
test.use({ serverFlags: { "bot-pace-ms": 0 } });

const link = (page, name) => page.getByRole("link", { name, exact: true });

async function signUp({ page, name }) {
  await page.getByLabel("Name", { exact: true }).fill(name);
  await page.getByLabel("Password", { exact: true }).fill("powder and shot");
  await button(page, "Create account").click();
}

async function sitDown({ page }, side) {
  const games = page.getByRole("region", { name: /^Your games/ }).getByRole("listitem");
  await link(games.filter({ hasText: side }), "Take your seat").click();
  await button(page, /^Take your seat/).click();
}

async function playGame(first, second, loser, { turns = 0 } = {}) {
  await sitDown(first, "Blue Scouts");
  await sitDown(second, "Red Pickets");
  for (const { page } of [first, second]) await takeCommand(page);
  for (let turn = 0; turn < turns; turn++) await endTurn([first, second][turn % 2].page);
  await fromMenu(loser.page, "Resign");
  await button(loser.page, "Resign").click();
  for (const player of [first, second]) {
    await expect(heading(player.page, player === loser ? "Defeat" : "Victory")).toBeVisible();
    await link(player.page, "Tournament").last().click();
  }
}

async function opponentOf({ page }, round) {
  const games = page.getByRole("region", { name: `Your games in round ${round}` });
  return games.locator("h3 bdi").first().textContent();
}

test("a club of four is founded and finishes a tournament", async ({ person }) => {
  test.slow();
  // Strongest first. The last has a phone, and a name that a spreadsheet would run.
  const players = [];
  for (const name of ["Ann", "Ben", "Åsa"]) players.push({ ...(await person()), name });
  players.push({ ...(await person("", phone)), name: "=Dan" });
  const [owner, ...members] = players;
  const { page } = owner;

  await test.step("Ann founds a private club, and three friends join by her link", async () => {
    await page.goto("/");
    await link(page, "Clubs").click();
    await button(page, "Found a club").click();
    await signUp(owner);
    await page.getByLabel("Club name").fill("The Mess");
    await radio(page, "Private").check();
    await button(page, "Found the club").click();
    await button(page, "Make an invite link").click();
    const invite = await page.getByRole("textbox", { name: "Invite link" }).inputValue();
    for (const member of members) {
      await member.page.goto(invite);
      await signUp(member);
      await button(member.page, "Join the club").click();
      await expect(link(member.page, "Tournaments")).toBeVisible();
    }
    await expect(page.getByText("4 members")).toBeVisible();
  });

  await test.step("she sets up a round robin, and all four enter", async () => {
    await link(page, "Tournaments").click();
    await link(page, "New tournament").click();
    await page.getByLabel("Tournament name").fill("Winter Cup");
    await radio(page, "The Picket Line").check();
    await radio(page, "Correspondence").check();
    await expectAccessible(page);
    await look(page, "season-form");
    await button(page, "Create the tournament").click();
    await button(page, "Enter the tournament").click();
    for (const member of members) {
      await link(member.page, "Tournaments").click();
      await member.page.getByRole("link", { name: /Winter Cup/ }).click();
      await button(member.page, "Enter the tournament").click();
    }
    await expect(page.getByRole("list", { name: "Entrants" }).getByRole("listitem")).toHaveCount(4);
    await expectAccessible(page);
    await look(page, "season-entries");
    await button(page, "Start round 1").click();
    await button(page.getByRole("dialog"), "Start").click();
  });

  for (const round of [1, 2, 3]) {
    await test.step(`round ${round} seats its players, and the stronger wins on both sides`, async () => {
      const waiting = new Set(players);
      for (const stronger of waiting) {
        const name = await opponentOf(stronger, round);
        const weaker = players.find((player) => player.name === name);
        expect(await opponentOf(weaker, round)).toBe(stronger.name);
        waiting.delete(weaker);
        await look(stronger.page, `season-round-${round}`);
        await look(weaker.page, `season-round-${round}-${players.indexOf(weaker)}`);
        await playGame(stronger, weaker, weaker, { turns: round === 1 && stronger === owner ? 2 : 0 });
        await playGame(weaker, stronger, weaker);
      }
    });
  }

  await test.step("everyone sees the winner, and the standings can be saved", async () => {
    for (const player of players) await expect(player.page.getByText("Ann wins the tournament.")).toBeVisible();
    const rows = page.getByRole("table", { name: "Standings" }).locator("tbody tr");
    await expect(rows).toHaveText([/^1 Ann6/, /^2 Ben4/, /^3 Åsa2/, /^4 =Dan0/]);
    await expectAccessible(page);
    await look(page, "season-finished");
    await look(players[3].page, "season-finished-phone");
    const [download] = await Promise.all([page.waitForEvent("download"), link(page, "Standings as CSV").click()]);
    expect(download.suggestedFilename()).toBe("Winter-Cup-standings.csv");
    expect(await readFile(await download.path(), "utf8")).toMatch(/\r\n1,"Ann",6,.*\r\n4,"'=Dan",0,/s);
  });

  await test.step("the club shows the winner and the ratings, and an outsider sees nothing", async () => {
    const outsider = await person();
    await outsider.page.goto(page.url());
    await expect(heading(outsider.page, "Nothing here")).toBeVisible();
    await link(page, "The Mess").click();
    await expect(page.getByText("Won by Ann")).toBeVisible();
    await look(page, "season-club");
    await link(page, "Ratings").click();
    await radio(page, "The Picket Line").check();
    await expect(page.getByRole("row", { name: /Ann/ }).getByRole("cell")).toHaveText([/\d{4}/, "6", "0", "0"]);
    await look(page, "season-ratings");
  });
});
