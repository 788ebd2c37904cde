// What a click or a tap on the map means while moves are drawn. Each unit is found where it is drawn.
import { ignoreRepeats } from "../../design/repeats";
import { Aim } from "../../gen/bivouac/hex/v1/hex_pb";
import type { Controller, Tap } from "../controller";
import { type Cell, centreOf, facingToward, onMap, sameCell } from "../geometry";
import { mapOf, type Piece, pieceAt } from "../view";
import type { Drawing } from "./drawing";

export function steerToward({ view, mover }: Controller, { plan }: Drawing, cell: Cell): void {
  if (plan.groups.length > 0 && onMap(mapOf(view), cell)) mover.steer(Aim.TOWARD, cell);
}

/** A second press confirms moves that were drawn by hand. In a body it only lets go of the unit. */
function tapAgain({ mover, select }: Controller, { plan, place }: Drawing): void {
  if (plan.groups.length === 0 && place?.moves) mover.give();
  else select(undefined);
}

/** A target of moves drawn by hand has them made, if that is safe, and is then put up. Any other enemy is faced. */
async function tapEnemy({ mover }: Controller, { plan, place }: Drawing, enemy: Piece, thenTap: (tap: Tap) => void) {
  const move = place?.move;
  if (!move?.to) return;
  ignoreRepeats();
  if (plan.groups.length > 0 || move.cannotFire || !move.targets.includes(enemy.id)) {
    mover.face(facingToward(centreOf(move.to), centreOf(enemy.at)));
  } else if (await mover.give(true)) thenTap({ cell: enemy.at });
}

export function tapDrawing(controller: Controller, drawing: Drawing, tap: Tap, thenTap: (tap: Tap) => void): void {
  const { view, piece, mover, select } = controller;
  const { cell, facing } = tap;
  const there = pieceAt(drawing.view, cell);
  const open = drawing.place?.choices.some((choice) => sameCell(choice, cell));
  // The counter that a unit is drawn as leaving is that unit too.
  const unit = there ?? pieceAt(view, cell);
  const enemy = unit && unit.unit.side !== view.turn?.side;

  if (there && there.id === piece?.id && !facing) tapAgain(controller, drawing);
  else if (open && (!there || there.id === piece?.id)) {
    ignoreRepeats();
    mover.place(cell, facing);
  } else if (unit && !enemy) select(unit.id);
  else if (unit && mover.mayPlace) tapEnemy(controller, drawing, unit, thenTap);
  else if (piece) select(undefined);
  else steerToward(controller, drawing, cell);
}
