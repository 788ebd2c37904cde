import { readFileSync } from "node:fs";
import { expect, expectAccessible, takeCommand, test } from "./support/fixtures.js";
import { button, fromMenu, radio, shootOrEnd, tab } from "./support/steps.js";

// Real dice, so that the seats' nonces count.
test.use({ serverFlags: { "bot-pace-ms": 0 } });

const nonces = ["Ann's own nonce", "Bén ✓"];

async function finishedGame({ server, seat }, scenario, play) {
  const people = [await server.guest("Ann"), await server.guest("Ben")];
  const match = await server.call("/matches", { token: people[0].token, body: { scenario } });
  const seats = [];
  for (const [index, { invite, side }] of match.seats.entries()) {
    await server.call(`/matches/${match.id}/seats`, {
      token: people[index].token,
      body: { invite, nonce: nonces[index] },
    });
    seats.push(await seat(match.id, people[index], side));
  }
  await play(seats);
  await seats[1].submit({ resign: {} });
  return { id: match.id, record: await server.call(`/matches/${match.id}/record`) };
}

async function twoTurnsOfFire(seats) {
  for (const player of [...seats, ...seats]) await player.playTurn(shootOrEnd);
}

test("a finished game can be scrubbed, linked to, weighed and downloaded", async ({ person, server, seat }) => {
  const { id, record } = await finishedGame({ server, seat }, "tippecanoe", twoTurnsOfFire);
  const { page } = await person();
  const screen = page.locator(".replay");
  await page.goto(`/m/${id}`);
  await page.getByRole("link", { name: "Replay" }).click();

  const dice = record.steps.flatMap((step) => step.dice ?? []);
  await expect(page.locator(".dice-check")).toContainText(
    `The dice check. This browser rolled all ${dice.length} again`,
  );
  const tries = [...(await page.locator(".luck").textContent()).matchAll(/of (\d+) rolls/g)];
  expect(Number(tries[0][1]) + Number(tries[1][1])).toBe(dice.filter(({ sides }) => sides === 20).length);
  await expectAccessible(page);

  const strengths = page.locator(".chart .players");
  const atStart = await strengths.textContent();
  await button(page, "Play").click();
  await expect.poll(async () => Number(await screen.getAttribute("data-step"))).toBeGreaterThan(1);
  await button(page, "Link to this moment").click();
  await expect(page.locator(".timeline .primary")).toHaveAttribute("aria-label", "Play");
  expect(Number(await screen.getAttribute("data-step"))).toBeLessThan(record.steps.length - 1);
  await page.keyboard.press("Escape");
  await page.keyboard.press("End");
  await expect(screen).toHaveAttribute("data-step", String(record.steps.length - 1));
  await expect(strengths).not.toHaveText(atStart);

  await page.getByLabel("Timeline").fill("5");
  await radio(page, "Americans").check();
  await button(page, "Link to this moment").click();
  await page.goto(await page.getByRole("textbox", { name: "Link to this moment" }).inputValue());
  await expect(screen).toHaveAttribute("data-step", "5");
  await expect(radio(page, "Americans")).toBeChecked();

  const download = page.waitForEvent("download");
  await button(page, "Download the record").click();
  expect(JSON.parse(readFileSync(await (await download).path(), "utf8"))).toEqual(record);

  const forgeries = [
    [record.diceSecret, "0".repeat(64), "The secret does not give the published hash"],
    [nonces[0], nonces[0].toUpperCase(), "is not the one that the secret gives"],
  ];
  for (const [real, forged, fault] of forgeries) {
    await page.route("**/record", async (route) => {
      const body = await (await route.fetch()).body();
      body.write(forged, body.indexOf(real));
      await route.fulfill({ body, contentType: "application/x-protobuf" });
    });
    await page.reload();
    await expect(page.locator(".dice-check")).toContainText(fault);
  }
});

test("a side's replay keeps its fog, and the truth lifts it", async ({ person, server, seat }) => {
  const { id, record } = await finishedGame({ server, seat }, "stoney-creek", async (seats) => {
    for (const player of seats) await player.submit((await player.suggest())[0]);
  });
  const { page } = await person();
  await page.goto(`/m/${id}/replay?view=american&at=${record.steps.length - 2}`);
  await tab(page, "Log").click();
  await expect(page.locator(".log li").first()).toBeVisible();
  const rolls = page.locator(".log .side-red").getByRole("img", { name: /^Rolled/ });
  await expect(rolls).toHaveCount(0);
  await radio(page, "The truth").check();
  await expect(rolls.first()).toBeVisible();
});

test("on a plain-HTTP LAN page a link is copied, and the dice are held to the hash shown at the start", async ({
  person,
  server,
}) => {
  const { page } = await person(undefined, { baseURL: `http://lan.test:${server.port}` });
  await page.goto("/new/tippecanoe");
  expect(await page.evaluate(() => window.isSecureContext)).toBe(false);
  await page.getByLabel("Your name").fill("Ann");
  await radio(page, "Private").check();
  await button(page, "Get a link to send").click();
  await button(page, "Copy").click();
  await expect(button(page, "Copied")).toBeVisible();
  await expect(page.getByText("only on this computer")).toHaveCount(0);

  await page.getByText("Nobody coming?").click();
  await button(page, "Random bot").click();
  await takeCommand(page);
  await fromMenu(page, "Resign");
  await button(page, "Resign").click();
  await page.getByRole("link", { name: "Replay" }).click();
  await expect(page.locator(".dice-check")).toContainText(/The dice check.*when you sat down/);
  await expect(page.locator(".dice-check")).not.toContainText("all 0");
  await button(page, "Link to this moment").click();
  await expect(page.getByRole("dialog")).toContainText("opens only for its players");

  await page.evaluate(() => {
    const key = Object.keys(localStorage).find((name) => name.includes("pledge"));
    localStorage[key] = JSON.stringify({ hash: "another" });
  });
  await page.reload();
  await expect(page.locator(".dice-check")).toContainText("not the one that you were shown");
});
