// Shapes for drawing and pointing, in the protocol's measures: hundredths of an inch, y north, degrees clockwise.
// The SVG has the same units with y negated. What is legal, and what it costs, is always the server's to say.
import type { Point } from "../board/camera";

export type { Point };

export interface Spot extends Point {
  facing: number;
  front: number;
  depth: number;
}

export const inch = 100;
export const nowhere: Spot = { x: 0, y: 0, facing: 0, front: 0, depth: 0 };

const degree = Math.PI / 180;

/** From the table to the SVG, or back. */
export function flipped({ x, y }: Point): Point {
  return { x, y: -y };
}

export function xy({ x, y }: Point): string {
  return `${Math.round(x)} ${Math.round(-y)}`;
}

export function line(points: readonly Point[]): string {
  return points.length > 0 ? `M${points.map(xy).join("L")}` : "";
}

export function loop(points: readonly Point[]): string {
  return points.length > 0 ? `${line(points)}Z` : "";
}

/** A transform under which the origin is the spot's centre, and its front is up. */
export function placed(spot: Point & { facing?: number }): string {
  return `translate(${xy(spot)}) rotate(${spot.facing ?? 0})`;
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

export function bearing(from: Point, to: Point): number {
  return Math.atan2(to.x - from.x, to.y - from.y) / degree;
}

export function wholeFacing(degrees: number): number {
  return ((Math.round(degrees) % 360) + 360) % 360;
}

/** The shorter turn from one facing to another; clockwise is positive. */
export function turnBetween(from: number, to: number): number {
  return 180 - wholeFacing(180 - (to - from));
}

export function offset(from: Point, facing: number, ahead: number, right = 0): Point {
  const [sin, cos] = [Math.sin(facing * degree), Math.cos(facing * degree)];
  return { x: from.x + ahead * sin + right * cos, y: from.y + ahead * cos - right * sin };
}

export function between(a: Point, b: Point, part = 0.5): Point {
  return { x: a.x + (b.x - a.x) * part, y: a.y + (b.y - a.y) * part };
}

export function middle(points: readonly Point[]): Point {
  const mean = (axis: "x" | "y") => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return { x: mean("x"), y: mean("y") };
}

export function extent(points: readonly Point[]) {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  return { west: Math.min(...xs), east: Math.max(...xs), south: Math.min(...ys), north: Math.max(...ys) };
}

export function shifted<T extends Spot>(spot: T, by: Point): T {
  return { ...spot, x: Math.round(spot.x + by.x), y: Math.round(spot.y + by.y) };
}

export function wheeled<T extends Spot>(spot: T, pivot: Point, degrees: number): T {
  const { x, y } = offset(pivot, bearing(pivot, spot) + degrees, distance(pivot, spot));
  return { ...spot, x: Math.round(x), y: Math.round(y), facing: wholeFacing(spot.facing + degrees) };
}

export function samePlace(a: Spot, b: Spot): boolean {
  return a.x === b.x && a.y === b.y && a.facing === b.facing;
}

/** Front left, front right, rear right, rear left. */
export function corners(spot: Spot): Point[] {
  const [ahead, right] = [spot.depth / 2, spot.front / 2];
  return [
    offset(spot, spot.facing, ahead, -right),
    offset(spot, spot.facing, ahead, right),
    offset(spot, spot.facing, -ahead, right),
    offset(spot, spot.facing, -ahead, -right),
  ];
}

/** How far a point lies outside a spot; negative inside it. */
export function gap(spot: Spot, point: Point): number {
  const local = offset(nowhere, bearing(spot, point) - spot.facing, distance(spot, point));
  const [across, along] = [Math.abs(local.x) - spot.front / 2, Math.abs(local.y) - spot.depth / 2];
  return across > 0 && along > 0 ? Math.hypot(across, along) : Math.max(across, along);
}

/** The outline of all that is within `reach` of a spot. */
export function surround(spot: Spot, reach: number): string {
  const arcs = corners(spot).map((corner, index) => {
    const [from, to] = [-90, 0].map((turn) => xy(offset(corner, spot.facing + 90 * index + turn, reach)));
    return `${from}A${reach} ${reach} 0 0 1 ${to}`;
  });
  return `M${arcs.join("L")}Z`;
}

export function rectangle(corner: Point, opposite: Point): Point[] {
  return [corner, { x: opposite.x, y: corner.y }, opposite, { x: corner.x, y: opposite.y }];
}

export function edges(outline: readonly Point[], closed = true): [Point, Point][] {
  const all = outline.map((point, index): [Point, Point] => [point, outline[(index + 1) % outline.length] ?? point]);
  return closed ? all : all.slice(0, -1);
}

export function inside(outline: readonly Point[], { x, y }: Point): boolean {
  const crossed = edges(outline).filter(
    ([a, b]) => a.y > y !== b.y > y && x < a.x + ((y - a.y) / (b.y - a.y)) * (b.x - a.x),
  );
  return crossed.length % 2 === 1;
}

export function nearLine(points: readonly Point[], point: Point, reach: number): boolean {
  const strip = ([a, b]: [Point, Point]) => ({
    ...between(a, b),
    facing: bearing(a, b),
    front: 0,
    depth: distance(a, b),
  });
  return edges(points, false).some((edge) => gap(strip(edge), point) <= reach);
}
