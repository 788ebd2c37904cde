// How long the enemy's turn plays. The client's own code is given real turns and told the time, so nothing is waited for.
import { expect } from "@playwright/test";
import { timelineOf as hexTimeline, together as hexTogether } from "../../clients/web/src/hex/board/timeline.ts";
import { status as hexStatus } from "../../clients/web/src/hex/status.ts";
import { apply as hexApply } from "../../clients/web/src/hex/view.ts";
import { turnAt } from "../../clients/web/src/match/state/beats.ts";
import { Playhead } from "../../clients/web/src/match/state/playhead.ts";
import { timelineOf, together } from "../../clients/web/src/tabletop/events/timeline.ts";
import { apply } from "../../clients/web/src/tabletop/messages.ts";
import { look, openMatch, phone, test, withoutMotion } from "./support/fixtures.js";
import { playedByBots, snapshotsOf } from "./support/records.js";
import { button, seqOf, shootOrEnd } from "./support/steps.js";

const battles = {
  tippecanoe: {
    sides: ["first-nations", "american"],
    game: { apply: hexApply, status: hexStatus, together: hexTogether, milliseconds: (one) => hexTimeline(one).ms },
  },
  "stoney-creek": {
    sides: ["british", "american"],
    game: {
      apply,
      status: ({ situation }, { sides }) => ({ turn: situation.turn, side: sides[situation.inTurn - 1]?.id }),
      together,
      milliseconds: (one) => timelineOf(one).ms,
    },
  },
};

/** Each of the enemy's turns: from the snapshot that began it to the one that ended it. */
function enemyTurns(story) {
  const { game, viewpoint, snapshots } = story;
  const turns = snapshots.map((_, index) => turnAt(story, index));
  return snapshots.flatMap(({ view }, from) => {
    const { side, turn: number } = game.status(view, viewpoint);
    const begins = number > 0 && side && side !== viewpoint.viewer && turns[from] !== turns[from - 1];
    const turn = begins ? snapshots.slice(from, turns.lastIndexOf(turns[from]) + 2) : [];
    // A question hands the move back in the middle of a turn.
    const asks = turn.slice(0, -1).some(({ awaited }) => awaited.includes(viewpoint.viewer));
    return turn.length > 1 && !asks ? [{ ...story, snapshots: turn }] : [];
  });
}

/** Plays a turn whose updates come `gap` ms apart, or with 0 are all there. Gives what was shown, and when. */
function played(turn, gap, { lag = 0, ...viewing } = {}) {
  const playhead = new Playhead(0);
  const last = turn.snapshots.length - 1;
  const shown = [];
  for (let now = 0; playhead.index < last; ) {
    const come = gap ? Math.min(Math.floor(now / gap), last) : last;
    const from = playhead.index;
    const story = { ...turn, snapshots: turn.snapshots.slice(0, come + 1) };
    const due = playhead.advance(story, now, { speed: 1, gathers: true, ...viewing });
    if (playhead.index > from) shown.push({ at: now, to: playhead.index, transition: playhead.transition });
    now = Math.min((due ?? Infinity) + lag, come < last ? (come + 1) * gap : Infinity);
  }
  return shown;
}

const lengthOf = (...how) => played(...how).at(-1).at;
const holds = (transition, ...kinds) => transition?.events.some(({ kind }) => kinds.includes(kind.case));
const fights = (transition) => holds(transition, "strike", "volley", "melee");

for (const [scenario, { sides, game }] of Object.entries(battles)) {
  test(`at ${scenario} the enemy's turn plays in about 10 s, moves together and fights one by one`, async ({
    server,
  }) => {
    const record = await playedByBots(server, scenario, sides);
    const turns = sides.flatMap((viewer) => {
      const viewpoint = { sides: sides.map((id) => ({ id })), viewer };
      return enemyTurns({ game, viewpoint, snapshots: snapshotsOf(record, game, viewpoint) });
    });
    const longest = turns.reduce((a, b) => (lengthOf(b, 0) > lengthOf(a, 0) ? b : a));
    expect(longest.snapshots.length).toBeGreaterThan(8);
    expect(lengthOf(longest, 0)).toBeGreaterThan(5000);

    for (const turn of turns) {
      for (const gap of [0, 30]) {
        const shown = played(turn, gap);
        expect(shown.at(-1).at).toBeLessThan(11_500);
        const fought = turn.snapshots.slice(1).filter(({ transition }) => fights(transition));
        expect(shown.filter(({ transition }) => fights(transition)).length).toBe(fought.length);
        const ends = shown.map(({ at, transition }) => at + game.milliseconds(transition));
        expect(shown.filter(({ at }, nth) => at < ends[nth - 1])).toEqual([]);
      }
    }

    const marches = (list) => list.filter(({ transition }) => holds(transition, "moved") && !fights(transition)).length;
    const orders = marches(turns.flatMap(({ snapshots }) => snapshots.slice(1)));
    expect(marches(turns.flatMap((turn) => played(turn, 30)))).toBeLessThan(orders * 0.6);

    const normal = lengthOf(longest, 0);
    expect(lengthOf(longest, 0, { lag: 100 }), "on a slow device").toBeLessThan(normal + 500);
    expect(lengthOf(longest, 0, { speed: 2 })).toBeLessThan(normal * 0.6);
    expect(lengthOf(longest, 0, { speed: 0.5 })).toBeGreaterThan(normal * 1.8);
    expect(lengthOf(longest, 0, { speed: Infinity })).toBe(0);
    expect(lengthOf(longest, 0, { spareMs: 2000 }), "with little on the clock").toBeLessThan(normal * 0.6);

    const endsInFight = turns.find(({ snapshots, viewpoint }) => {
      const { transition, awaited } = snapshots.at(-1);
      return fights(transition) && awaited.includes(viewpoint.viewer);
    });
    if (scenario === "stoney-creek") {
      const closing = new Playhead(endsInFight.snapshots.length - 2);
      const over = closing.advance(endsInFight, closing.advance(endsInFight, 0, { speed: 1 }), { speed: 1 });
      expect(closing.finishing, "the fights that end a turn are still the enemy's").toBe(true);
      expect(closing.advance(endsInFight, over, { speed: 1 })).toBeUndefined();
      expect(closing.finishing).toBe(false);
    }

    const playhead = new Playhead(0);
    playhead.skip({ ...longest, snapshots: longest.snapshots.slice(0, 3) });
    expect(playhead.advance(longest, 0, { speed: 1 }), "a skip holds for what is still to come").toBeUndefined();
    expect(playhead.index).toBe(longest.snapshots.length - 1);
  });
}

test.describe(() => {
  test.use(withoutMotion);

  test("a player skips a bot's turn, and sets a speed that is remembered", async ({ person, server, seat }) => {
    const ann = await person("Ann", { ...phone, speed: "Normal" });
    const { page } = ann;
    const id = await server.startMatch({
      scenario: "tippecanoe",
      seats: { "first-nations": ann, american: "regular" },
    });
    await page.clock.install();
    await openMatch(page, id);
    await page.clock.pauseAt(Date.now() + 5000);
    const own = await seat(id, ann, "first-nations");
    while (own.awaited.includes(own.side)) await own.submit(shootOrEnd(await own.suggest()));
    const ended = own.seq;
    await expect.poll(() => own.awaited).toEqual([own.side]);

    await expect(page.locator(".prompt")).toHaveText("Watching the enemy's turn.");
    expect(await seqOf(page), "her own orders waited for nothing").toBe(ended);
    await look(page, "enemy-turn");
    await page.getByLabel("Speed").selectOption("Fast");
    await button(page, "Skip to now").tap();
    await expect(page.locator(".match")).toHaveAttribute("data-awaited", "true");
    await page.clock.resume();
    await page.reload();
    await button(page, "Menu").tap();
    await expect(page.getByLabel("Speed")).toHaveValue("Fast");
  });
});
