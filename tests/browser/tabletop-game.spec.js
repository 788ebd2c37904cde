// These play the shipped scenarios, so they read places from the table and count on no tunable number.
import {
  expect,
  expectAccessible,
  look,
  phone,
  takeCommand,
  test,
  withMotion,
  withoutMotion,
} from "./support/fixtures.js";
import { Table } from "./support/tabletop-table.js";

test.use(withoutMotion);

/** Gives the order that the panel proposes for each marked unit in turn. */
async function attackWithAll(table, verb) {
  const marked = table.page.locator(".tt-tag .pip");
  const phase = await table.phase();
  for (let left = await marked.count(); left > 0; left--) {
    if ((await table.phase()) !== phase || (await marked.count()) === 0) return;
    await table.button(/^Next unit/).click();
    await table.confirm(verb);
  }
}

async function confirmIfAllowed(table) {
  await expect(table.proposal.locator(".notice.refusal, .button.primary:enabled").first()).toBeVisible();
  if (await table.proposal.locator(".notice.refusal").isVisible()) await table.page.keyboard.press("Escape");
  else await table.confirm();
}

/** Plays one phase: every charge and volley that offers, and whatever `march` does with the Move phase. */
async function playPhase(table, march) {
  const phase = await table.phase();
  if (phase === "Charge") await attackWithAll(table, /^Charge/);
  if (phase === "Fire") await attackWithAll(table, /^Fire at/);
  if (phase === "Move") await march?.();
  if ((await table.phase()) === phase) await table.endPhase();
}

async function logged(table, rule) {
  return (await table.log.getByRole("link", { name: `Rule ${rule}`, exact: true }).count()) > 0;
}

test("two browsers play Stoney Creek from set-up to a result, and a third watches", async ({ person, server }) => {
  test.slow();
  // Ann is shown every kind of animation that the table has.
  const [ann, ben, cal] = [
    await person("Ann", withMotion),
    await person("Ben", { colorScheme: "dark" }),
    await person(),
  ];
  const match = await server.startMatch({ scenario: "stoney-creek", seats: { british: ann, american: ben } });
  const [british, american] = [await Table.open(ann, match), await Table.open(ben, match)];
  const lookAtBoth = async (name) => {
    await look(ann.page, `stoney-creek-${name}-british`);
    await look(ben.page, `stoney-creek-${name}-american`);
  };
  const result = ann.page.locator(".result");
  const guns = await american.place("Towson");
  const playUntil = async (done, play) => {
    while (!(await done())) {
      const next = async () => ((await british.phase()) ? british : (await american.phase()) && american);
      await expect.poll(async () => Boolean(await next()) || (await result.isVisible())).toBe(true);
      if (await done()) return;
      const table = await next();
      expect(table, "the game is still on").toBeTruthy();
      await play(table);
    }
  };
  const closeIn = async () => {
    await ann.page.keyboard.press("a");
    const leader = await ann.page.locator(".tt-piece.movable.selected").first().getAttribute("data-name");
    const [x, y] = await british.place(leader);
    await british.drag(leader, [Math.min(x + 12, guns[0] - 6), y]);
    await confirmIfAllowed(british);
  };
  const fight = (table) => playPhase(table, table === british ? closeIn : undefined);

  await test.step("set-up", async () => {
    await lookAtBoth("set-up");
    await british.acceptSetUp();
    await american.acceptSetUp();
  });

  const watcher = await Table.open(cal, match);
  await test.step("the silent approach", async () => {
    await expect(
      british.log.locator("li", { has: ann.page.getByRole("link", { name: "Rule N8" }) }).first(),
    ).toBeVisible();
    await expect(american.panel).toContainText("Your camp is asleep");
    await expect(british.piece("Towson")).toBeHidden();
    await expect(american.piece("49th")).toBeHidden();

    await expect(watcher.panel).toContainText("The table is dark");
    await expect(cal.page.locator(".tt-piece")).toHaveCount(0);
    await expect(cal.page.locator(".tt-label", { hasText: "Gage house" })).toBeVisible();
    await cal.page.getByRole("tab", { name: "Units" }).click();
    await expect(cal.page.getByRole("region", { name: "British" })).toContainText(/49th Foot.*40 figures.*Not seen/);
    await look(cal.page, "stoney-creek-approach-spectator");
    await expectAccessible(cal.page);

    await fight(british);
    await lookAtBoth("approach");
    await expectAccessible(ben.page);
  });

  await test.step("the alarm", async () => {
    await playUntil(async () => /alarm/i.test(await american.log.innerText()), fight);
    await expect(british.log).toContainText(/alarm/i);
    await lookAtBoth("alarm");
  });

  await test.step("a melee and a volley", async () => {
    await playUntil(async () => (await logged(british, "B13")) && (await logged(british, "B10")), fight);
    await expect.poll(() => logged(american, "B13")).toBe(true);
    await expect.poll(() => logged(american, "B10")).toBe(true);
    await lookAtBoth("fight");
    await look(cal.page, "stoney-creek-fight-spectator");
    await cal.page.close();
  });

  await test.step("the result lifts the dark", async () => {
    await playUntil(
      () => result.isVisible(),
      (table) => table.endPhase(),
    );
    await expect(ben.page.locator(".result-words > p:first-child")).toHaveText(
      await result.locator("p").first().innerText(),
    );
    await expect(ann.page.locator(".tt-map mask")).toHaveCount(0);
    await expect(british.piece("16th Regiment")).toBeVisible();
    await lookAtBoth("result");
  });
});

test("a sleeper on a phone reads where the enemy begins, and after the alarm no longer hopes for none", async ({
  person,
  seat,
  server,
}) => {
  const [ann, ben] = [
    await server.guest("Ann"),
    await person("Ben", { ...phone, viewport: { width: 750, height: 340 } }),
  ];
  const options = { noise_raises_alarm: true };
  const match = await server.startMatch({ scenario: "stoney-creek", options, seats: { british: ann, american: ben } });
  const [british, american] = [await seat(match, ann, "british"), await Table.open(ben, match)];
  await expect(ben.page.getByText("British set up here")).toBeInViewport({ ratio: 1 });
  await expect(american.panel).toContainText("no alarm when turn");
  await look(ben.page, "stoney-creek-sideways");

  await american.acceptSetUp();
  await british.playTurn((orders) => orders.find((order) => order.endPhase) ?? orders[0]);
  expect(british.events.some(({ tabletop }) => tabletop.alarm)).toBe(true);
  await american.button("Noted").click();
  await expect(american.panel).toContainText("The battle ends at dawn");
  await look(ben.page, "stoney-creek-sideways-awake");
  await expect(american.panel).not.toContainText("no alarm");
});

test("the guide leads a newcomer through a first game by day", async ({ person }) => {
  const { page } = await person("Ann");
  await page.goto("/learn/tabletop");
  await takeCommand(page);
  const table = new Table(page);
  const guide = page.getByRole("region", { name: "Guide" });

  await expect(guide).toContainText("Your troops");
  await table.acceptSetUp();
  await expect(page.locator(".tt-map mask")).toHaveCount(0);
  await expect(guide).toContainText("Push a tray");
  const [x, y] = await table.place("Light company");
  await table.drag("Light company", [x + 4, y]);
  await look(page, "crossroads-first-move");
  await table.confirm();
  await expect(guide).toContainText("Face the enemy");
  await table.click("Light company");
  await table.turnToward([x + 14, y - 4]);
  await table.confirm();
  await expect(guide).toContainText("Bring up the rest");
  await expectAccessible(page);

  const result = page.locator(".result");
  const lessons = [];
  const readGuide = async () => {
    const [title] = await guide.getByRole("heading").allInnerTexts();
    expect(title, "the guide has something to say").toBeTruthy();
    if (title !== lessons.at(-1)) lessons.push(title);
  };
  const march = async () => {
    if (lessons.at(-1) === "Form line") {
      await table.click("Redcoats");
      for (const size of [{ width: 750, height: 340 }, { width: 1280, height: 800 }, page.viewportSize()]) {
        await page.setViewportSize(size);
        if (size.height < 480) await page.getByRole("tab", { name: "Selected" }).click();
        await expect(table.button("Form line")).toBeInViewport({ ratio: 0.9 });
        await look(page, `form-line-${size.width}`);
      }
      await table.button("Form line").click();
      await table.confirm();
    } else if (!lessons.includes("Form line")) {
      await page.keyboard.press("a");
      await page.keyboard.press("f");
      await confirmIfAllowed(table);
    }
  };
  for (;;) {
    await expect(result.or(page.locator(".end-phase"))).toBeVisible();
    if (await result.isVisible()) break;
    await readGuide();
    await playPhase(table, march);
  }
  for (const lesson of ["Give them a volley", "Form line", "Cold steel", "Nerve", "How to win"]) {
    expect(lessons.filter((title) => title === lesson)).toEqual([lesson]);
  }
  await look(page, "crossroads-result");
});
