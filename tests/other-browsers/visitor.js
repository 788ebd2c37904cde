import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";

/** Runs in the page. The middle of what matches, once it is enabled and in view. */
function middleOf(selector, words) {
  const found = [...document.querySelectorAll(selector)].find((one) => one.textContent.includes(words));
  if (!found || found.matches(":disabled, [aria-busy=true]")) return null;
  if (found instanceof HTMLElement) found.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = found.getBoundingClientRect();
  return width > 0 ? [x + width / 2, y + height / 2] : null;
}

function noteFaults() {
  window.faults = [];
  window.addEventListener("error", ({ message }) => window.faults.push(message));
  window.addEventListener("unhandledrejection", ({ reason }) => window.faults.push(String(reason)));
  window.addEventListener("securitypolicyviolation", (event) => window.faults.push(event.violatedDirective));
}

/** A person at one of drivers.js's browsers. Every press is a real one. Things are found by a selector and their words. */
export class Visitor {
  constructor(driver, browserName) {
    this.driver = driver;
    this.browserName = browserName;
  }

  async open(url) {
    await this.driver.open(url);
    await this.driver.evaluate(noteFaults);
  }

  faults() {
    return this.driver.evaluate(() => window.faults);
  }

  async has(selector, words = "") {
    return Boolean(await this.driver.evaluate(middleOf, selector, words));
  }

  /** Waits for it to be there and to hold still, and gives its middle. */
  async find(selector, words = "") {
    let last;
    const settled = async () => {
      const before = last;
      last = await this.driver.evaluate(middleOf, selector, words);
      return Boolean(last) && String(last) === String(before);
    };
    await expect.poll(settled, { message: `${selector} ${words}`, intervals: [50] }).toBe(true);
    return last;
  }

  async click(selector, words) {
    await this.driver.stroke([await this.find(selector, words)]);
  }

  async type(text) {
    for (const key of text) await this.driver.press(key);
  }

  drag([x0, y0], [x1, y1]) {
    return this.driver.stroke([0, 0.3, 0.6, 1].map((part) => [x0 + (x1 - x0) * part, y0 + (y1 - y0) * part]));
  }

  attribute(selector, name) {
    return this.driver.evaluate((one, two) => document.querySelector(one)?.getAttribute(two), selector, name);
  }

  /** Does something that gives an order, and waits for the update that it brings. */
  async ordering(act) {
    const seq = await this.attribute(".match", "data-seq");
    await act(`.match:not([data-seq="${seq}"])`);
    await this.find(`.match:not([data-seq="${seq}"])`);
  }

  /** With BIVOUAC_SHOTS set to a folder, keeps a picture there. */
  async look(name) {
    const folder = process.env.BIVOUAC_SHOTS;
    if (folder) writeFileSync(join(folder, `${this.browserName}-${name}.png`), await this.driver.screenshot());
  }
}
