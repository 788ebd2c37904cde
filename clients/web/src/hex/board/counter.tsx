import { useRef } from "preact/hooks";
import type { Side } from "../../design/sides";
import { Arm, type Facing } from "../../gen/bivouac/hex/v1/hex_pb";
import { degreesOf } from "../geometry";
import { type Piece, steadiness } from "../view";
import "./counter.css";

const muskets = "M-7.4 4.9-5 7.3-2.2 3 7-6.2 6.2-7-3.2 2zM7.4 4.9 3.2 2-6.2-7-7-6.2 2.2 3 5 7.3z";
const horse = "M-4.2 7C-4.2 3.5-1.2 2-.8-.8L-4.4 1.4-6.8-1.2-2.6-5.4-2.2-7.8-.2-5.8C4.5-5.5 6.2 0 5.8 7z";
const star = "M0-7.4 1.9-2.3 7.3-2.1 3 1.3 4.5 6.5 0 3.5-4.5 6.5-3 1.3-7.3-2.1-1.9-2.3z";

const emblems = new Map([
  [Arm.CAVALRY, horse],
  [Arm.COMMANDER, star],
]);

const gauge_width = 22;
const shaken_below = 0.4;

export function Emblem({ arm }: { arm: Arm }) {
  return <path class="emblem" d={emblems.get(arm) ?? muskets} />;
}

/** The side's shape, `grow` larger than a counter. */
export function Outline({ side, grow = 0, class: name }: { side: Side; grow?: number; class: string }) {
  const half = 17.5 + grow;
  return side.shape === "round" ? (
    <circle class={name} r={half + 2.5} />
  ) : (
    <rect class={name} x={-half} y={-half} width={2 * half} height={2 * half} rx={4 + grow} />
  );
}

/** An angle that always turns the short way, for a transition to follow. */
function useHeading(facing: Facing): number {
  const heading = useRef(degreesOf(facing));
  heading.current += ((((degreesOf(facing) - heading.current) % 360) + 540) % 360) - 180;
  return heading.current;
}

/** Drawn about the origin. Only its point turns, so that it can always be read. */
export function Counter({ piece, side, facing }: { piece: Piece; side: Side; facing?: Facing }) {
  const { unit, card, token } = piece;
  const heading = useHeading(facing ?? token.facing);
  // A square's edge is further off on the slant.
  const tip = side.shape === "round" ? 31 : heading % 180 ? 33.5 : 29;
  const left = steadiness(piece);
  const classes = [side.class, card.arm === Arm.COMMANDER && "commander", left < shaken_below && "shaken"];
  return (
    <g class={`hex-counter ${classes.filter(Boolean).join(" ")}`}>
      <g transform="translate(.8 1.8)">
        <Outline side={side} grow={0.5} class="drop" />
      </g>
      <path class="point" d="M0 0-20-10.5v21z" style={{ transform: `rotate(${heading}deg) translate(${tip}px)` }} />
      <Outline side={side} class="body" />
      {unit.vital && <Outline side={side} grow={-1.6} class="braid" />}
      <g transform="translate(-8 -6.2) scale(.82)">
        <Emblem arm={card.arm} />
      </g>
      <text class="strength" x="7" y="-1.4">
        {token.strength}
      </text>
      <text class="name" y="8.4" textLength={unit.label.length > 7 ? 31 : undefined} lengthAdjust="spacingAndGlyphs">
        {unit.label}
      </text>
      <path class="gauge" d={`M${-gauge_width / 2} 13h${gauge_width}`} />
      <path class="gauge left" d={`M${-gauge_width / 2} 13h${(gauge_width * left).toFixed(1)}`} />
    </g>
  );
}
