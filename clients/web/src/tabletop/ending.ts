// The button that ends a phase: what it says, and when it asks first.
import type { Status } from "../board/interface";
import { Phase, type View } from "./messages";

const full_move = 10_000;

/** B3: a Fire phase with no target passes by itself. Beyond these cases, only the server knows whether it will. */
function surelyEndsTurn({ situation, units, side }: View): boolean {
  if (situation?.phase !== Phase.MOVE) return situation?.phase === Phase.FIRE;
  return situation.beforeAlarm || units.every((unit) => unit.side === side);
}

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

export function endingOf(view: View, phaseName: string): Status["endPhase"] {
  const charges = view.situation?.charges.length ?? 0;
  if (charges > 0) return { label: `Make the ${charges > 1 ? "charges" : "charge"}` };
  const [label, outcome] = surelyEndsTurn(view)
    ? ["End turn", "This ends your turn, and cannot be undone."]
    : [`End ${phaseName} phase`, "If no unit has a target, this ends your turn."];
  return { label, warning: wastesMove(view) ? `You have moved nothing. ${outcome}` : undefined };
}
