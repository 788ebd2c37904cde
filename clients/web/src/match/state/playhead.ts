// Which snapshot is shown, and when the next will be. It has no timer of its own, and is told the time.
import type { Messages, Transition } from "../../board/interface";
import { type Beat, beatAfter, type Story, turn_ms, turnAt } from "./beats";

/** Whoever comes back has a look at the table as they left it. */
const first_look_ms = 500;
const longest_catch_up_ms = 2 * turn_ms;
/** A bot's moves come one at a time. They are gathered until none has come for a moment. */
const lull_ms = 250;
const longest_gathering_ms = 1200;

export interface Viewing {
  speed: number;
  /** Moves that come close together are waited for. */
  gathers?: boolean;
  /** It is a late broadcast, whose watchers are in no hurry. */
  leisurely?: boolean;
  /** The most that a player whose time is running can spare. */
  spareMs?: number;
}

function fightsIntoOwnTurn(story: Story, from: number, { to, transition }: Beat): boolean {
  const { game, viewpoint, snapshots } = story;
  const called = snapshots[to]?.awaited.some((side) => side === viewpoint.viewer);
  return Boolean(called && transition && !game.together(transition)) && turnAt(story, from) !== turnAt(story, to);
}

export class Playhead {
  index: number;
  /** What led to `index`, unless that was a jump. */
  transition?: Transition<Messages>;
  /** What is left to play came while the viewer was away. */
  missed = true;
  /** The newest snapshot is shown, but the fights that ended the enemy's turn with it are still playing. */
  finishing = false;
  /** The last index at which nothing was left to play. */
  #since: number;
  #busyUntil = 0;
  #held = true;
  #heard = { last: 0, at: 0 };
  #gatheringSince?: number;
  #skippedTurn?: string;

  constructor(index: number) {
    this.index = this.#since = index;
  }

  /** The viewer is not looking. */
  hold(): void {
    this.jump(this.index);
    this.missed = this.#held = true;
  }

  jump(index: number): void {
    this.index = this.#since = index;
    this.transition = this.#gatheringSince = undefined;
    this.#busyUntil = 0;
    this.finishing = false;
  }

  /** Passes over what has come, and over the rest of that turn as it comes. */
  skip(story: Story): void {
    this.jump(story.snapshots.length - 1);
    this.#skippedTurn = turnAt(story, this.index);
  }

  /** Shows all that is due. If more is left, it gives the time at which to call it again. */
  advance(story: Story, now: number, viewing: Viewing): number | undefined {
    const last = story.snapshots.length - 1;
    if (this.#held && this.index < last) this.#busyUntil = now + first_look_ms;
    this.#held = false;
    if (last !== this.#heard.last) this.#heard = { last, at: now };
    if (this.index > last) this.jump(last);
    if (this.#isOwn(story)) this.#skippedTurn = undefined;
    while (this.index < last && turnAt(story, this.index) === this.#skippedTurn) this.jump(this.index + 1);
    while (this.index < last && this.#showsAtOnce(story, viewing)) this.#showNext(story, now, viewing);
    while (this.index < last) {
      if (now < this.#busyUntil) return this.#busyUntil;
      const { speed, gathers, leisurely, spareMs = Number.POSITIVE_INFINITY } = viewing;
      const limit = { since: this.#since, ms: Math.min(longest_catch_up_ms / speed, spareMs) };
      const beat = beatAfter(story, this.index, speed, leisurely ? undefined : limit);
      if (gathers && beat.open && beat.ms > 0) {
        this.#gatheringSince ??= now;
        const gathered = Math.min(this.#heard.at + lull_ms, this.#gatheringSince + longest_gathering_ms);
        if (now < gathered) return gathered;
      }
      this.#gatheringSince = undefined;
      // A slow device is late for every beat, which would add up.
      const late = this.index === this.#since ? 0 : Math.min(now - this.#busyUntil, beat.ms / 2);
      this.finishing = fightsIntoOwnTurn(story, this.index, beat);
      this.index = beat.to;
      this.transition = beat.transition;
      this.#busyUntil = now - late + beat.ms;
    }
    this.finishing &&= now < this.#busyUntil && Number.isFinite(viewing.speed);
    if (this.finishing) return this.#busyUntil;
    this.#since = last;
    this.missed = false;
    return undefined;
  }

  /** No animation may hold up an order, so what happens in the viewer's own turn waits for none. */
  #showsAtOnce(story: Story, { speed }: Viewing): boolean {
    if (!Number.isFinite(speed)) return true;
    return !this.missed && this.index === this.#since && this.#isOwn(story);
  }

  /** Whether the viewer's side has the move, or has put a question in its own turn. */
  #isOwn({ game, viewpoint, snapshots }: Story): boolean {
    const shown = snapshots[this.index];
    if (!shown) return false;
    const { side, settingUp } = game.status(shown.view, viewpoint);
    return Boolean(settingUp) || side === viewpoint.viewer || shown.awaited.includes(viewpoint.viewer);
  }

  #showNext({ game, snapshots }: Story, now: number, { speed }: Viewing): void {
    this.jump(this.index + 1);
    const transition = snapshots[this.index]?.transition;
    if (!transition || this.missed) return;
    const pace = Number.isFinite(speed) ? 1 / speed : 1;
    this.transition = { ...transition, pace };
    this.#busyUntil = now + game.milliseconds(transition) / speed;
  }
}
