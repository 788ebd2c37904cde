// When, and where, each event of an update is shown.
import type { Point } from "../../board/camera";
import type { Transition } from "../../board/interface";
import { type Strike, StrikeKind } from "../../gen/bivouac/hex/v1/hex_pb";
import { between, centreOf } from "../geometry";
import type { HexMessages } from "../view";

export interface Waypoint extends Point {
  ms: number;
}

export interface Blow {
  strike: Strike;
  from: Point;
  to: Point;
  ms: number;
  /** How many earlier blows of this update fell on the same unit. */
  earlier: number;
}

export interface Timeline {
  /** For each unit that stirs, from where it stood to where it ends. */
  tracks: Map<number, Waypoint[]>;
  blows: Blow[];
  ms: number;
}

const step_ms = 150;
const lunge_ms = 130;
const blow_ms = 480;
const lunge_share = 0.4;

export function isShot({ kind }: Strike): boolean {
  return kind !== StrikeKind.RUSH && kind !== StrikeKind.ASSAULT && kind !== StrikeKind.HAND_TO_HAND;
}

export function timelineOf({ before, events }: Transition<HexMessages>): Timeline {
  const timeline: Timeline = { tracks: new Map(), blows: [], ms: 0 };
  const where = (unit: number): Point =>
    timeline.tracks.get(unit)?.at(-1) ?? centreOf(before.tokens[unit - 1]?.at ?? { column: 0, row: 0 });
  const walk = (unit: number, points: readonly Point[], each_ms: number) => {
    const { x, y } = where(unit);
    const track = timeline.tracks.get(unit) ?? [{ x, y, ms: 0 }];
    track.push({ x, y, ms: timeline.ms });
    for (const point of points) {
      timeline.ms += each_ms;
      track.push({ x: point.x, y: point.y, ms: timeline.ms });
    }
    timeline.tracks.set(unit, track);
  };

  for (const { kind } of events) {
    if (kind.case === "moved") {
      const { unit, path } = kind.value;
      walk(unit, path.slice(path.length > 1 ? 1 : 0).map(centreOf), step_ms);
    } else if (kind.case === "charged" && kind.value.step) {
      walk(kind.value.unit, [centreOf(kind.value.step)], step_ms);
    } else if (kind.case === "strike") {
      const strike = kind.value;
      const [from, to] = [where(strike.unit), where(strike.target)];
      const earlier = timeline.blows.filter((blow) => blow.strike.target === strike.target).length;
      const { ms } = timeline;
      timeline.blows.push({ strike, from, to, ms, earlier });
      if (!isShot(strike)) walk(strike.unit, [between(from, to, lunge_share), from], lunge_ms);
      timeline.ms = ms + blow_ms;
    }
  }
  return timeline;
}
