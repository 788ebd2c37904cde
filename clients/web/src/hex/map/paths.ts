// Turns a map's hexes into SVG path data.
import type { Box, Point } from "../../board/camera";
import { type Map as HexMap, Look } from "../../gen/bivouac/hex/v1/hex_pb";
import {
  away,
  bearing,
  between,
  boxAround,
  type Cell,
  cellAt,
  cellsOf,
  centreOf,
  edgesPath,
  facings,
  gap,
  hex_width,
  hexside,
  linePath,
  neighbour,
  onMap,
  xy,
} from "../geometry";
import { terrainAt } from "../view";
import { type Bend, bendsOf, hachures, jittered, loopPath, noise, outlinesOf } from "./curves";
import { furrow, type MapSymbol, oak, rushes, type Strokes, tent, tuft } from "./symbols";

export interface MapPaths {
  /** Inside the neat line. */
  field: Box;
  fills: { name: string; path: string }[];
  slopes: string;
  water: { course: string; pools: string; banks: string; fords: string };
  /** The symbols, square by square: one path for the whole map would be drawn again for any part of it. */
  patches: Strokes[];
  grid: string;
  compass: Point;
}

const grounds = new Map<Look, { name: string; symbol: MapSymbol; spacing: number }>([
  [Look.FIELD, { name: "field", symbol: furrow, spacing: 24 }],
  [Look.PRAIRIE, { name: "prairie", symbol: tuft, spacing: 21 }],
  [Look.MARSH, { name: "marsh", symbol: rushes, spacing: 25 }],
  [Look.WOODS, { name: "woods", symbol: oak, spacing: 21 }],
  [Look.HILL, { name: "hill", symbol: furrow, spacing: 24 }],
  [Look.CAMP, { name: "camp", symbol: tent, spacing: 33 }],
]);

const patch_size = 130;
const letter_width = 8.4;
const compass_radius = 33;

function isWet(look: Look | undefined): boolean {
  return look === Look.WATER || look === Look.FORD;
}

/** The ground runs on past the last hexes to the edge of the sheet. */
function lookAt(map: HexMap, { column, row }: Cell): Look {
  const within = (value: number, count: number) => Math.min(Math.max(value, 0), count - 1);
  const look = terrainAt(map, { column: within(column, map.columns), row: within(row, map.rows) })?.look;
  return look !== undefined && (grounds.has(look) || isWet(look)) ? look : Look.FIELD;
}

function wetCells(map: HexMap): Cell[] {
  return cellsOf(map).filter((cell) => isWet(lookAt(map, cell)));
}

function wetNeighbours(map: HexMap, cell: Cell): Cell[] {
  return facings.map((facing) => neighbour(cell, facing)).filter((next) => isWet(terrainAt(map, next)?.look));
}

/** Through each wet hex, from one wet neighbour to the next, and off the sheet where it meets the edge. */
function reachesOf(map: HexMap, cell: Cell): Bend[] {
  const centre = centreOf(cell);
  const middle = (of: Cell) => jittered(centreOf(of), 4);
  const ends = wetNeighbours(map, cell).map((next) => between(middle(cell), middle(next)));
  const [first = away(centre, 0, 6)] = ends;
  if (ends.length < 2) {
    const [outlet] = facings
      .map((facing) => neighbour(cell, facing))
      .filter((next) => !onMap(map, next))
      .map(centreOf)
      .sort((a, b) => gap(b, first) - gap(a, first));
    return [[first, middle(cell), outlet ? between(centre, outlet, 1.3) : middle(cell)]];
  }
  return ends.slice(1).map((end) => [first, middle(cell), end]);
}

function steppingStones([from, toward, to]: Bend): string {
  const middle = between(between(from, to), toward);
  const across = bearing(from, to) + 90;
  const lane = (side: number) => away(middle, across - 90, side);
  return [-4, 4].map((side) => linePath([away(lane(side), across, -21), away(lane(side), across, 21)])).join("");
}

function waterPaths(map: HexMap): MapPaths["water"] {
  const water = { course: "", pools: "", banks: "", fords: "" };
  for (const cell of wetCells(map)) {
    const around = wetNeighbours(map, cell);
    // Three wet hexes that touch each other are open water, not a fork.
    const pools = around.flatMap((a, index) =>
      around.slice(index + 1).flatMap((b) => (gap(centreOf(a), centreOf(b)) < 60 ? [[cell, a, b].map(centreOf)] : [])),
    );
    water.pools += pools.map((corners) => `${linePath(corners)}z`).join("");
    for (const bend of reachesOf(map, cell)) {
      water.course += `M${xy(bend[0])}Q${xy(bend[1])} ${xy(bend[2])}`;
      if (lookAt(map, cell) === Look.FORD) water.fords += steppingStones(bend);
      else if (pools.length === 0) water.banks += hachures(bend, 15, 11.5, 20) + hachures(bend, 15, -11.5, -20);
    }
  }
  return water;
}

/** Whether a symbol at a point would run into lettering, the compass, or a stream on its way off the sheet. */
function clearings(map: HexMap, compass: Point): (point: Point) => boolean {
  const letters = map.landmarks.flatMap(({ label, at, angleDegrees }) =>
    at ? [...label].map((_, index) => away(centreOf(at), angleDegrees, (index - label.length / 2) * letter_width)) : [],
  );
  const outlets = wetCells(map).flatMap((cell) => reachesOf(map, cell).map(([, middle, end]) => between(middle, end)));
  const spots = [...letters, ...outlets];
  return (point) => gap(point, compass) < compass_radius || spots.some((spot) => gap(spot, point) < 16);
}

function scatterSymbols(map: HexMap, field: Box, compass: Point): Strokes[] {
  const patches = new Map<string, Record<string, string>>();
  const taken = clearings(map, compass);
  for (const [look, { symbol, spacing }] of grounds) {
    for (let line = 0, y = field.y; y < field.y + field.height + spacing; line++, y += spacing * 0.87) {
      for (let x = field.x + ((line % 2) * spacing) / 2; x < field.x + field.width + spacing; x += spacing) {
        const at = jittered({ x, y }, spacing * 0.19);
        const within = [45, 135, 225, 315].every((degrees) => lookAt(map, cellAt(away(at, degrees, 6))) === look);
        if (!within || noise(at, 9) < 0.14 || taken(at)) continue;
        const square = `${Math.floor(at.x / patch_size)} ${Math.floor(at.y / patch_size)}`;
        const strokes = patches.get(square) ?? {};
        patches.set(square, strokes);
        for (const [layer, path] of Object.entries(symbol(at))) strokes[layer] = (strokes[layer] ?? "") + path;
      }
    }
  }
  return [...patches.values()];
}

function gridOf(map: HexMap): string {
  // Each shared hexside is drawn once, or it would be darker than the rest.
  return edgesPath(
    cellsOf(map).flatMap((cell) =>
      facings
        .filter((facing, index) => index < 3 || !onMap(map, neighbour(cell, facing)))
        .map((facing) => hexside(cell, facing)),
    ),
  );
}

function mapPaths(map: HexMap, leastAspect: number): MapPaths {
  const hexes = boxAround(cellsOf(map), 3);
  const bleed = Math.max(0, hexes.height * leastAspect - hexes.width) / 2;
  const field = { ...hexes, x: hexes.x - bleed, width: hexes.width + 2 * bleed };
  const compass = { x: field.x + field.width - 32, y: field.y + 44 };
  const cells = cellsOf(map, 2 + Math.ceil(bleed / hex_width));
  const outlines = (look: Look) => outlinesOf(cells.filter((cell) => lookAt(map, cell) === look)).map(bendsOf);
  return {
    field,
    compass,
    fills: [...grounds].map(([look, { name }]) => ({ name, path: outlines(look).map(loopPath).join("") })),
    slopes: outlines(Look.HILL)
      .flat()
      .map((bend) => hachures(bend, 8, -7, 8))
      .join(""),
    water: waterPaths(map),
    patches: scatterSymbols(map, field, compass),
    grid: gridOf(map),
  };
}

const cache = new WeakMap<HexMap, Map<number, MapPaths>>();

/** The ground is carried east and west until it is `leastAspect` times as wide as it is high. */
export function mapPathsOf(map: HexMap, leastAspect = 0): MapPaths {
  const byAspect = cache.get(map) ?? new Map<number, MapPaths>();
  const paths = byAspect.get(leastAspect) ?? mapPaths(map, leastAspect);
  cache.set(map, byAspect.set(leastAspect, paths));
  return paths;
}
