// The map's terrain symbols, as path data. They are seeded, so a map is the same for everyone and on every visit.
import {
  bearing,
  between,
  distance,
  edges,
  extent,
  inside,
  line,
  loop,
  middle,
  offset,
  type Point,
  xy,
} from "../geometry";

/** Gives numbers from `low` up to `high`. */
export type Random = (low: number, high: number) => number;

export function seededRandom(seed: number): Random {
  let state = Math.imul(seed + 1, 2654435761);
  return (low, high) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return low + (state / 2 ** 32) * (high - low);
  };
}

/** Points strewn evenly over a polygon, at least `inset` from its edge. */
export function strewn(outline: readonly Point[], spacing: number, inset: number, random: Random): Point[] {
  const { west, east, south, north } = extent(outline);
  const points: Point[] = [];
  for (let y = north - inset, row = 0; y > south; y -= spacing * 0.8, row++) {
    for (let x = west + inset + (row % 2) * (spacing / 2); x < east; x += spacing) {
      const point = { x: x + random(-0.24, 0.24) * spacing, y: y + random(-0.2, 0.2) * spacing };
      if ([0, 90, 180, 270].every((way) => inside(outline, offset(point, way, inset)))) points.push(point);
    }
  }
  return points;
}

function paced(outline: readonly Point[], step: number, closed = true): (Point & { facing: number })[] {
  return edges(outline, closed).flatMap(([from, to]) => {
    const count = Math.max(1, Math.round(distance(from, to) / step));
    return Array.from({ length: count }, (_, at) => ({ ...between(from, to, at / count), facing: bearing(from, to) }));
  });
}

/** Both banks of a stream sway together, because the sway depends only on the place. */
export function meander(outline: readonly Point[], upright: boolean): string {
  const sway = (along: number) => 17 * Math.sin(along / 95) + 8 * Math.sin(along / 41);
  return loop(paced(outline, 30).map(({ x, y }) => (upright ? { x: x + sway(y), y } : { x, y: y + sway(x) })));
}

export function trees(points: readonly Point[], random: Random) {
  const marks = { crowns: "", shade: "", trunks: "" };
  for (const point of points) {
    const size = random(36, 52);
    const foot = { x: point.x, y: point.y - size * 1.3 };
    marks.trunks += `M${xy(foot)}v${-Math.round(size * 0.6)}M${xy(foot)}h${Math.round(size * 0.8)}`;
    if (random(0, 1) < 0.22) {
      const bough = (ahead: number, right: number) => offset(point, 0, ahead * size, right * size);
      const half = (side: number) => [bough(0.3, 0.45 * side), bough(0.3, 0.22 * side), bough(-0.8, 0.75 * side)];
      const tip = bough(1.3, 0);
      marks.crowns += loop([tip, ...half(1), ...half(-1).reverse()]);
      marks.shade += loop([tip, ...half(1), bough(-0.8, 0)]);
      continue;
    }
    const start = random(0, 50);
    const lobes = Array.from({ length: 7 }, (_, at) => xy(offset(point, start + at * 51.4, size * random(0.78, 0.95))));
    const arc = (radius: number, sweep: number) => `A${Math.round(radius)} ${Math.round(radius)} 0 0 ${sweep} `;
    marks.crowns += `M${[...lobes, lobes[0]].join(arc(size * 0.44, 1))}Z`;
    const [top, bottom] = [40, 220].map((way) => xy(offset(point, way, size * 0.86)));
    marks.shade += `M${top}${arc(size * 0.86, 1)}${bottom}${arc(size * 1.25, 0)}${top}`;
  }
  return marks;
}

function rounded(outline: readonly Point[]): Point[] {
  return edges(outline).flatMap(([a, b]) => [between(a, b, 0.2), between(a, b, 0.8)]);
}

/** Wedges down the slope, heavier on the south-east, which lies in shadow. */
export function hachures(outline: readonly Point[], random: Random): string {
  const summit = middle(outline);
  const foot = paced(rounded(rounded(outline)), 24);
  const ring = (from: number, to: number, weight: number) =>
    foot.map((point) => {
      const way = bearing(summit, point);
      const width = weight * (1 + 0.5 * Math.cos(((way - 135) * Math.PI) / 180));
      const top = between(point, summit, to + random(-0.015, 0.015));
      const tip = between(point, summit, from + random(-0.025, 0.025));
      return loop([offset(top, way, 0, -width), offset(top, way, 0, width), tip]);
    });
  return [...ring(0, 0.16, 4), ...ring(0.17, 0.33, 4.6)].join("");
}

export function tufts(points: readonly Point[]): string {
  return points.map((point) => `M${xy(point)}v-24m-9 24l-8-17m26 17l8-17`).join("");
}

export function ripples(points: readonly Point[], random: Random): string {
  const dash = (length: number) => `m${-length} 8h${2 * length}m${-Math.round(1.5 * length)} 13h${length}`;
  return points.map((point) => `M${xy(point)}${dash(Math.round(random(28, 52)))}`).join("");
}

export function stones(points: readonly Point[]): string {
  return points.map((point) => `M${xy(point)}m-22 0l9-19 19-4 14 23m12 0h14`).join("");
}

/** The direction of a polygon's longest side. */
export function grain(outline: readonly Point[]): number {
  const [longest] = edges(outline).sort((a, b) => distance(...b) - distance(...a));
  return longest ? bearing(...longest) : 0;
}

/** Short strokes along the grain: ruts in a road, or the current of a stream. */
export function streaks(outline: readonly Point[], spacing: number, random: Random): string {
  const way = grain(outline);
  const stroke = (point: Point) => line([offset(point, way, random(-45, -15)), offset(point, way, random(15, 45))]);
  return strewn(outline, spacing, 34, random).map(stroke).join("");
}

export function furrows(outline: readonly Point[]): string {
  const way = grain(outline);
  const stroke = (point: Point) => line([offset(point, way, -14), offset(point, way, 14)]);
  return strewn(outline, 52, 20, () => 0)
    .map(stroke)
    .join("");
}

/** A snake fence of split rails, crossed at each corner. */
export function rails(points: readonly Point[]): string {
  const rail = (post: Point & { facing: number }, index: number) => {
    const side = index % 2 ? 15 : -15;
    return line([offset(post, post.facing, -9, side), offset(post, post.facing, 71, -side)]);
  };
  return paced(points, 62, false).map(rail).join("");
}

export function flames(points: readonly Point[]): string {
  return points.map((point) => `M${xy(point)}m0 16c-30-6-16-28-8-36 0 10 8 8 10-16 22 20 26 46-2 52z`).join("");
}

/** A star about the origin, its first point up. */
export function star(points: number, outer: number, inner: number): string {
  const tip = (_: unknown, at: number) => offset({ x: 0, y: 0 }, (180 * at) / points, at % 2 ? inner : outer);
  return loop(Array.from({ length: 2 * points }, tip));
}
