// What a player does on the screens around the board.
import { expect } from "@playwright/test";

export const button = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" });
export const radio = (page, name) => page.getByRole("radio", { name, exact: true });
export const tab = (page, name) => page.getByRole("tab", { name });
export const heading = (page, name) => page.getByRole("heading", { name });

export async function seqOf(page) {
  return Number(await page.locator(".match").getAttribute("data-seq"));
}

/** Presses the button that ends the phase, and agrees to any warning. */
export async function endPhase(page) {
  const before = await seqOf(page);
  await page.locator(".end-phase[aria-busy=false]").click();
  const agree = page.locator("dialog .primary");
  await expect(agree.or(page.locator(`.match:not([data-seq="${before}"])`)).first()).toBeVisible();
  if (await agree.isVisible()) await agree.click();
  await expect.poll(() => seqOf(page)).toBeGreaterThan(before);
}

export async function endTurn(page) {
  await expect(page.locator(".match")).toHaveAttribute("data-awaited", "true");
  while (await page.locator('.match[data-awaited="true"]').isVisible()) await endPhase(page);
}

export async function fromMenu(page, item) {
  await button(page, "Menu").click();
  await button(page.getByRole("dialog"), item).click();
}

export async function say(page, text) {
  await tab(page, "Chat").click();
  await page.getByLabel("Message").fill(text);
  await page.keyboard.press("Enter");
}

/** A pick for Seat.playTurn that shoots whenever it can, and otherwise ends the phase. */
export function shootOrEnd(orders) {
  return orders.find((order) => order.hex?.fire) ?? orders.find((order) => order.endPhase) ?? orders[0];
}
