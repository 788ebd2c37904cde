import { fileURLToPath } from "node:url";
import { expect, expectAccessible, look, openMatch, phone, test, withoutMotion } from "./support/fixtures.js";
import { button, seqOf, tab } from "./support/steps.js";
import { frozenScenarios, Table } from "./support/tabletop-table.js";

test.use(withoutMotion);

const panelOf = (page) => page.getByRole("region", { name: "Fire with all" });
const targetOf = (page, unit) => page.getByRole("combobox", { name: `Target of ${unit}` });

// The first byte of a binary frame, which names its kind.
const submit_tag = 0x1a;
const refused_tag = 0x2a;

/** What the server answers to a `submit` that comes too soon. Its request id is its first field. */
function rateLimited(submit) {
  const id = submit.subarray(2, 4 + submit[3]);
  const code = Buffer.from("\x12\x0crate_limited");
  return Buffer.concat([Buffer.from([refused_tag, id.length + code.length]), id, code]);
}

test.describe("on hexes", () => {
  test.use({ serverFlags: { scenarios: fileURLToPath(new URL("support/hex-scenarios", import.meta.url)) } });
  const [guard, stragglers] = ["7", "8"];

  test("targets are changed and held, and it stops only for the one that breaks", async ({ server, person }) => {
    const ann = await person("Ann");
    const { page } = ann;
    const seats = { blue: ann, red: await server.guest("Ben") };
    await openMatch(page, await server.startMatch({ scenario: "firing-line", seats }));
    const [panel, before] = [panelOf(page), await seqOf(page)];
    await button(page, "Fire with all").click();
    await expect(page.locator(".line-of-fire")).toHaveCount(4);
    await expect(panel.getByRole("listitem").first()).toContainText("100% to hit, 100% to break it");
    await targetOf(page, "First").selectOption(guard);
    for (const unit of ["Second", "Third"]) await targetOf(page, unit).selectOption(stragglers);
    await panel.getByRole("checkbox", { name: "Fourth" }).uncheck();

    await page.reload();
    await expect(targetOf(page, "Third")).toHaveValue(stragglers);
    await expect(page.locator(".line-of-fire")).toHaveCount(3);
    await expectAccessible(page);
    await button(panel, "Fire 3 shots").click();
    await expect(panel.getByRole("alert")).toContainText("Stopped. Stragglers has broken.");
    expect(await seqOf(page)).toBe(before + 2);
    await expect(panel.locator(".changed")).toContainText(/Third.*Guard/);
    await look(page, "fire-with-all-stopped");

    await expect(button(panel, "Fire 1 shot")).toBeFocused();
    await expect(button(panel, "Fire 1 shot")).toBeEnabled();
    await page.keyboard.press("Enter");
    await expect(panel).toBeHidden();
    expect(await seqOf(page)).toBe(before + 3);
    await expect(page.locator(".hex-troop.armed")).toHaveAttribute("data-name", "Fourth");
  });

  test("Stop holds back all but the shot that is on its way", async ({ server, person }) => {
    const ann = await person("Ann");
    const { page } = ann;
    const held = [];
    await page.routeWebSocket(/ws$/, (socket) => {
      const upstream = socket.connectToServer();
      socket.onMessage((frame) =>
        frame[0] === submit_tag ? held.push(() => upstream.send(frame)) : upstream.send(frame),
      );
    });
    const seats = { blue: ann, red: await server.guest("Ben") };
    await openMatch(page, await server.startMatch({ scenario: "firing-line", seats }));
    await button(page, "Fire with all").click();
    await button(page, "Fire 4 shots").click();
    await expect.poll(() => held.length).toBe(1);
    await button(page, "Stop").click();
    held[0]();
    await expect(button(page, "Fire 3 shots")).toBeEnabled();
    expect(held).toHaveLength(1);
  });

  test("a team's seat fires its own, once each, through a rate limit and a lost connection", async ({
    server,
    person,
  }) => {
    const ann = await person("Ann", phone);
    const { page } = ann;
    let submits = 0;
    await page.routeWebSocket(/ws$/, (socket) => {
      const upstream = socket.connectToServer();
      socket.onMessage((frame) => {
        const nth = frame[0] === submit_tag && ++submits;
        if (nth === 1) return socket.send(rateLimited(frame));
        if (nth === 2) upstream.onMessage(() => socket.close());
        upstream.send(frame);
      });
    });
    const seats = { blue: ann, blue_2: await server.guest("Cy"), red: await server.guest("Ben") };
    const teams = [{ side: "blue", players: 2 }];
    await openMatch(page, await server.startMatch({ scenario: "firing-line", teams, seats }));
    const [panel, before] = [panelOf(page), await seqOf(page)];
    await tab(page, "Log").tap();
    await button(page, "Fire with all").tap();
    await expect(panel.getByRole("checkbox")).toHaveCount(2);
    await expect(panel).toContainText("2 other units could still move");
    await expectAccessible(page);
    await look(page, "fire-with-all-phone");
    await button(panel, "Fire 2 shots").tap();
    await expect(panel).toBeHidden();
    expect([submits, await seqOf(page)]).toEqual([4, before + 2]);
  });
});

test.describe("on the table", () => {
  test.use({ serverFlags: frozenScenarios });

  test("two keys fire every unit, at odds that foresee the smoke of the first", async ({ server, person, seat }) => {
    const [ann, ben] = [await person("Ann"), await server.guest("Ben")];
    const { page } = ann;
    const match = await server.startMatch({ scenario: "drill-ground", seats: { british: ann, american: ben } });
    await (await seat(match, ben, "american")).submit({ tabletop: { setUp: {} } });
    const own = await seat(match, ann, "british");
    const fencibles = { id: 3, x: 2000, y: 1300, facing: 45 };
    await own.submit({ tabletop: { setUp: { placements: [fencibles] } } });
    for (const _ of ["Charge", "Move"]) await own.submit({ endPhase: {} });
    const table = await Table.open(ann, match);
    const [panel, before] = [panelOf(page), await seqOf(page)];

    await expect(button(page, "Fire with all")).toBeVisible();
    await page.keyboard.press("f");
    await expect(panel.getByRole("listitem").first()).toContainText(/Grenadiers.*8 dice on 4\+, expect 4.0 figures$/);
    await expect(panel.getByRole("listitem").last()).toContainText("17% to fire on Grenadiers instead");
    await expect(page.locator(".prompt")).toContainText("The turn ends when no unit is left to fire.");
    await look(page, "fire-with-all-table");

    await test.step("a phone shows the risk to friends, and the end of the turn, beside the button", async () => {
      const desk = page.viewportSize();
      await page.setViewportSize(phone.viewport);
      const header = panel.locator("header");
      await expect(header.getByText(/Fencibles may fire on a friend \(17%\)/)).toBeInViewport({ ratio: 1 });
      await expect(panel.getByRole("listitem").last()).toBeInViewport();
      await expect(header).toContainText("This should end your turn.");
      await look(page, "fire-with-all-table-phone");
      await panel.getByRole("checkbox").last().uncheck();
      await expect(header).not.toContainText(/friend|end your turn/);
      await panel.getByRole("checkbox").last().check();
      await page.setViewportSize(desk);
      await expect(button(panel, "Fire 2 volleys")).toBeEnabled();
      await button(panel, "Fire 2 volleys").focus();
    });
    await expect(button(panel, "Fire 2 volleys")).toBeEnabled();
    await page.keyboard.press("Enter");
    await expect(panel).toBeHidden();
    await expect.poll(() => seqOf(page)).toBeGreaterThanOrEqual(before + 2);
    await expect(table.log).toContainText(/Grenadiers fired.*Fencibles/);
  });
});
