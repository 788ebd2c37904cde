import {
  expect,
  expectAccessible,
  look,
  openMatch,
  phone,
  takeCommand,
  test,
  withoutMotion,
} from "./support/fixtures.js";
import { HexTable } from "./support/hex-table.js";
import { button, endPhase, fromMenu, heading, radio, say, tab } from "./support/steps.js";
import { Table } from "./support/tabletop-table.js";

test.use(withoutMotion);

const team = (page) => page.getByRole("list", { name: "Your team" }).getByRole("listitem");
const seatRow = (page, name) => page.getByRole("listitem", { name, exact: true });
const expectAwaited = (page, awaited) =>
  expect(page.locator(".match")).toHaveAttribute("data-awaited", String(awaited));

function nightAttack(server, seats) {
  return server.startMatch({ scenario: "stoney-creek", teams: [{ side: "british", players: 2 }], seats });
}

test("a team game is made, its commanders dealt and each seat filled", async ({ person }) => {
  const [ann, ben] = [(await person("Ann")).page, (await person("Ben", phone)).page];
  await ann.goto("/new/stoney-creek");
  await radio(ann, "Teams").check();
  const british = ann.getByRole("group", { name: "British", exact: true });
  const seats = await british.getByRole("combobox").all();
  for (const seat of seats) await seat.selectOption("Captain");
  await expect(british).toContainText("Seat 2 needs a commander.");
  await button(ann, "Get the links to send").click();
  await expect(ann.getByRole("alert").first()).toContainText("needs a commander");
  await seats.at(-1).selectOption("Seat 2");
  const commander = await seats.at(-1).evaluate((select) => select.previousElementSibling.firstChild.textContent);
  await expectAccessible(ann);
  await look(ann, "teams-form");
  await button(ann, "Get the links to send").click();

  await expect(ann.getByLabel(/^Invitation for/)).toHaveCount(3);
  await expect(ann.getByText("This link works only on this computer")).toHaveCount(1);
  await expect(seatRow(ann, "British, seat 1")).toContainText("Ann (you) Captain");
  await expectAccessible(ann);
  await look(ann, "teams-waiting");
  await ben.goto(await ann.getByLabel("Invitation for the British, seat 2").inputValue());
  await expect(ben.getByText(`Your command: ${commander}.`)).toBeVisible();
  await expectAccessible(ben);
  await look(ben, "teams-invitation");
  await button(ben, "Take the seat").click();
  await expect(seatRow(ann, "British, seat 2")).toContainText("Ben");
  for (const name of ["Americans, seat 1", "Americans, seat 2"]) {
    await button(seatRow(ann, name), "Fill it now").click();
    await expect(ann.getByRole("dialog").getByRole("button", { name: /myself|Recruit/ })).toHaveText(["Recruit bot"]);
    await button(ann.getByRole("dialog"), "Recruit bot").click();
  }
  await expect(ben.getByRole("dialog")).toContainText(`Your command: ${commander}.`);
  await takeCommand(ben);
  await expect(ben.locator('.side-badge[data-side="british"]')).toContainText("Ann, Ben");
  await look(ben, "teams-phone");
});

test("team-mates set up together, say when they are ready, and the captain ends a phase", async ({
  person,
  server,
}) => {
  const [ann, ben, cat] = [await person("Ann"), await person("Ben"), await person("Cat")];
  const id = await nightAttack(server, { british: ann, british_2: ben, american: cat });
  const [captain, mate, enemy] = [await Table.open(ann, id), await Table.open(ben, id), await Table.open(cat, id)];
  const acceptSetUp = (table) => table.ordering(() => table.button("Accept the set-up as it stands").click());

  await test.step("each places their own pieces, and can show them", async () => {
    const name = await ben.page.locator(".tt-piece.movable:not(.leader)").last().getAttribute("data-name");
    await expect(captain.piece(name)).toHaveClass(/teammate/);
    await expect(captain.piece(name)).not.toHaveClass(/movable/);
    const [x, y] = await mate.place(name);
    await mate.drag(name, [x - 2, y]);
    await mate.confirm("Show my team");
    await captain.expectAt(name, [x - 2, y]);
    await expect(team(ann.page)).toHaveText(["Ann not ready", "Ben not ready"]);
    await look(ann.page, "teams-set-up");
  });

  await test.step("ready can be taken back, and the enemy is told nothing", async () => {
    await enemy.acceptSetUp();
    const seq = await enemy.screen.getAttribute("data-seq");
    await acceptSetUp(mate);
    await expect(team(ann.page)).toHaveText(["Ann not ready", "Ben ready"]);
    await expect(ben.page.locator(".prompt")).toContainText("Waiting for Ann, on your side.");
    await expect(ben.page).not.toHaveTitle(/Your turn/);
    await expectAccessible(ben.page);
    await mate.button("Not ready").click();
    await expect(team(ann.page)).toHaveText(["Ann not ready", "Ben not ready"]);
    await expect(enemy.screen).toHaveAttribute("data-seq", seq);
    await expect(team(cat.page)).toHaveCount(0);
  });

  await test.step("the side's chat is its own", async () => {
    await say(ben.page, "Go for the guns");
    await radio(ben.page, "To everyone").check();
    await say(ben.page, "Sleep well");
    await expect(tab(ann.page, "Chat")).toContainText("2");
    for (const { page } of [ann, cat]) await tab(page, "Chat").click();
    await expect(ann.page.locator(".chat li")).toHaveText(["Ben (to the side) Go for the guns", "Ben Sleep well"]);
    await expect(cat.page.locator(".chat li")).toHaveText(["Ben Sleep well"]);
    await look(ben.page, "teams-chat");
  });

  await test.step("only the captain ends a phase for all, or resigns", async () => {
    await expect(mate.button("End for all")).toHaveCount(0);
    await button(ben.page, "Menu").click();
    await expect(mate.button("Pass on my seat")).toBeVisible();
    await expect(mate.button("Resign")).toHaveCount(0);
    await ben.page.keyboard.press("Escape");
    await captain.button("End for all").click();
    await expect(ann.page.getByRole("dialog")).toContainText("Ben may still have orders to give");
    await captain.button("End it for all").click();
    await expect(ben.page.locator(".turn")).toContainText("Turn 1");
  });
});

test("on a hex map, a phase ends when every seat is ready", async ({ person, server }) => {
  const [ann, ben] = [await person("Ann"), await person("Ben", phone)];
  const seats = { "first-nations": ann, "first-nations_2": ben, american: await server.guest("Cat") };
  const id = await server.startMatch({ scenario: "tippecanoe", teams: [{ side: "first-nations", players: 2 }], seats });
  for (const { page } of [ann, ben]) await openMatch(page, id);
  const table = new HexTable(ann.page);
  await ann.page.locator(".hex-troop.teammate").first().click();
  await expect(ann.page.getByText("Your team-mate Ben gives its orders.")).toBeVisible();
  await expect(table.destinations).toHaveCount(0);

  // The opening volley is all Ben's (T4), but Ann may ask to be waited for.
  await expectAwaited(ann.page, false);
  await table.button("Not ready").click();
  await expect(ann.page.locator(".end-phase")).toContainText("Ready");
  await look(ann.page, "teams-hex");
  await look(ben.page, "teams-hex-phone");

  await endPhase(ann.page);
  await expect(team(ben.page)).toHaveText(["Ann ready", "Ben not ready"]);
  await expect(ben.page.locator(".end-phase")).not.toContainText("Ready");
  await ann.page.goto("/");
  await expect(ann.page.locator(".my-game .tag")).toHaveText("Team-mates' turn");
  await endPhase(ben.page);
  await expect(ann.page.locator(".my-game .tag")).toHaveText(/^(Your|Their) turn$/);
});

test("somebody with two seats of a side is taken from one to the other", async ({ person, server }) => {
  const ann = await person("Ann");
  const { page } = ann;
  const table = await Table.open(ann, await nightAttack(server, { british: ann, british_2: ann, american: "recruit" }));
  const played = team(page).getByRole("button", { pressed: true });
  await expect(played).toHaveText("Ann 1 not ready");
  await table.button("Accept the set-up as it stands").click();
  await expect(played).toHaveText("Ann 2 not ready");
  await team(page).getByRole("button").first().click();
  await expectAwaited(page, false);
  await team(page).getByRole("button").last().click();
  await table.button("Accept the set-up as it stands").click();
  await expect(page.locator(".turn")).toContainText("Turn 1");
});

test("a seat passes to a substitute, and its old holder sees only what spectators see", async ({ person, server }) => {
  const [ann, cat, { page: dan }] = [await person("Ann"), await person("Cat"), await person()];
  const id = await server.startMatch({ scenario: "stoney-creek", seats: { british: ann, american: cat } });
  await openMatch(ann.page, id);
  const pieces = (page) => page.locator(".tt-piece.side-red");
  const count = await pieces(ann.page).count();
  expect(count).toBeGreaterThan(0);
  await fromMenu(ann.page, "Pass on my seat");
  await button(ann.page, "Make a link").click();
  const link = await ann.page.getByLabel("Link for the substitute").inputValue();
  await expectAccessible(ann.page);
  await look(ann.page, "substitute");

  await cat.page.goto(link);
  await expect(cat.page.getByText(/seen the other side's view/)).toBeVisible();
  await dan.goto(link);
  await expect(heading(dan, "Take over the British from Ann")).toBeVisible();
  await dan.getByLabel("Your name").fill("Dan");
  await button(dan, "Take the seat").click();
  await expect(ann.page.getByText("Your seat has passed to Dan. You are watching now.")).toBeVisible();
  await expect(ann.page.locator('.side-badge[data-side="british"]')).toContainText("Dan");
  await expect(pieces(ann.page)).toHaveCount(0);
  await expect(ann.page.locator(".orders")).toHaveCount(0);
  await takeCommand(dan);
  await expect(pieces(dan)).toHaveCount(count);
});

test("a captain passes a team-mate's seat to a bot, which shuts them out of a private game", async ({
  person,
  server,
}) => {
  const [ann, ben] = [await person("Ann"), await person("Ben")];
  const seats = { british: ann, british_2: ben, american: "recruit" };
  const teams = [{ side: "british", players: 2 }];
  const id = await server.startMatch({ scenario: "stoney-creek", private: true, teams, seats });
  for (const { page } of [ann, ben]) {
    await openMatch(page, id);
    await tab(page, "Table").click();
  }
  await expect(button(ben.page, "Pass on")).toHaveCount(1);
  await expect(button(ann.page, "Pass on")).toHaveCount(2);
  await expectAccessible(ann.page);
  await look(ann.page, "teams-table");
  await button(seatRow(ann.page, "British, seat 2"), "Pass on").click();
  await button(ann.page, "Regular bot").click();
  await button(ann.page, "Pass the seat").click();
  await expect(heading(ben.page, "Your seat has passed on")).toBeVisible();
  await expect(ben.page.locator(".match")).toHaveCount(0);
  await expect(team(ann.page).last()).toHaveText(/^Regular(?!.*not ready).* ready$/);
});

test("a step is undone only by the seat that took it, and a team's game has a replay and a rematch", async ({
  person,
  seat,
  server,
}) => {
  const [ann, ben, cat] = [await person("Ann"), await person("Ben"), await server.guest("Cat")];
  const seats = { "first-nations": cat, american: ann, american_2: ben };
  const id = await server.startMatch({ scenario: "tippecanoe", teams: [{ side: "american", players: 2 }], seats });
  const enemy = await seat(id, cat, "first-nations");
  await enemy.playTurn((orders) => orders.find((order) => order.endPhase));
  for (const { page } of [ann, ben]) await openMatch(page, id);
  const [captain, mate] = [new HexTable(ann.page), new HexTable(ben.page)];
  await mate.select(await mate.ready.last().getAttribute("data-name"));
  await mate.give(mate.destinations.first());
  await expect(mate.button("Undo")).toBeEnabled();
  await expect(captain.screen).toHaveAttribute("data-seq", await mate.screen.getAttribute("data-seq"));
  await expect(captain.button("Undo")).toBeDisabled();
  await ann.page.setViewportSize(phone.viewport);
  await look(ann.page, "teams-captain-phone");
  await mate.ordering(() => mate.button("Undo").click());

  await mate.end();
  await expect(team(ann.page)).toHaveText(["Ann not ready", "Ben ready"]);
  await captain.end();
  await expect.poll(() => enemy.awaited).toEqual(["first-nations"]);
  await enemy.submit({ resign: {} });
  await button(ann.page, /^Rematch/).click();
  await expect(seatRow(ann.page, "First Nations, seat 2")).toContainText("Ben Expected");
  await ben.page.getByRole("link", { name: "Replay" }).click();
  await expect(ben.page.locator('.side-badge[data-side="american"]')).toContainText("Ann, Ben");
});
