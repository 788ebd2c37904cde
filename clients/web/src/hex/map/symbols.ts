// The map's terrain symbols, as path data. Each adds its strokes to the layers that it uses.
import type { Point } from "../../board/camera";
import { away, xy } from "../geometry";
import { noise } from "./curves";

/** In the order in which they are drawn. */
export const symbol_layers = [
  "ripple",
  "reed",
  "grass",
  "stipple",
  "shadow",
  "trunk",
  "crown",
  "shade",
  "tent",
  "door",
  "flame",
] as const;

export type Strokes = Partial<Record<(typeof symbol_layers)[number], string>>;
export type MapSymbol = (at: Point) => Strokes;

const shifted = ({ x, y }: Point, right: number, down: number) => xy({ x: x + right, y: y + down });

export const oak: MapSymbol = (at) => {
  const size = 4.7 + noise(at, 4) * 2.3;
  const lobes = 7;
  const tip = (lobe: number) => {
    const point = away(at, 100 + (lobe * 360) / lobes, size * (0.86 + 0.26 * noise(at, 5 + (lobe % lobes))));
    return xy({ x: point.x, y: at.y + (point.y - at.y) * 0.88 });
  };
  const arc = (lobe: number) => `A${(size * 0.48).toFixed(1)} ${(size * 0.48).toFixed(1)} 0 0 1 ${tip(lobe)}`;
  const foot = size + 3.6;
  return {
    shadow: `M${shifted(at, -1, foot)}h${(size + 3).toFixed(1)}m-1.5-1.7h-4`,
    trunk: `M${shifted(at, 0, foot)}v-5`,
    crown: `M${tip(0)}${Array.from({ length: lobes }, (_, lobe) => arc(lobe + 1)).join("")}z`,
    shade: `M${tip(5)}${arc(6)}${arc(7)}Q${shifted(at, size * 0.5, size * 0.35)} ${tip(5)}z`,
  };
};

export const rushes: MapSymbol = (at) => {
  const width = 5 + Math.round(noise(at, 4) * 4);
  const water = `M${shifted(at, -width, 3)}h${2 * width}m-3 2.4h${-width}`;
  if (noise(at, 5) < 0.3) return { ripple: water };
  return { ripple: water, reed: `M${shifted(at, 0, 2)}v-7.5m-1.7 7.5-1.3-6m4.7 6 1.3-6m-6.4 6-2.2-3.6m9 3.6 2.2-3.6` };
};

export const tuft: MapSymbol = (at) =>
  noise(at, 5) < 0.45
    ? { stipple: `M${shifted(at, -4, 0)}h.1m3.5 1h.1m3.5-1.2h.1` }
    : { grass: `M${xy(at)}q0-3 1.2-5.5m-3.2 5.5q-.2-2-1.4-3.8m5.4 3.8q.4-2 2-3.2` };

export const furrow: MapSymbol = (at) => (noise(at, 5) < 0.3 ? tuft(at) : { stipple: `M${xy(at)}h.1m4 1.5h.1` });

export const tent: MapSymbol = (at) => {
  if (noise(at, 5) < 0.16) {
    return {
      trunk: `M${shifted(at, -3.5, 3)}l7 2m0-2-7 2`,
      flame: `M${shifted(at, 0, 3)}c-4.5-1-1.5-4.5 0-8 .5 3 4.5 6.5 0 8z`,
    };
  }
  return {
    shadow: `M${shifted(at, -7, 4.8)}h17`,
    tent: `M${shifted(at, -7, 4)}l4.5-8.5h6l4.5 8.5zm4.5-8.5 4.5 8.5`,
    door: `M${shifted(at, -4.2, 4)}l1.7-5 1.7 5z`,
  };
};
