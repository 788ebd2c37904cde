// Tooltips laid over the map, about whatever is pointed at.
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Viewpoint } from "../../board/interface";
import type { ViewportHandle } from "../../board/viewport";
import { SideMark } from "../../design/sides";
import type { AttackOffer, View } from "../../gen/bivouac/hex/v1/hex_pb";
import { type Controller, isPlainShot } from "../controller";
import { type Cell, cellName, centreOf, hex_radius, sameCell } from "../geometry";
import { AttackOdds } from "../panel/odds";
import { mapOf, type Piece, pieceAt, pieceOf, piecesOf, sideAt, terrainAt } from "../view";
import { attackName, attackVerb, signed } from "../words";

export function TerrainTooltip({ view, sides, cell }: Pick<Viewpoint, "sides"> & { view: View; cell: Cell }) {
  const terrain = terrainAt(mapOf(view), cell);
  const piece = pieceAt(view, cell);
  if (!terrain) return null;
  const fallen = piecesOf(view).filter(({ at, token }) => token.broken && sameCell(at, cell));
  const cover = terrain.defence ? `cover ${signed(terrain.defence)}` : "no cover";
  return (
    <div class="hex-tooltip hex-terrain-tooltip" aria-hidden="true">
      {piece && (
        <p>
          <SideMark side={sideAt(sides, piece.unit.side)} /> <b>{piece.unit.name}</b>
        </p>
      )}
      {fallen.length > 0 && <p>{fallen.map(({ unit }) => unit.name).join(", ")} broke here</p>}
      <p>
        <span class="terrain">{terrain.name}</span>{" "}
        <span class="soft">
          {cellName(cell)} · {terrain.impassable ? "impassable" : `${cover} · move cost ${terrain.cost}`}
        </span>
      </p>
    </div>
  );
}

const edge_px = 8;

interface OddsTooltipProps {
  controller: Controller;
  piece: Piece;
  attack: AttackOffer;
  viewport: ViewportHandle;
}

export function OddsTooltip({ controller, piece, attack, viewport }: OddsTooltipProps) {
  const { view, draft, attacks } = controller;
  const tooltip = useRef<HTMLDivElement>(null);
  // Beside the target, away from the attacker if there is room.
  useLayoutEffect(() => {
    const box = tooltip.current;
    const room = box?.offsetParent;
    const centre = centreOf(pieceOf(view, attack.target)?.at ?? piece.at);
    if (!box || !room) return;
    const { x, y } = viewport.toScreen(centre);
    const clear = hex_radius * viewport.scale + edge_px;
    const [left, right] = [x - clear - box.offsetWidth, x + clear];
    const rightward = right + box.offsetWidth < room.clientWidth && (left < 0 || centre.x >= centreOf(piece.at).x);
    const top = Math.min(y - box.offsetHeight / 2, room.clientHeight - box.offsetHeight - edge_px);
    box.style.translate = `${Math.round(rightward ? right : left)}px ${Math.round(Math.max(top, edge_px))}px`;
  });
  const verb = attackVerb(attack).toLowerCase();
  const next = isPlainShot(attack, attacks) ? "Click to fire." : "Click to choose.";
  return (
    <div ref={tooltip} class="hex-tooltip hex-odds-tooltip stack" aria-hidden="true">
      <b>{attackName(view, attack)}</b>
      <AttackOdds view={view} piece={piece} attack={attack} unlinked />
      <p class="soft small">
        <b>{draft?.attack === attack ? `Click again to ${verb}.` : next}</b> Dice cannot be undone.
      </p>
    </div>
  );
}
