import { expect, expectAccessible, look, openMatch, test } from "./support/fixtures.js";
import { sitAtHexes } from "./support/hex-table.js";
import { seqOf } from "./support/steps.js";

async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

test("a move and its facing are one order and one line of the log", async ({ server, person }) => {
  const ann = await person("Ann");
  const { table } = await sitAtHexes(server, "picket-line", ann);
  const foot = table.unit("2nd Foot");
  const start = await seqOf(ann.page);

  await foot.click();
  await table.destination("3,3").click();
  await expect(table.ghost("2nd Foot")).toHaveAttribute("data-facing", "east");
  await expect(table.order).toContainText(/To hit from there: .* \d+%/);
  await ann.page.locator('.hex-handle[data-facing="north-west"]').click();
  await expect(table.ghost("2nd Foot")).toHaveAttribute("data-facing", "north-west");
  await look(ann.page, "hex-drawn");
  await table.confirm();
  await expect(foot).toHaveAttribute("data-facing", "north-west");
  await expect(foot).toHaveAttribute("data-hex", "3,3");
  expect(await seqOf(ann.page)).toBe(start + 1);
  await expect(table.log.getByText("2nd Foot")).toHaveText(["2nd Foot moved to 3,3, facing north-west."]);

  await table.button("Undo").click();
  await expect(foot).toHaveAttribute("data-hex", "2,3");
  await expect(foot).toHaveAttribute("data-facing", "east");

  await test.step("drags and the card draw several moves, which one press gives", async () => {
    const [x, y] = await middleOf(table.destination("3,3"));
    await ann.page.mouse.move(x, y);
    await ann.page.mouse.down();
    await ann.page.mouse.move(x - 40, y + 70, { steps: 3 });
    await ann.page.mouse.up();
    await expect(table.ghost("2nd Foot")).toHaveAttribute("data-facing", "south-west");

    await table.unit("3rd Foot").click();
    await table.unit("3rd Foot").dragTo(table.destination("3,4"));
    await expect(table.ghost("3rd Foot")).toHaveAttribute("data-hex", "3,4");

    await table.unit("1st Foot").click();
    await table.button("Face west").click();
    await table.ordering(() => table.button("Move 3 units").click());
    await expect(foot).toHaveAttribute("data-hex", "3,3");
    await expect(table.unit("1st Foot")).toHaveAttribute("data-facing", "west");
    await expect(table.unit("1st Foot")).toHaveAttribute("data-hex", "2,2");
  });

  await test.step("a move that would end the turn says so, and Enter gives it after a click in the card", async () => {
    await table.ordering(() => table.button("Undo").click());
    await table.endPhase();
    await table.button("Move all").click();
    await table.button("Fall back").click();
    await expect(table.order).toContainText("This move ends your turn");
    await expect(table.screen).toHaveAttribute("data-awaited", "true");
    await table.drawn();
    await table.ordering(() => ann.page.keyboard.press("Enter"));
  });
});

test("a command moves as a body, each place can be changed, and one undo takes it back", async ({ server, person }) => {
  const ann = await person("Ann");
  const { page } = ann;
  const { id, table } = await sitAtHexes(server, "tippecanoe", ann);
  await table.end("End volley");
  const before = await table.counters();

  await table.select("White Loon");
  await table.button("Move White Loon's command").click();
  await expect(table.ghost("Miami 1")).toBeVisible();
  await expect(table.ghost("Kickapoo 1")).toHaveCount(0);
  await expect(table.order).toContainText("Not moving: White Loon. Cavalry and commanders act in the Special phase.");
  await look(page, "hex-body");
  await expectAccessible(page);

  await page.mouse.click(...(await middleOf(table.unit("William Henry Harrison"))));
  await expect(table.order).toContainText("Toward ");
  await table.drawn();
  await page.mouse.click(...(await middleOf(table.ghost("Wea 2"))));
  const hex = await table.destinations.last().getAttribute("data-hex");
  await table.destination(hex).click();
  await table.button("Face north-east").click();
  await expect(table.ghost("Wea 2")).toHaveAttribute("data-facing", "north-east");
  await look(page, "hex-body-changed");

  await openMatch(page, id);
  await table.button("End phase").click();
  await expect(page.getByRole("dialog")).toContainText("drawn a move but not confirmed it");
  await page.keyboard.press("Escape");
  await table.confirm();
  await expect(table.unit("Wea 2")).toHaveAttribute("data-hex", hex);
  await expect(table.unit("Wea 2")).toHaveAttribute("data-facing", "north-east");
  await expect(table.log.getByText(/units of White Loon's command moved/)).toHaveCount(1);

  await table.ordering(() => table.button("Undo").click());
  expect(await table.counters()).toEqual(before);
  await expect(table.button("Undo")).toBeDisabled();
});

test("a shot is two clicks, and is rolled at the odds that were shown", async ({ server, person }) => {
  const ann = await person("Ann");
  const { table } = await sitAtHexes(server, "tippecanoe", ann);
  await expect(table.armed).toHaveCount(6);
  await look(ann.page, "hex-volley");

  await table.select("Mohawk");
  await expect(ann.page.getByRole("list", { name: "Attacks" })).toContainText("%");
  await expect(ann.page.locator(".hex-board")).not.toContainText("%");
  await look(ann.page, "hex-targets");
  const target = table.unit(await table.targets.first().getAttribute("data-name"));
  await target.hover();
  const slip = ann.page.getByRole("region", { name: "Selected" }).getByRole("region", { name: "Odds" });
  await expect(slip).toContainText("Expected loss");
  await expect(slip).toContainText("cannot be undone");
  const [, chance, needed] = (await slip.locator(".hex-strike").textContent()).match(/(\d+)%To hit roll (\d+)/);
  expect(Number(chance)).toBe((21 - Number(needed)) * 5);
  const modifiers = await slip.locator(".hex-modifiers .modifier").allTextContents();
  expect(modifiers.join()).toMatch(/attack.*Tenskwatawa/);
  await expect(ann.page.getByText("Expected loss")).toHaveCount(1);
  await look(ann.page, "hex-odds");

  await table.ordering(() => target.click());
  await expect(table.log).toContainText(`needed ${needed} or more with ${modifiers.join(", ")}.`);
  await expect(table.log.getByRole("img", { name: /^Rolled \d+/ })).toBeVisible();
  await expect(table.armed).toHaveCount(5);
  await expect(table.button("Undo")).toBeDisabled();
});

test("the first shot of a phase warns that it ends movement, and shows the return fire", async ({ server, person }) => {
  const ann = await person("Ann", { colorScheme: "dark" });
  const { table } = await sitAtHexes(server, "picket-line", ann);
  await table.move("2nd Foot", "3,3");
  await table.unit("Centre Picket").click();

  await expect(table.order).toContainText("ends movement");
  await expect(table.order).toContainText(/\d+%Return fire/);
  await expect(table.log).not.toContainText("fired");
  await look(ann.page, "hex-warning-dark");
  await expectAccessible(ann.page);

  await server.kill();
  await expect(table.button("Fire")).toBeDisabled();
  await table.unit("Centre Picket").click();
  await server.start();
  await expect(table.button("Fire")).toBeEnabled({ timeout: 30_000 });
  await expect(table.log).not.toContainText("fired");

  await table.button("Fire").click();
  await expect(table.log).toContainText("2nd Foot fired at Centre Picket");
});

test("what is not allowed says why, and links to its rule", async ({ server, person }) => {
  const ann = await person("Ann");
  const { page } = ann;
  const { table } = await sitAtHexes(server, "tippecanoe", ann);

  await table.select("Miami 1");
  const barred = page.getByRole("list", { name: "Not allowed" });
  await barred.getByRole("link", { name: "Rule H2", exact: true }).first().click();
  await expect(page.getByRole("dialog")).toContainText(/Printed.*volley/);
  await page.keyboard.press("Escape");

  await table.select("Mohawk");
  await table.unit("Indiana Militia 3").click();
  await expect(page.getByRole("alert").getByRole("link", { name: "Rule H12" })).toBeVisible();
  await look(page, "hex-refusal");
  await expectAccessible(page);

  await table.deselect();
  await table.end("End volley");
  await table.select("Kickapoo 1");
  const [x, y] = await middleOf(table.unit("Kickapoo 1"));
  const { width } = await table.destinations.first().boundingBox();
  await page.mouse.click(x - width * 1.1, y);
  await expect(page.getByRole("alert")).toContainText("cannot be entered");
  await expect(page.getByRole("alert").getByRole("link", { name: "Rule H9" })).toBeVisible();
  await expect(table.unit("Kickapoo 1")).toHaveAttribute("data-hex", "4,3");
});
