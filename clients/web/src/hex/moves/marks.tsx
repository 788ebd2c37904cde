// Moves on the map, before they are given.
import type { Viewpoint } from "../../board/interface";
import type { Side } from "../../design/sides";
import type { MoveOffer, View } from "../../gen/bivouac/hex/v1/hex_pb";
import { Counter, Outline } from "../board/counter";
import { Arrow } from "../board/marks";
import { cellName, placedAt } from "../geometry";
import { type Piece, pieceOf, sideAt } from "../view";
import { facingName } from "../words";
import type { Drawing } from "./drawing";

interface GhostProps {
  piece: Piece;
  side: Side;
  move: Pick<MoveOffer, "to" | "facing" | "targets" | "cannotFire">;
}

/** A unit where it would stand. A gunsight says that it would have a target. */
export function Ghost({ piece, side, move: { to, facing, targets, cannotFire } }: GhostProps) {
  if (!to) return null;
  return (
    <g
      class="hex-ghost"
      data-name={piece.unit.name}
      data-hex={cellName(to)}
      data-facing={facingName(facing)}
      transform={placedAt(to)}
    >
      <Outline side={side} grow={3.5} class="backing" />
      <Counter piece={piece} side={side} facing={facing} />
      {targets.length > 0 && !cannotFire && (
        <g class="has-target" transform="translate(-18 -14)">
          <circle r="6" />
          <path d="M0-4v2.3M0 1.7V4M-4 0h2.3M1.7 0H4" />
        </g>
      )}
    </g>
  );
}

interface Props extends Pick<Viewpoint, "sides"> {
  view: View;
  drawing: Drawing;
}

export function DrawnMoves({ view, sides, drawing }: Props) {
  const moving = drawing.places.flatMap(({ unit, move, moves }) => {
    const piece = pieceOf(view, unit);
    return piece && move && moves ? [{ piece, move }] : [];
  });
  return (
    <g class="hex-drawn">
      {moving.map(({ piece, move }) => (
        <Arrow key={piece.id} through={move.path} class="march" from={0} />
      ))}
      {moving.map(({ piece, move }) => (
        <Ghost key={piece.id} piece={piece} side={sideAt(sides, piece.unit.side)} move={move} />
      ))}
    </g>
  );
}
