import {
  expect,
  expectAccessible,
  look,
  openMatch,
  takeCommand,
  test,
  withMotion,
  withoutMotion,
} from "./support/fixtures.js";
import { button, endTurn, fromMenu, heading, radio, say, seqOf, tab } from "./support/steps.js";

test.use(withoutMotion);

const script = "<img src=x onerror=alert(1)>";

test("two friends meet by a link with no sign-up, a third watches, and they play again", async ({ person }) => {
  const [ann, ben, cat] = [(await person(undefined, withMotion)).page, (await person()).page, (await person()).page];

  await test.step("Ann picks a battle and gets a link", async () => {
    await ann.goto("/");
    await ann.getByRole("link", { name: /Tippecanoe/ }).click();
    await ann.getByLabel("Your name").fill("Ann");
    await button(ann, "Get a link to send").click();
    await expect(ann.getByText("This link works only on this computer")).toBeVisible();
    await expect(ann.getByText("--listen 0.0.0.0")).toBeVisible();
    await expectAccessible(ann);
  });
  const invite = await ann.getByLabel(/^Invitation for/).inputValue();

  await test.step("Ben sits down, and the invitation is spent", async () => {
    await ben.goto(invite);
    await expect(heading(ben, /Ann invites you to command the Americans/)).toBeVisible();
    await expect(ben.getByText("The dice are fixed")).toBeVisible();
    await expectAccessible(ben);
    await ben.getByLabel("Your name").fill(script);
    await button(ben, "Take the seat").click();
    await expect(heading(ann, "You command the First Nations")).toBeVisible();
    await expectAccessible(ann);
    await takeCommand(ann);
    await takeCommand(ben);
    await cat.goto(invite);
    await expect(heading(cat, "This invitation cannot be used")).toBeVisible();
  });

  await test.step("Cat finds the game on the front page", async () => {
    await cat.getByRole("link", { name: "Front page", exact: true }).click();
    const game = cat.getByRole("region", { name: "Being played now" }).getByRole("link");
    await expect(game).toContainText(script);
    await expect(game.locator(".thumbnail > svg")).toBeVisible();
    await game.click();
    await expect(ann.getByText("1 watching")).toBeVisible();
    await expect(cat.locator(".orders")).toHaveCount(0);
  });

  await test.step("the turn passes, and everyone can tell", async () => {
    await expect(ann).toHaveTitle(/Your turn/);
    await expect(ben).not.toHaveTitle(/Your turn/);
    await expect(ben.getByRole("img", { name: "Connected", exact: true })).toHaveCount(2);
    await expect(ben.locator('.side-badge[data-side="first-nations"] .ticking')).toHaveText(/^\d+:\d\d$/);
    await endTurn(ann);
    await expect(ben).toHaveTitle(/Your turn/);
    await expect(ann).not.toHaveTitle(/Your turn/);
    await expect(cat.locator('.side-badge.active[data-side="american"]')).toBeVisible();
    await expect(ben.getByRole("log", { name: "Announcements" })).toContainText("Americans");
  });

  await test.step("the players cannot read the spectators", async () => {
    await tab(cat, "Chat").click();
    await cat.getByLabel("Your name").fill("Cat");
    await button(cat, "Join the chat").click();
    await expect(cat.getByLabel("Message")).toBeVisible();
    await expect(cat.locator(".match")).toHaveAttribute("data-live", "true");
    await say(cat, "Mind the ford");
    await expect(cat.locator(".chat")).toContainText("Mind the ford");
    await say(ben, script);
    await expect(tab(ann, "Chat")).toContainText("1");
    await tab(ann, "Chat").click();
    await expect(ann.locator(".chat li")).toHaveText([`${script} ${script}`]);
  });

  await test.step("Ben resigns, after a warning", async () => {
    await fromMenu(ben, "Resign");
    await expect(ben.getByRole("dialog")).toContainText("cannot be undone");
    await button(ben, "Resign").click();
    await expect(heading(ann, "Victory")).toBeVisible();
    await expect(heading(ben, "Defeat")).toBeVisible();
    await expect(heading(cat, "The First Nations won")).toBeVisible();
    await expect(ann.locator(".chat")).toContainText("Mind the ford");
    await expectAccessible(ann);
  });

  await test.step("the rematch swaps the sides", async () => {
    await button(ann, /^Rematch/).click();
    await expect(heading(ann, "Waiting for your opponent")).toBeVisible();
    await button(ben, "Join the rematch").click();
    await expect(heading(ann, "You command the Americans")).toBeVisible();
    await expect(heading(ben, "You command the First Nations")).toBeVisible();
    await ben.goto("/");
    await expect(ben.locator(".my-game .tag")).toHaveText(["Your turn", "Defeat"]);
    await expect(ann.locator('.side-badge[data-side="first-nations"]')).toContainText("away");
  });
});

test.describe("behind a public address", () => {
  test.use({ serverFlags: { "public-url": "https://club.example" } });

  test("links use it and carry no warning", async ({ person, server }) => {
    const ann = await person("Ann");
    const { id } = await server.call("/matches", { token: ann.token, body: { scenario: "tippecanoe" } });
    await ann.page.goto(`/m/${id}`);
    await expect(ann.page.getByLabel(/^Invitation for/).first()).toHaveValue(/^https:\/\/club\.example\/m\/.*#invite=/);
    await expect(ann.page.getByText("only on this computer")).toHaveCount(0);
  });
});

test("a game that nobody joins can go to a bot, or be called off", async ({ person }) => {
  const { page } = await person("Ann");
  const wait = async () => {
    await page.goto("/new/tippecanoe");
    await button(page, "Get a link to send").click();
    await page.getByText("Nobody coming?").click();
  };
  await wait();
  await button(page, "Recruit bot").click();
  await expect(heading(page, "You command the First Nations")).toBeVisible();
  await wait();
  await button(page, "Call the game off").click();
  await expect(page.getByRole("list", { name: "What will follow" })).toContainText("stop working");
  await button(page, "Call it off").click();
  await expect(page.locator(".my-game .tag")).toHaveText(["Your turn", "Called off"]);
});

test("both sides play on one device, with a curtain between them", async ({ person }) => {
  const { page } = await person("Ann");
  await page.goto("/new/picket-line");
  await radio(page, "One device").check();
  await button(page, "Start the game").click();
  const lift = button(page, /^I command/);
  const first = await lift.textContent();
  await expect(page.locator(".match")).toHaveCount(0);
  await expectAccessible(page);
  await lift.click();
  await takeCommand(page);
  await endTurn(page);
  await expect(lift).not.toHaveText(first);
  await expect(page.locator(".match")).toHaveCount(0);
  await expect(page.getByRole("log", { name: "Announcements" })).toBeEmpty();
  await lift.click();
  await takeCommand(page);
  await expect(page.locator(".match")).toHaveAttribute("data-awaited", "true");
});

test("against a bot there are hints, and sound only when asked for", async ({ person, server }) => {
  const ann = await person("Ann");
  const { page } = ann;
  await page.addInitScript(() => {
    window.voices = 0;
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (...when) {
      window.voices++;
      start.apply(this, when);
    };
  });
  await openMatch(
    page,
    await server.startMatch({ scenario: "tippecanoe", seats: { "first-nations": ann, american: "recruit" } }),
  );
  const followHint = async () => {
    const before = await seqOf(page);
    await button(page, "Hint").click();
    await button(page, "Do it").click();
    await expect.poll(() => seqOf(page)).toBeGreaterThan(before);
  };
  await followHint();
  await expect(
    page
      .locator(".log")
      .getByRole("img", { name: /^Rolled/ })
      .first(),
  ).toBeVisible();
  await expect(page.getByRole("log", { name: "Announcements" })).toContainText("Hint:");
  expect(await page.evaluate(() => window.voices)).toBe(0);
  await button(page, "Turn sound on").click();
  await followHint();
  await expect.poll(() => page.evaluate(() => window.voices)).toBeGreaterThan(0);

  await page.locator(".log .rule-link").last().click();
  await expect(page.getByRole("dialog", { name: /^Rule H\d+/ })).toContainText(/hit|shot|fire/i);
});

test("a clock is told of before sitting, and only the awaited side's runs", async ({ person, server }) => {
  const [ann, { page }] = [await server.guest("Ann"), await person("Ben")];
  const body = { scenario: "tippecanoe", clock: { bankSeconds: 900, incrementSeconds: 120 } };
  const { id, seats } = await server.call("/matches", { token: ann.token, body });
  await server.call(`/matches/${id}/seats`, { token: ann.token, body: { invite: seats[1].invite } });
  await page.goto(`/m/${id}#invite=${seats[0].invite}`);
  await expect(page.getByText("15 minutes a side, and 2 minutes more after each turn")).toBeVisible();
  await button(page, "Take the seat").click();
  await takeCommand(page);
  await expect(page.getByRole("timer")).toHaveText([/^1[0-4]:\d\d$/, "15:00"]);
  await look(page, "clocks");
  await endTurn(page);
  await expect(page.getByRole("timer")).toHaveText([/^1[5-8]:\d\d$/, /^14:\d\d$/]);
});
