import { expect, expectAccessible, look, takeCommand, test } from "./support/fixtures.js";
import { HexTable } from "./support/hex-table.js";

const moves_a_turn = 1;
const attacks_a_turn = 2;

async function inTurn(table) {
  return (await table.screen.getAttribute("data-awaited")) === "true";
}

/** Steps a unit that has no target to a hex from which it has one, or else to any. */
async function advance(table, turn) {
  const idle = table.page.locator(".hex-troop.ready:not(.armed)");
  const count = await idle.count();
  if (count === 0) return;
  await table.select(await idle.nth(turn % count).getAttribute("data-name"));
  const armed = table.page.locator(".hex-destination[data-armed=true]");
  const choices = (await armed.count()) > 0 ? armed : table.destinations;
  if ((await choices.count()) > 0) await table.give(choices.first());
  else await table.deselect();
}

async function playTurn(table, turn) {
  for (let moves = 0; moves < moves_a_turn; moves++) await advance(table, turn + moves);
  for (let attacks = 0; attacks < attacks_a_turn && (await table.armed.count()) > 0; attacks++) {
    await table.page.keyboard.press("Escape");
    await table.attack(await table.armed.first().getAttribute("data-name"));
  }
  if (await inTurn(table)) await table.end();
}

test("two friends play Tippecanoe to the end by clicking, while a third watches", async ({ person }) => {
  test.setTimeout(600_000);
  const still = { reducedMotion: "reduce" };
  const [ann, bob, cat] = [await person(null, still), await person(null, still), await person(null, still)];

  await ann.page.goto("/");
  await ann.page.getByRole("link", { name: /Tippecanoe/ }).click();
  const form = ann.page.getByRole("form", { name: "New game" });
  await form.getByRole("radio", { name: "As printed" }).check();
  await expect(form).toContainText("You win if William Henry Harrison falls, or if you hold the camp after 3 turns");
  await expect(form).not.toContainText("turn 12");
  await look(ann.page, "hex-form");
  await form.getByRole("radio", { name: "Balanced" }).check();
  await expect(form).toContainText("the Americans lose 17 of their 22 troops");
  await ann.page.getByLabel("Your name").fill("Ann");
  await ann.page.getByRole("button", { name: "Get a link to send" }).click();
  await bob.page.goto(await ann.page.getByLabel("Invitation for the Americans").inputValue());
  await expect(bob.page.locator(".goal").first()).toContainText("if the First Nations run out of ammunition");
  await look(bob.page, "hex-invitation");
  await bob.page.getByLabel("Your name").fill("Bob");
  await bob.page.getByRole("button", { name: "Take the seat" }).click();
  await takeCommand(ann.page);
  await takeCommand(bob.page);
  await cat.page.goto("/");
  await cat.page.getByRole("region", { name: "Being played now" }).getByRole("link").click();
  await takeCommand(cat.page);

  const tables = [ann, bob, cat].map(({ page }) => new HexTable(page));
  const [nations, americans, watcher] = tables;
  await expect(watcher.page.locator(".hex-troop")).toHaveCount(51);
  await expect(americans.screen).toContainText("by the end of turn 12, you win");
  await expect(watcher.screen).toContainText("by the end of turn 12, the Americans win");
  await nations.attack("Mohawk");
  await expect(watcher.log).toContainText(/Mohawk fired at .*To hit: rolled \d+/);
  await nations.end("End volley");

  const over = async (table) => (await table.page.locator(".result").count()) > 0;
  for (let turn = 0, last = nations; !(await over(last)); turn++) {
    last = turn % 2 ? americans : nations;
    await last.awaited();
    await playTurn(last, turn);
  }

  const summary = await watcher.page.locator(".result-words > p:first-child").innerText();
  expect(summary).toMatch(/Americans|First Nations/);
  for (const table of [nations, americans]) {
    await expect(table.page.locator(".result-words > p:first-child")).toHaveText(summary);
    expect(await table.counters()).toEqual(await watcher.counters());
    await expect(table.ready).toHaveCount(0);
  }
  await expect(watcher.log).toContainText("returned fire");
  await look(cat.page, "hex-result");
  await expectAccessible(cat.page);

  await cat.page.getByRole("link", { name: "Replay" }).click();
  await expect(cat.page.locator(".hex-board")).toBeVisible();
  await look(cat.page, "hex-replay");
});
