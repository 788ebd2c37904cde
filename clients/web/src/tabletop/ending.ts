// The button that ends a phase: what it says, and when it asks first.
import type { Ending } from "../board/interface";
import { Phase, type View } from "./messages";

const full_move = 10_000;

function wastesMove({ situation, units, commanders, side }: View): boolean {
  if (situation?.phase !== Phase.MOVE) return false;
  const orders = units.flatMap((unit) => (unit.side === side && unit.orders) || []);
  // Arriving or charging uses up a move, and a commander may have arrived with the unit.
  const free = orders.filter(({ arrived, charged, failedCharge }) => !arrived && !charged && !failedCharge);
  const arrivals = orders.some(({ arrived }) => arrived);
  const leaders = commanders.filter((it) => it.side === side && (it.moveLeft > 0 || !arrivals));
  const pieces = [...free, ...leaders];
  const moved = pieces.some(({ moveLeft }) => moveLeft < full_move) || free.some(({ handled }) => handled);
  return !moved && pieces.some(({ canAct }) => canAct);
}

export function endingOf(view: View, phaseName: string): Ending {
  const { charges = [], phase } = view.situation ?? {};
  if (charges.length > 0) return { label: `Make the ${charges.length > 1 ? "charges" : "charge"}` };
  const warning = wastesMove(view) ? "You have moved nothing." : undefined;
  const turn = { label: "End turn", warning: warning && `${warning} This ends your turn, and cannot be undone.` };
  if (phase === Phase.FIRE) return turn;
  return { label: `End ${phaseName} phase`, warning, ifTurnEnds: phase === Phase.MOVE ? turn : undefined };
}
