import { expect, expectAccessible, look, openMatch, test } from "./support/fixtures.js";
import { HexTable, sitAtHexes } from "./support/hex-table.js";

const endTurn = { hex: { endTurn: {} } };

async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

test("a move is two clicks, its facing can be changed, and it can be undone", async ({ server, person }) => {
  const ann = await person("Ann");
  const { table } = await sitAtHexes(server, "picket-line", ann);
  const foot = table.unit("2nd Foot");

  await foot.click();
  await table.destination("3,3").click();
  await expect(foot).toHaveAttribute("data-hex", "3,3");
  await expect(foot).toHaveAttribute("data-facing", "east");
  await look(ann.page, "hex-moved");

  await ann.page.locator('.hex-handle[data-facing="north-west"]').click();
  await expect(foot).toHaveAttribute("data-facing", "north-west");
  await expect(foot).toHaveAttribute("data-hex", "3,3");

  await table.button("Undo").click();
  await expect(foot).toHaveAttribute("data-hex", "2,3");
  await expect(foot).toHaveAttribute("data-facing", "east");

  await test.step("a drag out of the hex sets the facing at once", async () => {
    const [x, y] = await middleOf(table.destination("3,3"));
    await ann.page.mouse.move(x, y);
    await ann.page.mouse.down();
    await ann.page.mouse.move(x - 40, y + 70, { steps: 3 });
    await ann.page.mouse.up();
    await expect(foot).toHaveAttribute("data-facing", "south-west");
    await expect(foot).toHaveAttribute("data-hex", "3,3");
  });

  await test.step("a counter can be dragged", async () => {
    await table.select("3rd Foot");
    await table.unit("3rd Foot").dragTo(table.destination("3,4"));
    await expect(table.unit("3rd Foot")).toHaveAttribute("data-hex", "3,4");
  });

  await test.step("a unit turns on the spot from its card", async () => {
    await table.select("1st Foot");
    await table.button("Face west").click();
    await expect(table.unit("1st Foot")).toHaveAttribute("data-facing", "west");
    await expect(table.unit("1st Foot")).toHaveAttribute("data-hex", "2,2");
  });
});

test("a shot is two clicks, and is rolled at the odds that were shown", async ({ server, person }) => {
  const ann = await person("Ann");
  const { table } = await sitAtHexes(server, "tippecanoe", ann);
  await expect(table.armed).toHaveCount(6);
  await look(ann.page, "hex-volley");

  await table.select("Mohawk");
  const target = table.unit(await table.targets.first().getAttribute("data-name"));
  await target.hover();
  const slip = ann.page.locator(".hex-odds-slip");
  await expect(slip).toContainText("Expected loss");
  await expect(slip).toContainText("cannot be undone");
  const [, chance, needed] = (await slip.locator(".hex-strike").textContent()).match(/(\d+)%To hit roll (\d+)/);
  expect(Number(chance)).toBe((21 - Number(needed)) * 5);
  await expect(table.targets.first()).toHaveText(`${chance}%`);
  const modifiers = await slip.locator(".hex-modifiers li").allTextContents();
  expect(modifiers.join()).toMatch(/attack.*Tenskwatawa/);
  await look(ann.page, "hex-odds");

  await table.ordering(() => target.click());
  await expect(table.log).toContainText(`${modifiers.join(" ")} = `);
  await expect(table.log).toContainText(`needed a roll of ${needed}`);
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
  await expect(page.getByRole("dialog")).toContainText(/opening volley/i);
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
  await expect(page.getByRole("alert")).toContainText("Burnett's Creek");
  await expect(page.getByRole("alert").getByRole("link", { name: "Rule H9" })).toBeVisible();
  await expect(table.unit("Kickapoo 1")).toHaveAttribute("data-hex", "4,3");
});

test("a rush picks its step, an assault is fought out, and cavalry rides on", async ({ server, person, seat }) => {
  const ann = await person("Ann");
  const { id, rival, table } = await sitAtHexes(server, "picket-line", ann);
  await table.move("3rd Foot", "3,4");
  await table.move("2nd Foot", "3,3");
  await table.endPhase();

  await table.select("2nd Foot");
  await table.unit("South Picket").click();
  await expect(table.order).toContainText("The defender fires first");
  await expect(table.destinations).toHaveCount(2);
  await table.button("Rush via 4,4").click();
  await look(ann.page, "hex-rush");
  await table.ordering(() => table.button("Rush", table.order).click());
  await expect(table.log).toContainText("2nd Foot rushed South Picket by way of 4,4");
  await expect(table.log).toContainText("South Picket fired into the charge of 2nd Foot");

  await table.endPhase();
  await table.move("Dragoons", "4,1");
  await table.unit("North Picket").click();
  await table.button("By assault").click();
  await expect(table.order).toContainText("The defender strikes back");
  await look(ann.page, "hex-assault");
  await table.ordering(() => table.button("Assault", table.order).click());
  await expect(table.log).toContainText("Dragoons assaulted North Picket");

  await expect(ann.page.getByRole("article", { name: "Dragoons" })).toContainText("may move at once");
  await look(ann.page, "hex-further-move");
  await table.give(table.destination("3,0"));
  await expect(table.log).toContainText("Dragoons moved on to 3,0");

  await table.end();
  await (await seat(id, rival, "red")).submit(endTurn);
  await expect(table.log).toContainText("Turn 2: Blue");
});

test("a standing order to ask puts the evasion question to the owner", async ({ server, person }) => {
  const [ann, bob] = [await person("Ann"), await person("Bob")];
  const { id, table: nations } = await sitAtHexes(server, "tippecanoe", ann, { rival: bob });
  await openMatch(bob.page, id);
  const americans = new HexTable(bob.page);
  await americans.button("Ask me").click();
  await expect(americans.button("Ask me")).toHaveAttribute("aria-pressed", "true");

  await nations.end("End volley");
  await nations.endPhase();
  const geiger = "Geiger's Kentucky Riflemen";
  await nations.attack("Kickapoo 3", geiger);
  const question = bob.page.getByRole("region", { name: "Evade or stand?" });
  await expect(question).toContainText("If you stand, expect to lose");
  await expect(bob.page.locator(".deadline")).toContainText(/\d:\d\d left to answer/);
  await expect(nations.screen).toHaveAttribute("data-awaited", "false");
  await look(bob.page, "hex-question");
  await expectAccessible(bob.page);
  await americans.button("Stand and fight").click();
  await expect(nations.log).toContainText(`${geiger} stood to fight`);

  const robb = "Robb's Indiana Riflemen";
  await nations.attack("Mohawk", robb);
  const refuge = await americans.destinations.first().getAttribute("data-hex");
  await americans.destination(refuge).click();
  await expect(nations.unit(robb)).toHaveAttribute("data-hex", refuge);
  await expect(nations.log).toContainText(`${robb} evaded to ${refuge}`);
});
