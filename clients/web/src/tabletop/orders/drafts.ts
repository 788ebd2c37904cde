import { create, type MessageInitShape } from "@bufbuild/protobuf";
import type { Spot } from "../geometry";
import {
  type Formation,
  type Leg,
  type Offers,
  type Offers_Target,
  type Order,
  OrderSchema,
  Phase,
  type Placement,
} from "../messages";
import type { Token } from "../pieces/tokens";

export interface Placing extends Spot {
  formation?: Formation;
  /** The server is to choose the facing (B26). */
  proposeFacing?: boolean;
  /** The player has chosen it, so it is kept when the piece is pushed again. */
  faced?: boolean;
  /** The same for pieces that were pushed together, which keep pace. */
  body?: number;
}

/** Where pieces have been pushed to, by id, in the order in which they would move. */
export type Plan = ReadonlyMap<number, Placing>;

export const no_plan: Plan = new Map();

export function order(kind: MessageInitShape<typeof OrderSchema>["kind"]): Order {
  return create(OrderSchema, { kind });
}

export function planOf(places: readonly (Leg | Placement)[], tokens: readonly Token[]): Plan {
  const plan = new Map<number, Placing>();
  for (const place of places) {
    const { id, x, y, facing } = place;
    const formation = ("formation" in place && place.formation) || undefined;
    const spot = tokens.find((token) => token.id === id)?.spot;
    if (spot) plan.set(id, { ...spot, x, y, facing, formation });
  }
  return plan;
}

export function planOrder(plan: Plan, phase: Phase, pressOn = false): Order {
  if (phase === Phase.SET_UP) {
    const placements = [...plan].map(([id, { x, y, facing, formation }]) => ({ id, x, y, facing, formation }));
    return order({ case: "setUp", value: { placements } });
  }
  const legs = [...plan].map(([id, { x, y, facing, proposeFacing, body }]) => ({
    id,
    x,
    y,
    facing,
    proposeFacing,
    body,
  }));
  return order({ case: "move", value: { legs, trim: true, escorted: true, together: legs.length > 1, pressOn } });
}

/** What is left to march once this order has been given: its own legs, and those of the pieces that it leaves alone. */
export function onwardAfter({ kind }: Order, onward: Plan, tokens: readonly Token[]): Plan {
  if (kind.case === "move") return new Map([...onward, ...planOf(kind.value.legs, tokens)]);
  const drilled = kind.value && "unit" in kind.value ? kind.value.unit : undefined;
  return new Map([...onward].filter(([id]) => id !== drilled));
}

/** The enemies that a unit might attack in this phase: the most promising first, and the barred last. */
export function targetsOf(offers: Offers | undefined, phase: Phase): Offers_Target[] {
  const targets = phase === Phase.FIRE ? offers?.fireTargets : phase === Phase.CHARGE ? offers?.chargeTargets : [];
  const promise = ({ barred, volley, charge }: Offers_Target) =>
    barred ? -1 : (volley?.expectedLoss ?? charge?.winChance ?? 0);
  return [...(targets ?? [])].sort((a, b) => promise(b) - promise(a));
}
