// The strokes and labels that every mark on the table is made of.
import type { ComponentChildren } from "preact";
import { useViewport } from "../../board/viewport";
import { bearing, between, distance, gap, inch, line, offset, type Point, placed, type Spot, xy } from "../geometry";
import { Outline } from "../pieces/sprite";
import type { Token } from "../pieces/tokens";
import { inches } from "../words";
import "./marks.css";

/** Its children are in pixels, and keep their size at any zoom. */
export function FixedSize({ at, children }: { at: Point; children: ComponentChildren }) {
  return <g transform={`translate(${xy(at)}) scale(${1 / useViewport().scale})`}>{children}</g>;
}

export function chipWidth(text: string): number {
  return 16 + text.length * 5.9;
}

/** The nearest place to `x` at which a chip lies wholly on a table of that width. */
export function chipCentre(text: string, x: number, width: number, scale: number): number {
  const half = chipWidth(text) / 2 / scale;
  return Math.min(Math.max(x, half), width - half);
}

export function Chip({ text, tone = "", y = 0 }: { text: string; tone?: string; y?: number }) {
  const width = chipWidth(text);
  return (
    <g class={`tt-chip ${tone}`} transform={`translate(0 ${y})`}>
      <rect x={-width / 2} y="-11" width={width} height="22" rx="4" />
      <text y="4.5">{text}</text>
    </g>
  );
}

export function Arrow({ from, to, class: name }: { from: Point; to: Point; class: string }) {
  const size = 10 / useViewport().scale;
  const way = bearing(from, to);
  const head = line([offset(to, way, -size, -size * 0.6), to, offset(to, way, -size, size * 0.6)]);
  return (
    <g class={`tt-arrow ${name}`}>
      <path class="shaft" d={line([from, to])} />
      <path d={head} />
    </g>
  );
}

export function PieceOutline({
  token,
  spot,
  grow,
  class: name,
}: {
  token: Token;
  spot: Spot;
  grow?: number;
  class: string;
}) {
  return (
    <g transform={placed(spot)} class={token.side.class}>
      <Outline class={name} size={spot} grow={grow} round={token.side.shape === "round"} />
    </g>
  );
}

/** Where the line from a point to a piece's centre meets the piece. */
export function edgeOf(spot: Spot, from: Point): Point {
  let point = from;
  for (let stride = 0; stride < 6; stride++) point = offset(point, bearing(from, spot), Math.max(gap(spot, point), 0));
  return point;
}

/** It is drawn here alone: nothing about it is sent. */
export function Ruler({ from, to }: { from: Point; to: Point }) {
  const { scale } = useViewport();
  const length = distance(from, to);
  const way = bearing(from, to);
  const tick = (at: Point, pixels: number) =>
    line([offset(at, way, 0, -pixels / scale), offset(at, way, 0, pixels / scale)]);
  const ticks = Array.from({ length: Math.floor(length / inch) + 1 }, (_, at) =>
    tick(offset(from, way, at * inch), at % 6 ? 3 : 7),
  );
  const tape = line([from, to]) + ticks.join("") + tick(to, 7);
  return (
    <g class="tt-marks tt-ruler">
      <path class="backing" d={tape} />
      <path d={tape} />
      <FixedSize at={between(from, to)}>
        <Chip text={inches(length)} y={-22} />
      </FixedSize>
    </g>
  );
}
