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

export type Placing = Spot & { formation?: Formation };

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

export function planOrder(plan: Plan, phase: Phase): Order {
  const places = [...plan].map(([id, { x, y, facing, formation }]) => ({ id, x, y, facing, formation }));
  return phase === Phase.SET_UP
    ? order({ case: "setUp", value: { placements: places } })
    : order({ case: "move", value: { legs: places, trim: true, escorted: true } });
}

/** The enemies that a unit might attack in this phase: the most promising first, and the barred last. */
export function targetsOf(offers: Offers | undefined, phase: Phase): Offers_Target[] {
  const targets = phase === Phase.FIRE ? offers?.fireTargets : phase === Phase.CHARGE ? offers?.chargeTargets : [];
  const promise = ({ barred, volley, charge }: Offers_Target) =>
    barred ? -1 : (volley?.expectedLoss ?? charge?.winChance ?? 0);
  return [...(targets ?? [])].sort((a, b) => promise(b) - promise(a));
}
