import type { Audience, Game } from "../board/seam";
import type { Record as MatchRecord } from "../gen/bivouac/v1/api_pb";
import { type Moment, nextMoment } from "../match/history";

/** A record as one viewer lived it. Steps count every order; moments only those that brought this viewer news. */
export interface Reel {
  audience: Audience;
  moments: Moment[];
  /** For each step, the index of the moment then showing. */
  momentAt: number[];
  /** For each moment, the step that brought it. */
  stepOf: number[];
}

export function reelOf(record: MatchRecord, game: Game, audience: Audience): Reel {
  const reel: Reel = { audience, moments: [], momentAt: [], stepOf: [] };
  for (const [step, { told }] of record.steps.entries()) {
    for (const { viewer, update } of told) {
      if (viewer !== audience.viewer || !update) continue;
      reel.moments.push(nextMoment(reel.moments.at(-1), update, game, audience));
      reel.stepOf.push(step);
    }
    reel.momentAt.push(Math.max(0, reel.moments.length - 1));
  }
  return reel;
}
