// A short game of each rule set in a browser that is not Chromium, from the form to the replay.
import { once } from "node:events";
import { createServer } from "node:http";
import { expect, test as withServer } from "../browser/support/fixtures.js";
import { firefox, webkit } from "./drivers.js";
import { Visitor } from "./visitor.js";

const test = withServer.extend({
  /** The browser's proxy refuses everything, so that it can reach only loopback. The test fails if it tries. */
  chosenBrowser: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use, { project }) => {
      const asked = [];
      const refuse = (request) => {
        asked.push(request.url);
        request.socket.destroy();
      };
      const proxy = createServer(refuse).on("connect", refuse).listen(0, "127.0.0.1").unref();
      await once(proxy, "listening");
      const driver = await { firefox, webkit }[project.name](proxy.address().port);
      await use({ visitor: new Visitor(driver, project.name), asked });
      await driver.close();
      proxy.close();
    },
    { scope: "worker", timeout: 180_000 },
  ],

  visitor: async ({ chosenBrowser: { visitor, asked } }, use, testInfo) => {
    await use(visitor);
    if (testInfo.status !== "passed") {
      await testInfo.attach("screen", {
        body: Buffer.from(await visitor.driver.screenshot()),
        contentType: "image/png",
      });
      await visitor.look("failed");
    }
    expect(await visitor.faults()).toEqual([]);
    expect(asked).toEqual([]);
  },
});

async function startAgainstBot(visitor, server, scenario) {
  await visitor.open(`${server.url}/new/${scenario}`);
  await visitor.click("input[autocomplete=nickname]");
  await visitor.type("Ann");
  await visitor.click("label", "A bot");
  await visitor.look("form");
  await visitor.click("button", "Start the game");
  await visitor.click("button", "Take command");
}

/** Presses, and then agrees if the order is put up or warned of first. */
function give(visitor, press, agree) {
  return visitor.ordering(async (updated) => {
    await press();
    await visitor.find(`${updated}, ${agree}`);
    if (!(await visitor.has(updated))) await visitor.click(agree);
  });
}

/** Ends every phase until the game's next turn, by key and by mouse in turn, as two quick presses count as one. */
async function endTurn(visitor, next) {
  const presses = [() => visitor.driver.press("e"), () => visitor.click(".end-phase")];
  for (let count = 0; ; count++) {
    await visitor.find(".end-phase");
    if (await visitor.has(".turn", `Turn ${next}`)) return;
    await give(visitor, presses[count % 2], "dialog .primary");
  }
}

async function resignAndReplay(visitor) {
  await visitor.click("button[aria-label=Menu]");
  await visitor.click(".menu button", "Resign");
  await visitor.click("dialog .danger");
  await visitor.find(".result", "Defeat");
  await visitor.click(".result a", "Replay");
  await visitor.find(".dice-check", "The dice check.");
  await visitor.click("button[aria-label='One step on']");
  await visitor.find(".replay:not([data-step='0'])");
}

test("a game on hexes", async ({ visitor, server }) => {
  const unit = (name) => `.hex-troop[data-name="${name}"]`;
  await startAgainstBot(visitor, server, "picket-line");

  await visitor.click(unit("2nd Foot"));
  const ground = await visitor.find('.hex-destination[data-hex="3,3"]');
  await visitor.drag(await visitor.find(unit("2nd Foot")), ground);
  await visitor.find(".hex-drawn .hex-ghost");
  await visitor.ordering(() => visitor.click("[aria-label=Order] .primary"));
  expect(await visitor.attribute(unit("2nd Foot"), "data-hex")).toBe("3,3");

  const ringed = ".hex-ring.hostile:not(.supposed)";
  await visitor.find(ringed);
  await visitor.look("hexes");
  const target = await visitor.attribute(ringed, "data-name");
  await give(visitor, () => visitor.click(unit(target)), "[aria-label=Order] .primary");
  await visitor.find(".log li", "2nd Foot fired at");

  await endTurn(visitor, 2);
  await visitor.look("hexes-turn-2");
  await resignAndReplay(visitor);
  await visitor.look("replay");
});

test("a game on the open table", async ({ visitor, server }) => {
  const tray = '.tt-piece:not(.ghost)[data-name*="49th"]';
  const pose = async () => (await visitor.attribute(tray, "transform")).match(/-?\d+/g).map(Number);
  const confirm = () => visitor.ordering(() => visitor.click("[aria-label='The order'] .primary"));
  await startAgainstBot(visitor, server, "stoney-creek");
  await visitor.ordering(() => visitor.click("button", "Accept the standard set-up"));
  await visitor.find(".end-phase", "End turn");

  const [x, , facing] = await pose();
  const [left, top] = await visitor.find(tray);
  await visitor.drag([left, top], [left + 30, top]);
  const handle = await visitor.find("[data-control=turn]");
  await visitor.drag(handle, [handle[0], handle[1] - 15]);
  await visitor.find("[aria-label='The order'] .primary");
  await visitor.look("table");
  await confirm();
  await expect.poll(async () => (await pose())[0]).toBeGreaterThan(x);
  await expect.poll(async () => (await pose())[2]).not.toBe(facing);

  await endTurn(visitor, 2);
  await resignAndReplay(visitor);
});
