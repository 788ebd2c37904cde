import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { graveViolations } from "./accessibility.js";
import { Seat } from "./seat.js";
import { Server } from "./server.js";

export { expect };

export const phone = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

/** For `test.use`, where animation is beside the point: drawing it is much of what a test costs. */
export const withoutMotion = { contextOptions: { reducedMotion: "reduce" } };

/** For a `person` whose animations are to be played all the same, at the speed that a newcomer has. */
export const withMotion = { reducedMotion: "no-preference", speed: "Normal" };

/**
 * The client drops a quick repeat of a press. A test presses faster than any hand, so its presses are dated a second
 * apart, but for those that a test makes within `hastily`.
 */
function pacePresses() {
  let now = 0;
  const date = (event) => {
    now += window.hasty ? 350 : 1000;
    Object.defineProperty(event, "timeStamp", { value: now });
  };
  for (const type of ["keydown", "pointerdown"]) window.addEventListener(type, date, { capture: true });
}

/** A test does not sit through the enemy's turn, unless it is about that. */
function chooseSpeed(speed) {
  if (location.protocol === "http:") localStorage["bivouac.speed"] ??= JSON.stringify(speed);
}

/** The presses that `act` makes come 350 ms apart, as far as the page can tell. */
export async function hastily(page, act) {
  await page.evaluate(() => Object.assign(window, { hasty: true }).hasty);
  await act();
  await page.evaluate(() => delete window.hasty);
}

export const test = base.extend({
  serverFlags: [{ "dice-seed": 1, "bot-pace-ms": 0 }, { option: true }],

  server: async ({ serverFlags }, use) => {
    const server = new Server(Object.entries(serverFlags).flatMap(([flag, value]) => [`--${flag}`, String(value)]));
    await server.start();
    await use(server);
    await server.dispose();
  },

  /**
   * person(name?, contextOptions?) gives { page, context, token, name }: a browser of their own, signed in if named.
   * The test fails if a page throws, breaks the content security policy or asks another host for anything.
   */
  person: async ({ browser, server }, use) => {
    const contexts = [];
    const faults = [];
    await use(async (name, { speed = "Instant", ...options } = {}) => {
      const context = await browser.newContext({ baseURL: server.url, ...options });
      contexts.push(context);
      await context.addInitScript(pacePresses);
      await context.addInitScript(chooseSpeed, speed);
      context.on("weberror", (error) => faults.push(error.error().stack));
      context.on("console", (line) => /Content.Security.Policy/i.test(line.text()) && faults.push(line.text()));
      context.on("request", (request) => {
        const url = new URL(request.url());
        if (url.host && url.origin !== (options.baseURL ?? server.url)) faults.push(`asked another host for ${url}`);
      });
      const session = name && (await (await context.request.post("/api/v1/guests", { data: { name } })).json());
      return { name, context, token: session?.token, page: await context.newPage() };
    });
    for (const context of contexts) await context.close();
    expect(faults).toEqual([]);
  },

  /** seat(match, person, side) gives a Seat. */
  seat: async ({ server }, use) => {
    const seats = [];
    await use(async (...who) => {
      const seat = await Seat.join(server, ...who);
      seats.push(seat);
      return seat;
    });
    for (const seat of seats) seat.close();
  },
});

/** Opens a match, and passes the briefing and any catch-up. */
export async function openMatch(page, id) {
  await page.goto(`/m/${id}`);
  await takeCommand(page);
}

export async function takeCommand(page) {
  const screen = page.locator(".match[data-seq]");
  await expect(screen).toBeVisible();
  if ((await screen.getAttribute("data-briefing")) === "true") {
    await page.getByRole("button", { name: "Take command" }).click();
  }
  await expect(async () => {
    // The catch-up may end by itself between a look for its button and a click.
    await page.getByRole("button", { name: "Skip to now" }).evaluateAll((buttons) => buttons[0]?.click());
    expect(await screen.getAttribute("data-live")).toBe("true");
  }).toPass({ timeout: 30_000, intervals: [100] });
}

export async function expectAccessible(page) {
  expect(await graveViolations(page)).toEqual([]);
}

/** With BIVOUAC_SHOTS set to a folder, keeps a picture there. */
export async function look(page, name) {
  if (!process.env.BIVOUAC_SHOTS) return;
  await page.evaluate(() => document.fonts.ready);
  await page.screenshot({ path: join(process.env.BIVOUAC_SHOTS, `${name}.png`) });
}
