// Name tags keep their size on the screen and stay upright, each beside its piece wherever there is most room.
import { corners, extent, gap, offset, type Point, type Spot } from "../geometry";
import { Arm, State } from "../messages";
import type { Token } from "./tokens";

const height_px = 17;
/** From a piece's facing: behind it first, and in front, where the turning handle goes, last. */
const tagAngles = [180, -90, 90, 0];
const commander_tag_angles = [...tagAngles, -45, 45, -135, 135];
/** A tag that hangs over the edge may be cut off, which is worse than any crowd. */
const off_table_crowding = 1000;
/** Along a tag, closely enough that a line of figures cannot pass between them. */
const probe_parts = Array.from({ length: 13 }, (_, at) => at / 12);

function lettering({ label, unit, lastSeen }: Token): { name: string; figure: string; state: string } {
  if (lastSeen !== undefined) return { name: `${label}, turn ${lastSeen}`, figure: "", state: "" };
  if (!unit || unit.flash) return { name: label, figure: "", state: "" };
  const state = unit.state === State.FORMED ? "" : (State[unit.state]?.toLowerCase() ?? "");
  return { name: label, figure: unit.arm === Arm.GUNS ? "" : String(unit.figures), state };
}

function widthPx(token: Token): number {
  const { name, figure, state } = lettering(token);
  const narrow = name.match(/[fijlrtI ,/]/g)?.length ?? 0;
  return 12 + name.length * 6.1 - narrow * 2.6 + (figure ? 4 + figure.length * 6 : 0) + (state ? 15 : 0);
}

export function tagPlace(token: Token, spot: Spot, tagAngle: number, scale: number): Point {
  const way = spot.facing + tagAngle;
  const [sin, cos] = [Math.sin, Math.cos].map((part) => Math.abs(part((way * Math.PI) / 180))) as [number, number];
  const clearance = (sin * widthPx(token) + cos * height_px) / 2 + (tagAngle === 0 && token.unit ? 9 : 5);
  return offset(spot, way, (tagAngle % 180 ? spot.front : spot.depth) / 2 + clearance / scale);
}

/** A cheap test that spares the exact one for nearly every pair: no corner is further out than half of both sides. */
function mayTouch(a: Spot, b: Spot): boolean {
  const reach = (a.front + a.depth + b.front + b.depth) / 2;
  return Math.abs(a.x - b.x) <= reach && Math.abs(a.y - b.y) <= reach;
}

/** Each tagged token's direction to its tag, by id. */
export function chooseTagAngles(
  tagged: readonly Token[],
  all: readonly Token[],
  spotOf: (token: Token) => Spot,
  scale: number,
  table: { width: number; height: number },
) {
  const taken = all.map(spotOf);
  const chosen = new Map<number, number>();
  const ghostsLast = [...tagged].sort((a, b) => Number(a.id < 0) - Number(b.id < 0));
  for (const token of ghostsLast) {
    const options = (token.unit ? tagAngles : commander_tag_angles).map((tagAngle) => {
      const size = { facing: 0, front: widthPx(token) / scale, depth: height_px / scale };
      const box = { ...tagPlace(token, spotOf(token), tagAngle, scale), ...size };
      const { west, east, south, north } = extent(corners(box));
      const probes = probe_parts.flatMap((part) =>
        [south, box.y, north].map((y) => ({ x: west + (east - west) * part, y })),
      );
      const near = taken.filter((other) => mayTouch(box, other));
      const covered = probes.filter((probe) => near.some((other) => gap(other, probe) < 0));
      const hidden = near.filter((other) => gap(box, other) < Math.min(other.front, other.depth) / 2);
      const cut = west < 0 || south < 0 || east > table.width || north > table.height;
      return { tagAngle, box, crowding: covered.length + 16 * hidden.length + (cut ? off_table_crowding : 0) };
    });
    const best = options.reduce((a, b) => (b.crowding < a.crowding ? b : a));
    taken.push(best.box);
    chosen.set(token.id, best.tagAngle);
  }
  return chosen;
}

export const state_marks: Record<string, string> = {
  asleep: "M0-4.5A4.5 4.5 0 1 0 4.5 1A4 4 0 0 1 0-4.5z",
  unformed: "M-4-2q2-3 4 0t4 0M-4 2.5q2-3 4 0t4 0",
  broken: "M-3-3l6 6m0-6l-6 6",
};

/** In pixels, about its centre. */
export function Tag({ token, ready }: { token: Token; ready: boolean }) {
  const { name, figure, state } = lettering(token);
  const width = widthPx(token);
  const rx = token.side.shape === "round" ? height_px / 2 : 1;
  return (
    <>
      <rect x={-width / 2} y={-height_px / 2} width={width} height={height_px} rx={rx} />
      <text x={state ? -6 : 0} y="4">
        {name}
        {figure && <tspan dx="4">{figure}</tspan>}
      </text>
      {state && <path class="state" d={state_marks[state]} transform={`translate(${width / 2 - 10} 0)`} />}
      {ready && <path class="pip" d={`M${-width / 2} ${-height_px / 2 - 4}l5 5-5 5-5-5z`} />}
    </>
  );
}
