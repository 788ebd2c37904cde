// Updates are played in beats: a run of moves together, or one fight. A long turn is played faster, not for longer.
import type { Game, Messages, Transition, Viewpoint } from "../../board/interface";
import type { Snapshot } from "./snapshot";

/** The longest that one side's turn plays at the normal speed. */
export const turn_ms = 10_000;
const pause_ms = 200;
/** However many fights there are, each is seen by itself. */
const shortest_beat_ms = 150;

export interface Story {
  game: Pick<Game, "status" | "milliseconds" | "together">;
  viewpoint: Viewpoint;
  snapshots: readonly Snapshot[];
}

export interface Beat {
  /** The index of the snapshot that it ends on. */
  to: number;
  transition?: Transition<Messages>;
  ms: number;
  /** It would take in more moves, if they had come. */
  open: boolean;
}

/** Names the turn that is being played at a snapshot. */
export function turnAt({ game, viewpoint, snapshots }: Story, index: number): string {
  const view = snapshots[index]?.view;
  const status = view && game.status(view, viewpoint);
  return status ? `${status.turn} ${status.side}` : "";
}

function unhurriedBeat(story: Story, from: number): Beat {
  const { game, snapshots } = story;
  const joins = (index: number) => {
    const transition = snapshots[index]?.transition;
    return transition !== undefined && game.together(transition);
  };
  const goesOn = (index: number) => joins(index) && turnAt(story, index) === turnAt(story, from);
  let to = from + 1;
  while (goesOn(to) && joins(to + 1)) to++;
  const parts = snapshots.slice(from + 1, to + 1).flatMap(({ transition }) => transition ?? []);
  const [first, last] = [parts[0], parts.at(-1)];
  const transition = first && last && { ...last, before: first.before, events: parts.flatMap(({ events }) => events) };
  const ms = transition ? game.milliseconds(transition) : 0;
  return { to, transition, ms: ms && ms + pause_ms, open: goesOn(to) && to === snapshots.length - 1 };
}

function unhurriedMs(story: Story, from: number, to: number): number {
  let ms = 0;
  for (let at = from; at < to; ) {
    const beat = unhurriedBeat(story, at);
    ms += beat.ms;
    at = beat.to;
  }
  return ms;
}

/** Of as much as is known of the turn that is being played at a snapshot. */
function unhurriedTurnMs(story: Story, index: number): number {
  const turn = turnAt(story, index);
  let [from, to] = [index, index];
  while (turnAt(story, from - 1) === turn) from--;
  while (to < story.snapshots.length - 1 && turnAt(story, to) === turn) to++;
  return unhurriedMs(story, from, to);
}

/** All that has come after the snapshot at `since` must be played within `ms`. */
export interface Limit {
  since: number;
  ms: number;
}

/** The beat that follows a snapshot. */
export function beatAfter(story: Story, index: number, speed: number, limit?: Limit): Beat {
  const beat = unhurriedBeat(story, index);
  if (!beat.transition || beat.ms === 0) return beat;
  const forTurn = Math.min(1, turn_ms / unhurriedTurnMs(story, index)) / speed;
  const forLimit = limit ? limit.ms / unhurriedMs(story, limit.since, story.snapshots.length - 1) : forTurn;
  const pace = Math.max(Math.min(forTurn, forLimit), shortest_beat_ms / beat.ms);
  return { ...beat, transition: { ...beat.transition, pace }, ms: beat.ms * pace };
}
