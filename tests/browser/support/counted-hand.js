import { expect } from "@playwright/test";

/**
 * Works a page by mouse or by touch, and counts every click, tap, drag and key that reaches it. What is out of sight
 * is first brought into view, as a player would have to, and that is counted too.
 */
export class CountedHand {
  #scrolls = 0;

  static async on(page, touch) {
    await page.evaluate(() => {
      window.presses = 0;
      for (const type of ["pointerdown", "keydown", "wheel"]) addEventListener(type, () => window.presses++, true);
    });
    return Object.assign(new CountedHand(), { page, touch });
  }

  async count() {
    return this.#scrolls + (await this.page.evaluate(() => window.presses));
  }

  /** A control in the toolbar, the panel or a dialog. */
  async press(control) {
    await expect(control).toBeEnabled();
    const inSight = await control.evaluate((element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    });
    if (!inSight) {
      this.#scrolls++;
      await control.evaluate((element) => element.scrollIntoView({ block: "center" }));
    }
    await (this.touch ? control.tap() : control.click());
  }

  /** The browser draws a list's choices itself, so the page does not see the press that picks one. */
  async choose(list, value) {
    await this.press(list);
    await list.selectOption(value);
    await list.blur();
    this.#scrolls++;
  }

  /** Something on the map, which is dragged into view if it must be. */
  async pressOnMap(mark) {
    const middleOf = async (locator) => {
      const { x, y, width, height } = await locator.boundingBox();
      return [x + width / 2, y + height / 2];
    };
    const onMap = (at) =>
      this.page.evaluate(([x, y]) => Boolean(document.elementFromPoint(x, y)?.closest(".viewport > svg")), at);
    if (!(await onMap(await middleOf(mark)))) {
      const [[x, y], [midX, midY]] = [await middleOf(mark), await middleOf(this.page.locator(".viewport"))];
      const touch = await this.page.context().newCDPSession(this.page);
      const finger = (type, share) =>
        touch.send("Input.dispatchTouchEvent", {
          type,
          touchPoints: share === undefined ? [] : [{ x: midX + share * (x - midX), y: midY + share * (y - midY) }],
        });
      for (const step of [["touchStart", 0.3], ["touchMove", 0], ["touchMove", -0.3], ["touchEnd"]])
        await finger(...step);
    }
    const at = await middleOf(mark);
    expect(await onMap(at), "one drag brings it into view").toBe(true);
    await (this.touch ? this.page.touchscreen.tap(...at) : this.page.mouse.click(...at));
  }
}
