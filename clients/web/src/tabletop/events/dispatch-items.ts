// What each event means to the side that reads it, for the dispatch.
import type { DispatchItem } from "../../board/interface";
import { flipped } from "../geometry";
import { type Event, Event_Moved_Kind, Event_Tested_Cause, type Piece, State, type View } from "../messages";

const weights = {
  general: 90,
  commander: 75,
  unit: 60,
  broken: 50,
  surprise: 45,
  melee: 40,
  retreat: 32,
  arrival: 30,
  withdrawal: 28,
  unformed: 26,
  noise: 20,
  rally: 15,
};

/** Even the worst volley weighs less than falling back from it. */
function casualties(figures: number): number {
  return Math.min(8 + figures, weights.unformed - 1);
}

/** `rallied`: a unit that is now unformed was broken before. */
export function dispatchItemOf({ kind }: Event, before: View, after: View, rallied: boolean): DispatchItem | undefined {
  if (!after.side) return undefined;
  const about = (piece: Piece | undefined, tone: DispatchItem["tone"], weight: number): DispatchItem | undefined => {
    if (!piece) return undefined;
    const { id, footprint } = piece;
    // A captor is not told where, but has mostly seen it.
    const place =
      after.units.find((unit) => unit.id === id)?.footprint ??
      footprint ??
      before.commanders.find((it) => it.id === id);
    return { tone, weight, subject: id, at: place && flipped(place) };
  };
  const harm = (piece: Piece | undefined, weight: number) =>
    about(piece, piece?.side === after.side ? "loss" : "gain", weight);
  const worth = (piece?: Piece) => {
    const commander = after.scenario?.commanders.find(({ id }) => id === piece?.id);
    return commander ? (commander.general ? weights.general : weights.commander) : weights.unit;
  };

  switch (kind.case) {
    case "captured":
    case "gone":
      return harm(kind.value.piece, worth(kind.value.piece));
    case "stateChanged": {
      const { piece, state } = kind.value;
      if (state === State.BROKEN) return harm(piece, weights.broken);
      return state === State.UNFORMED && !rallied ? harm(piece, weights.unformed) : undefined;
    }
    case "melee": {
      const { target, chargers, winner } = kind.value;
      return harm((target?.piece?.side === winner ? chargers[0] : target)?.piece, weights.melee);
    }
    case "moved":
      if (kind.value.kind === Event_Moved_Kind.RETREAT) return harm(kind.value.piece, weights.retreat);
      return kind.value.kind === Event_Moved_Kind.WITHDRAW ? harm(kind.value.piece, weights.withdrawal) : undefined;
    case "volley":
      return kind.value.losses ? harm(kind.value.target, casualties(kind.value.losses)) : undefined;
    case "lostInTheDark":
      return kind.value.losses ? harm(kind.value.piece, casualties(kind.value.losses)) : undefined;
    case "arrived":
    case "joined":
      return about(kind.value.piece, "gain", weights.arrival);
    case "tested": {
      const { piece, cause, passed } = kind.value;
      const recovered = passed && (cause === Event_Tested_Cause.RALLY || cause === Event_Tested_Cause.NOISE);
      return recovered ? about(piece, "gain", weights.rally) : undefined;
    }
    case "alarm":
      return after.scenario?.night?.sleepers === after.side ? { tone: "loss", weight: weights.surprise } : undefined;
    case "alarmWarning":
      return { tone: "loss", weight: weights.surprise };
    case "silenceTest":
      return kind.value.passed ? undefined : { tone: "loss", weight: weights.noise };
    default:
      return undefined;
  }
}
