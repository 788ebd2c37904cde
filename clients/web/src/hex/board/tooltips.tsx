// What is pointed at, named in a corner of the map.
import type { Viewpoint } from "../../board/interface";
import { SideMark } from "../../design/sides";
import type { View } from "../../gen/bivouac/hex/v1/hex_pb";
import { type Cell, cellName, sameCell } from "../geometry";
import { mapOf, pieceAt, piecesOf, sideAt, terrainAt } from "../view";
import { signed } from "../words";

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
