import { expect, expectAccessible, hastily, look, phone, test } from "./support/fixtures.js";
import { frozenScenarios, Table } from "./support/tabletop-table.js";

test.use({ serverFlags: frozenScenarios });

const historical = { tabletop: { setUp: {} } };

/** Ann has the British on the drill ground, and the Americans have set up. */
async function sitDown({ person, server, seat }, device) {
  const [ann, ben] = [await person("Ann", device), await server.guest("Ben")];
  const match = await server.startMatch({ scenario: "drill-ground", seats: { british: ann, american: ben } });
  const enemy = await seat(match, ben, "american");
  await enemy.submit(historical);
  return { table: await Table.open(ann, match), page: ann.page, enemy };
}

async function reach(table, phase) {
  if (await table.button("Accept the standard set-up").isVisible()) await table.acceptSetUp();
  while ((await table.phase()) !== phase) await table.endPhase();
}

test("B2: a set-up of one's own is dragged, refused outside its zone, and kept", async ({ person, server, seat }) => {
  const { table, page } = await sitDown({ person, server, seat });
  await table.drag("Fencibles", [32, 10]);
  await expect(table.proposal).toContainText("Fencibles");
  await expect(table.button(/^Confirm set-up/)).toBeDisabled();
  await table.proposal.getByRole("link", { name: "Rule B2" }).click();
  await expect(page.getByRole("dialog")).toContainText("inside its zone");
  await page.keyboard.press("Escape");

  await table.drag("Fencibles", [14, 12]);
  await table.turnToward([14, 18]);
  await table.button("Form column").click();
  await page.getByRole("group", { name: "If charged" }).getByRole("button", { name: "Hold" }).click();
  await expect(table.button("Hold")).toHaveAttribute("aria-pressed", "true");
  await look(page, "tabletop-own-set-up");
  await page.reload();
  await table.expectAt("Fencibles", [14, 12]);
  await expectAccessible(page);
  await table.confirm();

  await page.reload();
  await table.expectAt("Fencibles", [14, 12]);
  expect((await table.pose("Fencibles")).facing).toBe(0);
  await table.click("Fencibles");
  await expect(table.panel.locator("> .stats")).toContainText("Column");
});

test("a hinted set-up is drawn over the draft, and what is drawn is what is sent", async ({ person, server }) => {
  const ann = await person("Ann");
  const match = await server.startMatch({ scenario: "drill-ground", seats: { british: ann, american: "recruit" } });
  const [table, { page }] = [await Table.open(ann, match), ann];
  const doIt = table.button("Do it");
  const hint = async () => {
    await page.keyboard.press("h");
    await expect(doIt).toBeVisible();
    await expect.poll(async () => (await table.pose("Fencibles")).y).toBeGreaterThan(5);
  };

  await table.drag("Fencibles", [14, 4]);
  await hint();
  await table.button("Dismiss the hint").click();
  await table.expectAt("Fencibles", [14, 4]);

  await hint();
  await table.drag("Fencibles", [14, 4]);
  await expect(doIt).toBeHidden();

  await test.step("a double click on Start again accepts nothing", async () => {
    await hastily(page, () => table.button("Start again").dblclick());
    await expect(table.button("Accept the standard set-up")).toBeVisible();
  });

  await test.step("a tag at the edge stays on the table", async () => {
    await table.drag("Fencibles", [12, 0.6]);
    await table.turnToward([12, 8]);
    const [, edge] = await table.pixel([12, 0]);
    await expect.poll(async () => (await table.tag("Fencibles").boundingBox()).y + 16).toBeLessThan(edge);
  });

  await hint();
  const drawn = await table.pose("Fencibles");
  await doIt.click();
  await expect.poll(() => table.phase()).toBeTruthy();
  expect(await table.pose("Fencibles")).toEqual(drawn);
});

test("B19: a drag is drawn at once, trimmed, priced, and made only when confirmed", async ({
  person,
  server,
  seat,
}) => {
  const { table, page } = await sitDown({ person, server, seat });
  await reach(table, "Move");
  const seq = await table.screen.getAttribute("data-seq");

  await table.pull("Fusiliers", [24, 34]);
  await table.expectAt("Fusiliers", [24, 34]);
  await expect(table.proposal).toContainText("rough ground");
  await look(page, "tabletop-dragging");
  await page.mouse.up();
  // Two inches of open ground, and the other seven at double cost.
  await table.expectAt("Fusiliers", [13.5, 34]);
  await look(page, "tabletop-trimmed");

  await page.locator(".end-phase").click();
  await expect(page.getByRole("dialog")).toContainText("not confirmed");
  await page.getByRole("dialog").getByRole("button", { name: "Cancel" }).click();
  await page.locator("[data-control=discard]").click();
  await table.expectAt("Fusiliers", [8, 34]);
  await expect(table.screen).toHaveAttribute("data-seq", seq);

  await table.drag("Fusiliers", [24, 34]);
  await table.expectAt("Fusiliers", [13.5, 34]);
  const shown = await table.pose("Fusiliers");
  await table.ordering(() => page.locator("[data-control=confirm]").click());
  await expect(table.proposal).toBeHidden();
  expect(await table.pose("Fusiliers")).toEqual(shown);

  await test.step("a click on the ground only draws a move, however far off", async () => {
    const before = await table.screen.getAttribute("data-seq");
    await table.click("Fencibles");
    await table.click([45, 5]);
    await expect(table.proposal).toContainText("Goes as far as its move allows");
    await page.keyboard.press("Escape");
    await table.click([22, 6]);
    await expect(table.button(/^Confirm move/)).toBeEnabled();
    await page.reload();
    await table.expectAt("Fencibles", [22, 6]);
    await expect(table.screen).toHaveAttribute("data-seq", before);
    await table.confirm();
    await table.expectAt("Fencibles", [22, 6]);
  });

  await test.step("B15: a commander stops short of capture, and other dangers are marked", async () => {
    await table.drag("Colonel", [27.5, 19]);
    await expect(table.proposal).toContainText("Stops short of the enemy");
    await page.keyboard.press("Escape");
    await table.drag("Colonel", [21, 20]);
    await table.drag("Grenadiers", [17.5, 20]);
    await expect(table.proposal).toContainText("Colonel: Beside a unit that draws back");
    await expect(table.tag("Colonel at risk")).toBeVisible();
    await look(page, "tabletop-commander-at-risk");
    await page.keyboard.press("Escape");
    await page.keyboard.press("Escape");
  });

  await test.step("N14: one with a warning waits", async () => {
    await table.click("Grenadiers");
    await table.click([16.5, 23]);
    await expect(table.proposal.getByRole("link", { name: "Rule N14" }).first()).toBeVisible();
    await page.keyboard.press("Escape");
    await table.expectAt("Grenadiers", [20, 20]);
  });

  await test.step("B6: guns unlimber, and then only turn", async () => {
    await table.click("Battery");
    await table.button("Unlimber").focus();
    await hastily(page, async () => {
      await page.keyboard.press("Enter");
      await expect(table.button(/^Confirm: unlimber/)).toBeEnabled();
      await page.keyboard.press("Enter");
    });
    await table.confirm();
    await expect(table.panel.locator("> .stats")).toContainText("Deployed");
    await table.turnToward([12, 12]);
    await table.confirm();
    expect(await table.pose("Battery")).toEqual({ x: 6, y: 6, facing: 45 });
  });
});

test("several units move together, and the ruler tells nobody", async ({ person, server, seat }) => {
  const { table, page } = await sitDown({ person, server, seat });
  await reach(table, "Move");
  await page.keyboard.down("Shift");
  await table.drag([13, 25], [23, 7]);
  await page.keyboard.up("Shift");
  await expect(table.panel).toContainText("3 pieces together");
  await table.drag("Grenadiers", [22, 17]);
  await table.expectAt("Colonel", [18, 17]);
  await look(page, "tabletop-group");

  await test.step("with the server down the draft waits, and is not sent on its return", async () => {
    await server.kill();
    await expect(table.button(/^Confirm 3 moves/)).toBeDisabled();
    await page.keyboard.press("Enter");
    await server.start();
    await expect(table.button(/^Confirm 3 moves/)).toBeEnabled();
  });
  await table.confirm("Confirm 3 moves");
  await expect(table.proposal).toBeHidden();
  await table.expectAt("Grenadiers", [22, 17]);
  await table.expectAt("Fencibles", [22, 7]);
  await table.expectAt("Colonel", [18, 17]);

  await test.step("B26: a unit far from the rest advances to its own front, at its own pace", async () => {
    await table.drag("Fusiliers", [7, 35]);
    await table.turnToward([7, 39]);
    await table.button("All").click();
    await table.button("Advance").click();
    await expect(table.button(/^Confirm \d moves/)).toBeEnabled();
    await look(page, "tabletop-scattered");
    const apart = await table.pose("Fusiliers");
    expect(apart.x).toBeLessThan(9);
    expect(apart.y).toBeGreaterThan(36);
    await table.expectAt("Battery", [12, 6]);
    await page.keyboard.press("Escape");
    await page.keyboard.press("Escape");
  });

  const wire = await page.context().newCDPSession(page);
  const sent = [];
  wire.on("Network.webSocketFrameSent", ({ response }) => sent.push(Buffer.from(response.payloadData, "base64")));
  await wire.send("Network.enable");
  // A ping is two bytes.
  const questions = () => sent.filter((frame) => frame.length > 2).length;
  await table.button("Ruler").click();
  await table.drag("Grenadiers", [34, 22]);
  await expect(page.locator(".tt-ruler")).toHaveText("13″");
  await look(page, "tabletop-ruler");
  await table.expectAt("Grenadiers", [22, 17]);
  await page.keyboard.press("Escape");
  await expect(page.locator(".tt-ruler")).toBeHidden();
  await table.click("Battery");
  await expect(table.button("Unlimber")).toBeVisible();
  expect(questions(), "only the Battery's offers were asked for").toBe(1);
});

test("B26: a facing is proposed with a move, can be changed, and shares its line of the log", async ({
  person,
  server,
  seat,
}) => {
  const { table, page } = await sitDown({ person, server, seat });
  await reach(table, "Move");
  const facing = async () => (await table.pose("Fencibles")).facing;
  await table.drag("Fencibles", [22, 14]);
  await expect.poll(facing, "toward the Picket").toBe(45);
  await table.button("Go without turning").click();
  await expect.poll(facing).toBe(90);
  await table.turnToward([30, 6]);
  await table.drag("Fencibles", [22, 12]);
  await table.confirm();
  expect(await facing(), "the player's facing outlasts another push").toBe(135);
  await expect(table.log).toContainText('Fencibles moved 2.8" and turned to face south-east.');

  await test.step("a commander who is picked twice brings his command, as the key does", async () => {
    await table.click("Colonel");
    await table.click("Colonel");
    await expect(table.button("All")).toHaveAttribute("aria-pressed", "true");
    await page.keyboard.press("Escape");
    await page.keyboard.press("c");
    await expect(table.panel).toContainText("5 pieces together");
  });
});

test("a table far wider than the screen opens on one's own troops", async ({ person, server, seat }) => {
  const [ann, ben] = [await person("Ann", phone), await server.guest("Ben")];
  const match = await server.startMatch({ scenario: "wide-plain", seats: { west: ann, east: ben } });
  await (await seat(match, ben, "east")).submit(historical);
  const table = await Table.open(ann, match);
  await expect(table.piece("Grenadiers")).toBeInViewport();
  await table.acceptSetUp();
  await expect(table.piece("Picket")).toBeAttached();
  await expect(table.button("Next unit")).toBeEnabled();
  await expect(table.piece("Grenadiers")).toBeInViewport();
});

test("B12, B10, N2: odds come before a charge or a volley, and refusals say why", async ({ person, server, seat }) => {
  const { table, page } = await sitDown({ person, server, seat });
  await reach(table, "Charge");
  await table.drag("Fusiliers", [12, 30]);
  await expect(page.getByRole("alert").getByRole("link", { name: "Rule B3" })).toBeVisible();

  await expect(table.panel).toContainText("Why it cannot charge 1 enemy");
  await table.click("Picket");
  await expect(table.proposal.locator(".refusal").getByRole("link", { name: "Rule N1" })).toBeVisible();

  await table.click("Grenadiers");
  await expect(table.proposal).toContainText(/goes in\d+%then wins\d+%.*their fire\d/);
  await expect(table.proposal).toContainText("They may fire as you close");
  await table.ordering(() => table.click("Picket"));
  await expect(page.locator(".tt-arrow.declared")).toHaveCount(1);
  await look(page, "tabletop-charge");
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await expect(page.getByRole("list", { name: "Charges" })).toContainText(/will charge Picket\d+% to go in, then \d+%/);
  await table.click("Grenadiers");
  await table.confirm("Take back the charge");
  await expect(page.locator(".tt-arrow.declared")).toHaveCount(0);

  await reach(table, "Move");

  await table.drag("Fencibles", [23, 10]);
  await table.turnToward([23, 20]);
  await table.confirm();
  await reach(table, "Fire");

  await table.click("Battery");
  await expect(table.panel.getByRole("link", { name: "Rule B10" })).toBeVisible();
  await table.click("Grenadiers");
  await expect(table.proposal).toContainText("dice8to hit4+no cover–each die50%expected loss4.0");
  await expect(page.locator(".tt-sights.aimed")).toHaveCount(1);
  await expect(page.locator(".tt-chip")).toHaveCount(0);
  await table.ordering(() => table.click("Picket"));
  await expect(table.log.getByRole("img", { name: /^Rolled (\d, ){7}\d$/ })).toBeVisible();

  await table.click("Fencibles");
  await expect(table.proposal).toContainText("17% risk of friendly fire, into Grenadiers");
  await hastily(page, async () => {
    await table.click("Picket");
    await expect(table.proposal).toContainText("again to fire");
    await table.click("Picket");
  });
  await look(page, "tabletop-friends-at-risk");
  await expectAccessible(page);
  await table.ordering(() => table.click("Picket"));
  await expect(table.log).toContainText("Fencibles");
});

test("N1, K2: out of sight, a shooter is a flash and the rest are ghosts", async ({ person, server, seat }) => {
  const [ann, ben] = [await server.guest("Ann"), await person("Ben")];
  const match = await server.startMatch({ scenario: "drill-ground", seats: { british: ann, american: ben } });
  const enemy = await seat(match, ann, "british");
  await enemy.submit(historical);
  const table = await Table.open(ben, match);
  await table.acceptSetUp();
  const fire = { tabletop: { fire: { unit: 1, target: 5 } } };
  await expect.poll(() => enemy.awaited).toEqual(["british"]);
  for (const order of [{ endPhase: {} }, { endPhase: {} }, fire]) await enemy.submit(order);
  await enemy.playTurn((orders) => orders.find(({ endPhase }) => endPhase));
  await expect(table.screen).toHaveAttribute("data-awaited", "true");
  await test.step("the dispatch tells of the losses", async () => {
    await expect(ben.page.locator(".dispatch")).toContainText(/Picket/);
    await look(ben.page, "tabletop-dispatch");
  });
  await reach(table, "Move");

  await table.drag("Picket", [44, 20]);
  await table.confirm();
  await expect(table.piece("Grenadiers")).toBeHidden();
  await table.click("seen by their flashes");
  await expect(table.panel).toContainText("Only their firing shows");
  await expect(table.panel).not.toContainText("Grenadiers");
  await look(ben.page, "tabletop-flash-and-ghosts");
  await table.click([20, 10]);
  await expect(table.panel).toContainText(/Fencibles.*Last seen here on turn 1/);
});

test("a turn is played by touch", async ({ person, server, seat }) => {
  const { table, page } = await sitDown({ person, server, seat }, phone);
  await table.ordering(() => table.button("Accept the standard set-up").tap());
  await table.tap("Grenadiers");
  await expect(table.proposal.getByText("their fire", { exact: true })).toBeInViewport({ ratio: 1 });
  await look(page, "tabletop-phone-charge");
  await reach(table, "Move");
  await table.swipe("Grenadiers", [23, 20]);
  await table.expectAt("Grenadiers", [23, 20]);
  await look(page, "tabletop-phone-move");
  await expectAccessible(page);
  await table.ordering(() => page.locator("[data-control=confirm]").tap());

  await table.tap("Fencibles");
  await table.tap([18, 7]);
  await table.expectAt("Fencibles", [18, 7]);
  await table.button("Cancel").tap();

  await test.step("a tap under a name tag is on the ground", async () => {
    await table.expectAt("Fencibles", [20, 10]);
    await table.tag("Fencibles").tap({ force: true });
    await expect(table.button(/^Confirm move/)).toBeVisible();
    await table.button("Cancel").tap();
  });
  await test.step("so is one on the turning handle", async () => {
    await table.tap(await table.handle());
    await expect(table.button(/^Confirm move/)).toBeEnabled();
    await look(page, "tabletop-phone-ahead");
    await table.button("Cancel").tap();
  });
  await test.step("a pinch that starts on a unit zooms, and moves nothing", async () => {
    const inchPixels = async () => (await table.pixel([1, 0]))[0] - (await table.pixel([0, 0]))[0];
    const [[x, y], before] = [await table.pixel("Fencibles"), await inchPixels()];
    const fingers = (left, right) => [left, right].map((by) => [x + by, y]);
    await table.touch([[x, y]], [[x - 20, y]], fingers(-20, 80), fingers(-25, 90), fingers(-30, 100));
    expect(await inchPixels()).toBeGreaterThan(before * 1.1);
    await table.expectAt("Fencibles", [20, 10]);
    await expect(table.proposal).toBeHidden();
    await page.keyboard.press("0");
  });
  await reach(table, "Fire");

  await table.tap("Grenadiers");
  const fire = table.button(/^Fire at Picket/);
  await expect(table.proposal.getByText("expected loss")).toBeInViewport();
  await expect(fire).toBeInViewport({ ratio: 1 });
  await look(page, "tabletop-phone-fire");
  await table.tap("Picket");
  await table.ordering(() => fire.tap());
  await page.getByRole("tab", { name: "Log" }).tap();
  await expect(table.log).toContainText(/Grenadiers.*Picket/);
});

test("a turn is played by keyboard alone, without motion", async ({ person, server, seat }) => {
  const { table, page } = await sitDown({ person, server, seat }, { reducedMotion: "reduce", colorScheme: "dark" });
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const tabTo = async (control) => {
    const focused = () => control.evaluate((element) => element === document.activeElement);
    for (let presses = 0; presses < 80 && !(await focused()); presses++) await press("Tab");
    await expect(control).toBeFocused();
  };
  const spoken = page.getByRole("log", { name: "Announcements" });

  await tabTo(table.button("Accept the standard set-up"));
  await table.ordering(() => press("Enter"));
  await table.ordering(() => press("e"));
  await table.expectPhase("Move");

  await tabTo(page.getByRole("tab", { name: "Log" }));
  await press("ArrowRight");
  await expect(page.getByRole("region", { name: "Americans" })).toContainText(/Reserve.*Not seen/);
  await tabTo(table.button(/^Grenadiers 24 figures, line, formed; 20″ east, 20″ north, facing east Can act/));
  await press("Enter", "ArrowRight", "ArrowRight", "ArrowUp", "w");
  await expect(spoken).toContainText("To 22″ east, 21″ north");
  await expectAccessible(page);
  await look(page, "tabletop-keyboard");
  await table.ordering(() => press("Enter"));
  expect(await table.pose("Grenadiers")).toEqual({ x: 22, y: 21, facing: 105 });
  await expect(page.locator("body")).not.toBeFocused();

  await press("n");
  await expect(table.panel.getByRole("heading")).toHaveText("Fusiliers");
  await press("r", "ArrowUp", "ArrowUp");
  await expect(page.locator(".tt-ruler")).toHaveText("2″");
  await press("Escape");
  await table.ordering(() => press("e"));

  await table.expectPhase("Fire");
  await press("n");
  await expect(spoken).toContainText("Grenadiers: fire at Picket. 8 dice, expected loss 4.0.");
  await table.ordering(() => press("Enter"));
  await expect(spoken).toContainText(/Enter confirms\..*Grenadiers fire/);
  expect(await page.evaluate(() => document.getAnimations().length)).toBe(0);
});
