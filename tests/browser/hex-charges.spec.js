import { fileURLToPath } from "node:url";
import { expect, expectAccessible, hastily, look, openMatch, test } from "./support/fixtures.js";
import { HexTable, sitAtHexes } from "./support/hex-table.js";

test.describe("on a host's own scenario", () => {
  test.use({ serverFlags: { scenarios: fileURLToPath(new URL("support/hex-scenarios", import.meta.url)) } });

  test("a rush picks its step, an assault takes the ground, and cavalry rides on", async ({ server, person }) => {
    const [ann, bob] = [await person("Ann"), await person("Bob", { reducedMotion: "reduce" })];
    const { id, table } = await sitAtHexes(server, "drill", ann, { rival: bob });
    await table.endPhase();

    await table.select("Foot");
    await table.unit("Stragglers").click();
    await expect(ann.page.getByRole("alert").getByRole("link", { name: "Rule H19" })).toBeVisible();
    await hastily(ann.page, () => table.unit("Guard").dblclick());
    await expect(table.order).toContainText("The defender fires first");
    await expect(table.order).toContainText("1–6 damage, 6–11 on a 20");
    await expect(table.destinations).toHaveCount(2);
    await table.button("Rush via 3,3").click();
    await table.destination("3,4").click();
    await expect(table.button("Rush via 3,4")).toHaveAttribute("aria-pressed", "true");
    await look(ann.page, "hex-rush");
    await openMatch(ann.page, id);
    await expect(table.button("Rush via 3,4")).toHaveAttribute("aria-pressed", "true");
    await expect(table.log).not.toContainText("rushed");
    await table.button("Rush", table.order).click();
    await expect(table.unit("Foot")).toHaveAttribute("data-hex", "3,4");
    await expect(table.log).toContainText("Guard fired into the charge of Foot");

    await table.select("Horse");
    await table.unit("Stragglers").click();
    await table.button("By assault").click();
    await expect(table.order).toContainText("The defender strikes back");
    await expect(table.order).toContainText("Horse advances into the Meadow at 4,0");
    await look(ann.page, "hex-assault");
    await table.button("Assault", table.order).click();
    await expect(table.log).toContainText("Stragglers broke");
    await expect(table.unit("Stragglers")).toHaveCount(0);
    await expect(table.unit("Horse")).toHaveAttribute("data-hex", "4,0");

    await expect(ann.page.getByRole("article", { name: "Horse" })).toContainText("may move at once");
    await look(ann.page, "hex-further-move");
    await table.destination("6,0").click();
    await expect(table.order).toContainText("This move ends your turn");
    await table.button("Move").click();
    await expect(table.log).toContainText("Horse moved on to 6,0");
    await expect(ann.page.getByRole("region", { name: "Reds" })).toContainText("Troops 1 of 2");

    await ann.page.getByRole("link", { name: "Rule H27" }).click();
    const rule = ann.page.getByRole("dialog");
    await expect(rule).toContainText("by the end of turn 3, the Reds win");
    await expect(rule).toContainText("A battle may give an army a breaking point");
    await expect(rule).not.toContainText(/Tippecanoe|American/);
    await look(ann.page, "hex-rule");

    await openMatch(bob.page, id);
    const worst = bob.page.getByRole("region", { name: "Dispatch" }).getByRole("listitem").first();
    await expect(worst).toHaveText("Loss Stragglers broke.");
    await worst.getByRole("button").click();
    await expect(bob.page.locator(".spotlight")).toBeVisible();
    await look(bob.page, "hex-dispatch");
  });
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
  await hastily(bob.page, () => americans.destination(refuge).dblclick());
  await expect(question).toContainText("Select that hex again");
  await americans.destination(refuge).click();
  await expect(nations.unit(robb)).toHaveAttribute("data-hex", refuge);
  await expect(nations.log).toContainText(`${robb} evaded to ${refuge}`);
});
