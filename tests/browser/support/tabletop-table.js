import { fileURLToPath } from "node:url";
import { expect, openMatch } from "./fixtures.js";
import { button, endPhase } from "./steps.js";

/** The specs name places and distances, so they play scenarios of their own, which tuning does not touch. */
export const frozenScenarios = {
  "dice-seed": 1,
  "bot-pace-ms": 0,
  scenarios: fileURLToPath(new URL("tabletop-scenarios", import.meta.url)),
};

/** One person's screen of a tabletop game. Places are [x, y] in inches from the south-west corner. */
export class Table {
  constructor(page) {
    this.page = page;
    this.screen = page.locator(".match");
    this.panel = page.locator(".tt-panel");
    this.proposal = page.getByRole("region", { name: "The order" });
    this.log = page.locator(".log");
  }

  static async open({ page }, match) {
    await openMatch(page, match);
    return new Table(page);
  }

  button(name) {
    return button(this.page, name);
  }

  piece(name) {
    return this.page.locator(`:not(.tt-leaving) > .tt-piece:not(.ghost)[data-name*="${name}"]`).first();
  }

  async pose(name) {
    const transform = await this.piece(name).getAttribute("transform");
    const [x, y, facing] = transform.match(/-?\d+/g).map(Number);
    return { x: x / 100, y: -y / 100, facing };
  }

  async place(name) {
    const { x, y } = await this.pose(name);
    return [x, y];
  }

  /** Passes once the piece is within a pixel or two of the place. */
  async expectAt(name, [x, y]) {
    const miss = async () => {
      const pose = await this.pose(name);
      return Math.hypot(pose.x - x, pose.y - y);
    };
    await expect.poll(miss, `${name} at ${x}, ${y}`).toBeLessThan(0.2);
  }

  /** The pixel over a place, or over the piece of that name. */
  async pixel(where) {
    const [x, y] = typeof where === "string" ? await this.place(where) : where;
    return this.page.locator(".viewport-scene").evaluate(
      (scene, point) => {
        const { x, y } = DOMPoint.fromPoint(point).matrixTransform(scene.getScreenCTM());
        return [x, y];
      },
      { x: x * 100, y: -y * 100 },
    );
  }

  /** The place or piece is on the screen, and has nothing over it that matches `cover`. */
  async shows(where, cover = "button") {
    return this.page.evaluate(
      ([[x, y], cover]) => {
        const found = document.elementFromPoint(x, y);
        return Boolean(found?.closest(".viewport-scene") && !found.closest(cover));
      },
      [await this.pixel(where), cover],
    );
  }

  canGrip(name) {
    return this.shows(name, "[data-control=turn]");
  }

  async click(where) {
    await this.page.mouse.click(...(await this.pixel(where)));
  }

  async tap(where) {
    await this.page.touchscreen.tap(...(await this.pixel(where)));
  }

  /** Presses and pulls, without letting go. */
  async pull(from, to) {
    await this.page.mouse.move(...(await this.pixel(from)));
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.pixel(to)), { steps: 3 });
  }

  async drag(from, to) {
    await this.pull(from, to);
    await this.page.mouse.up();
  }

  /** Each step lists the pixels that fingers are on; a finger more than in the step before lands there. */
  async touch(...steps) {
    const session = await this.page.context().newCDPSession(this.page);
    let down = 0;
    for (const fingers of steps) {
      const touchPoints = fingers.map(([x, y], id) => ({ x, y, id }));
      const type = fingers.length > down ? "touchStart" : "touchMove";
      await session.send("Input.dispatchTouchEvent", { type, touchPoints });
      down = fingers.length;
    }
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await session.detach();
  }

  async swipe(from, to) {
    const [[x0, y0], [x1, y1]] = [await this.pixel(from), await this.pixel(to)];
    await this.touch(...[0, 0.5, 1].map((part) => [[x0 + (x1 - x0) * part, y0 + (y1 - y0) * part]]));
  }

  /** The name tag that has this text. */
  tag(text) {
    return this.page.locator(".tt-tag", { hasText: text }).locator("rect");
  }

  /** The place of the turning handle. */
  handle() {
    return this.page.locator("[data-control=turn]").evaluate((knob) => {
      const toTable = knob.closest(".viewport-scene").getScreenCTM().inverse();
      const { x, y } = new DOMPoint().matrixTransform(toTable.multiply(knob.getScreenCTM()));
      return [x / 100, -y / 100];
    });
  }

  async turnToward(place) {
    await this.page.locator("[data-control=turn]").hover();
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.pixel(place)), { steps: 3 });
    await this.page.mouse.up();
  }

  /** Does something that gives an order, and waits for the update that it brings. */
  async ordering(action) {
    const seq = await this.screen.getAttribute("data-seq");
    await action();
    await expect(this.screen).not.toHaveAttribute("data-seq", seq);
    await expect(this.panel.locator("[aria-busy=true]")).toHaveCount(0);
  }

  confirm(name = /^Confirm/) {
    return this.ordering(() => this.proposal.getByRole("button", { name }).click());
  }

  acceptSetUp() {
    return this.ordering(() => this.button("Accept the standard set-up").click());
  }

  /** "Charge", "Move" or "Fire" while this side is to act in it; otherwise undefined. */
  phase() {
    return this.page.evaluate(
      () => document.querySelector('.match[data-awaited="true"] .phases [aria-current]')?.textContent,
    );
  }

  expectPhase(name) {
    return expect.poll(() => this.phase()).toBe(name);
  }

  endPhase() {
    return endPhase(this.page);
  }
}
