// How many presses a turn of Tippecanoe takes. Both records are of the regular bot on both sides, with the dice seed 3,
// and each has its own copy of the scenario. The last turn in each is the one that is played here.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { CountedHand } from "./support/counted-hand.js";
import { expect, look, openMatch, phone, test, withoutMotion } from "./support/fixtures.js";
import { HexTable } from "./support/hex-table.js";

const folder = fileURLToPath(new URL("support/hex-recorded", import.meta.url));
const most_presses = 20;

test.use({ serverFlags: { "dice-seed": 3, "bot-pace-ms": 0, scenarios: folder }, ...withoutMotion });

const hexName = ({ column = 0, row = 0 }) => `${column},${row}`;

/** A move, a shot or a charge in words, from its order. */
function wordsOf({ move, fire, charge }) {
  if (move) return `move ${move.unit} ${hexName(move.to)} ${move.facing}`;
  if (fire) return `fire ${fire.unit} ${fire.target}`;
  return charge ? `charge ${charge.unit} ${charge.target} ${charge.kind} ${charge.step && hexName(charge.step)}` : [];
}

/** The order that an event tells of, unless it is a reaction. */
function orderOf({ hex: { moved, strike, charged } }) {
  const ordered = /^MOVE_KIND_(FURTHER_)?MOVE$/.test(moved?.kind);
  const aimed = /^STRIKE_KIND_(SHOT|SNIPE)$/.test(strike?.kind);
  return { move: ordered && { ...moved, to: moved.path.at(-1) }, fire: aimed && strike, charge: charged };
}

/** It is above the lower edge of the panel, and above the "More" that may stand there. */
async function expectUncovered(locator) {
  await expect(locator).toBeInViewport({ ratio: 1 });
  const { y, height } = await locator.boundingBox();
  for (const more of await locator.page().locator(".more-below button").all())
    expect(y + height).toBeLessThanOrEqual((await more.boundingBox()).y);
}

/** Replays a record up to its last turn, and opens the screen of the side that plays it. */
async function sitDown({ person, server, seat }, scenario, device) {
  const record = readFileSync(`${folder}/${scenario}.jsonl`, "utf8").trim().split("\n").map(JSON.parse);
  const [side] = record.at(-1);
  const start = record.findLastIndex(([other]) => other !== side) + 1;
  const ann = await person("Ann", device);
  const people = { [side]: ann, [record[start - 1][0]]: await server.guest("Ben") };
  const match = await server.startMatch({ scenario, seats: people });
  const seats = {};
  for (const [name, holder] of Object.entries(people)) seats[name] = await seat(match, holder, name);
  for (const [name, order] of record.slice(0, start)) {
    if (!seats[name].awaited.includes(name)) await expect.poll(() => seats[name].awaited).toContain(name);
    await seats[name].submit(order);
  }
  await openMatch(ann.page, match);

  const { page } = ann;
  const [table, hand] = [new HexTable(page), await CountedHand.on(page, Boolean(device))];
  const earlier = seats[side].events.length;
  const volley = page.getByRole("region", { name: "Fire with all" });
  const player = {
    press: (name, within = page) => hand.press(within.getByRole("button", { name, exact: true }).first()),
    async confirm() {
      await table.drawn();
      await table.ordering(() => hand.press(table.order.getByRole("button").first()));
    },
    async pickOnMap(mark) {
      await hand.pressOnMap(mark);
      await table.drawn();
    },
    /** Confirms the shots, and again each time that they stop to ask. */
    async fire() {
      const asking = volley.getByRole("button", { name: /^Fire \d+ shots?$/, disabled: false });
      do {
        await table.ordering(() => hand.press(asking));
        await expect.poll(async () => (await asking.count()) > 0 || (await volley.count()) === 0).toBe(true);
      } while (await volley.count());
    },
    pickCharge: (name) => player.press(name, page.getByRole("region", { name: "Charges" })),
    /** Checks the count, and gives what was ordered. */
    async finish() {
      await expect(table.screen).toHaveAttribute("data-awaited", "false");
      await expect.poll(() => seats[side].awaited).not.toContain(side);
      const presses = await hand.count();
      const given = seats[side].events.slice(earlier).map(orderOf).flatMap(wordsOf);
      test.info().annotations.push({ type: "presses", description: `${presses} for ${given.length} orders` });
      expect(presses).toBeLessThanOrEqual(most_presses);
      return given;
    },
  };
  return { page, table, player, turn: record.slice(start).map(([, order]) => order.hex ?? {}) };
}

for (const [name, device] of Object.entries({ desk: undefined, phone })) {
  // The First Nations' fourth turn. Of turns 3 to 7 with the seeds 1 to 10, it is of the median length among those that
  // take 35 to 55 clicks unit by unit. The player takes the proposals, but for one place, and does as much as the bot.
  test(`an ordinary turn takes at most ${most_presses} presses on a ${name}`, async ({ person, server, seat }) => {
    const { page, table, player, turn } = await sitDown({ person, server, seat }, "flank-fire", device);
    await player.press("Move all");
    await table.drawn();
    await look(page, `hex-clicks-${name}-moves`);
    await expectUncovered(table.order.getByRole("group", { name: "Which command" }).getByRole("button").last());
    const ghost = page.locator(".hex-drawn .hex-ghost").first();
    const changed = await ghost.getAttribute("data-name");
    await player.pickOnMap(ghost);
    const hex = await table.destinations.first().getAttribute("data-hex");
    await look(page, `hex-clicks-${name}-member`);
    await player.pickOnMap(table.destination(hex));
    await player.confirm();
    await expect(table.unit(changed)).toHaveAttribute("data-hex", hex);

    await player.press("Fire with all");
    await expect(page.getByRole("button", { name: /^Keep/ })).toBeVisible();
    await look(page, `hex-clicks-${name}-fire`);
    await player.press(/^Keep \d+ units for a charge/);
    await player.fire();

    await expect(page.locator(".hex-charges")).toBeVisible();
    await look(page, `hex-clicks-${name}-charges`);
    await player.pickCharge(/rush|assault/);
    await table.drawn();
    await look(page, `hex-clicks-${name}-charge`);
    await expectUncovered(table.order.getByText("Chance to break"));
    for (const _ of turn.filter(({ charge }) => charge)) await player.confirm();
    if (await table.button("End phase").count()) await table.ordering(() => player.press("End phase"));

    await player.press("Move all");
    await player.confirm();
    await player.press("Fire with all");
    await player.fire();
    if ((await table.screen.getAttribute("data-awaited")) === "true") {
      await player.press("End turn");
      await player.press("End turn", page.getByRole("dialog"));
    }

    const [given, recorded] = [await player.finish(), turn.flatMap(wordsOf)];
    for (const kind of [/^move/, /^charge/, /^fire|^charge/]) {
      const count = (orders) => orders.filter((order) => kind.test(order)).length;
      expect(count(given), `${kind}`).toBeGreaterThanOrEqual(count(recorded));
    }
  });

  // The Americans' seventh turn, of 46 clicks unit by unit. It was picked because the proposals differ from the bot's
  // orders in only one place. Most turns need more changes than the count allows, if the bot is to be copied exactly.
  test(`a turn is given order for order in ${most_presses} presses on a ${name}`, async ({ person, server, seat }) => {
    const { page, table, player, turn } = await sitDown({ person, server, seat }, "arc-only", device);
    await player.press("Move all");
    await player.confirm();
    await table.ordering(() => player.press("End phase"));
    await player.pickCharge(/^Reserve 4/);
    await player.confirm();
    if (await table.button("End phase").count()) await table.ordering(() => player.press("End phase"));

    await player.press("Move all");
    await table.drawn();
    await look(page, `hex-clicks-${name}-commanders`);
    await player.pickOnMap(table.ghost("Joseph Bartholomew"));
    await player.press("Stay");
    await player.press("Face west");
    await player.confirm();
    await player.press("Fire with all");
    await player.fire();
    await player.pickCharge(/^Barth/);
    await player.confirm();
    const ridesOn = turn.findLast(({ move }) => move).move;
    await player.pickOnMap(table.destination(hexName(ridesOn.to)));
    await player.confirm();

    expect((await player.finish()).sort()).toEqual(turn.flatMap(wordsOf).sort());
  });
}

test("a phone that is reloaded with a drawn move opens on it, and not on the news", async ({
  person,
  server,
  seat,
}) => {
  const { page, table, player } = await sitDown({ person, server, seat }, "flank-fire", phone);
  await player.press("Move all");
  await table.drawn();
  await page.reload();
  await expect(page.getByRole("tab", { name: /^News/ })).toBeVisible();
  await player.confirm();
});
