import { readFileSync, writeFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, expectAccessible, look, openMatch, test, withMotion, withoutMotion } from "./support/fixtures.js";
import { button, heading, radio, seqOf, shootOrEnd } from "./support/steps.js";

test.use(withoutMotion);

test("a broadcast is announced before the guest sits, and reaches the projector late", async ({
  person,
  server,
  seat,
}) => {
  const [ann, ben, cat] = [await person("Ann"), await person("Ben"), await person(undefined, withMotion)];
  await ann.page.goto("/new/tippecanoe");
  await radio(ann.page, "Broadcast").check();
  await radio(ann.page, "1 turn late").check();
  await button(ann.page, "Get a link to send").click();
  const invite = new URL(await ann.page.getByLabel(/^Invitation for/).inputValue());
  const id = invite.pathname.split("/").at(-1);
  await ann.page.close();
  await ben.page.setViewportSize({ width: 390, height: 664 });
  await ben.page.goto(invite.href);
  await button(ben.page, "Take the seat").evaluate((it) => it.scrollIntoView({ block: "nearest" }));
  await expect(ben.page.getByText(/This game is a broadcast.*1 turn late/)).toBeInViewport({ ratio: 1 });
  await expect(ben.page.getByLabel("Your name")).toBeInViewport({ ratio: 1 });
  await button(ben.page, "Take the seat").click();
  await expect(ben.page.locator(".match")).toBeVisible();
  await ben.page.close();

  const { page } = cat;
  await page.clock.install();
  await openMatch(page, id);
  await expect(page.locator(".match-board")).toContainText("when the players begin turn 2");
  await expect(page.locator(".viewport")).toHaveCount(0);
  await look(page, "broadcast-to-come");
  await button(page, "Projector view").click();
  await expect(page.locator(".match.projector")).toBeVisible();
  await expect(page.getByRole("tab")).toHaveCount(0);
  await expect.poll(() => page.evaluate(() => Boolean(document.fullscreenElement))).toBe(true);
  const seats = [await seat(id, ann, "first-nations"), await seat(id, ben, "american")];
  await page.clock.pauseAt(Date.now() + 5000);
  for (const player of [...seats, ...seats]) await player.playTurn(shootOrEnd);
  expect((await server.call(`/matches/${id}`)).turn).toBe(3);
  await expect(page.locator(".viewport")).toBeVisible();
  const inTurn = new Set();
  const step = async () => {
    const before = await seqOf(page);
    await page.clock.fastForward(10_000);
    expect(await seqOf(page)).toBeLessThanOrEqual(before + 1);
    inTurn.add(await page.locator(".side-badge.active").getAttribute("data-side"));
    return page.locator(".turn-track").textContent();
  };
  await expect.poll(step, { intervals: [0] }).toMatch(/^Turn 2/);
  expect([...inTurn]).toEqual(["first-nations", "american"]);
  await page.clock.resume();
  await expectAccessible(page);
  await button(page, "Leave the projector view").click();
  await expect(page.getByRole("tab", { name: "Chat" })).toBeVisible();
});

test("the live list follows games and their watchers, and leaves out private ones", async ({
  person,
  server,
  seat,
}) => {
  const { page } = await person();
  const [ann, ben] = [await server.guest("Ann"), await server.guest("Ben")];
  const seats = { "first-nations": ann, american: ben };
  const list = page.getByRole("region", { name: "Being played now" });
  await page.goto("/");
  await expect(list).toContainText("All is quiet");
  const hidden = await server.startMatch({ scenario: "tippecanoe", private: true, seats });
  const open = await server.startMatch({ scenario: "tippecanoe", seats });
  await seat(open, await server.guest("Cat"));
  await expect(list.getByRole("link")).toHaveText([/1 watching/]);
  await page.goto(`/m/${hidden}`);
  await expect(heading(page, /This is private|Nothing here/)).toBeVisible();
});

test("the log follows the game, until the reader scrolls back", async ({ person, server, seat }) => {
  const { page } = await person();
  const [ann, ben] = [await server.guest("Ann"), await server.guest("Ben")];
  const id = await server.startMatch({ scenario: "tippecanoe", seats: { "first-nations": ann, american: ben } });
  const seats = [await seat(id, ann, "first-nations"), await seat(id, ben, "american")];
  const playRound = async (next) => {
    for (const player of seats) await player.playTurn(shootOrEnd);
    await expect(page.locator(".turn")).toHaveText(new RegExp(`^Turn ${next}`));
  };
  const newest = page.locator(".log li").last();
  await openMatch(page, id);
  await playRound(2);
  await page.getByRole("tabpanel").evaluate((box) => box.scrollTo(0, 0));
  await playRound(3);
  await expect(newest).toBeInViewport();
  await page.getByRole("tabpanel").hover();
  await page.mouse.wheel(0, -500);
  await expect(newest).not.toBeInViewport();
  await playRound(4);
  await expect(newest).not.toBeInViewport();
});

test("a game that version 0.1.0 ended in the dark is shown by daylight", async ({ person, server }) => {
  const file = test.info().outputPath("old.db");
  writeFileSync(file, gunzipSync(readFileSync(new URL("support/resigned-in-0.1.0.sqlite.gz", import.meta.url))));
  await server.useDatabase(file);
  const { page } = await person();
  await page.goto("/m/8vuyx4573jeh");
  await expect(page.locator(".tt-piece").first()).toBeVisible();
  await expect(page.locator(".tt-night")).toHaveCount(0);
  await look(page, "old-game-lifted");
});
