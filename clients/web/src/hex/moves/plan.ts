// What the player has asked of the moves that are being drawn. The server works out the places (H38).
import { create } from "@bufbuild/protobuf";
import { Aim, type Facing, type Order, OrderSchema, Phase, type View } from "../../gen/bivouac/hex/v1/hex_pb";
import type { Cell } from "../geometry";
import { isReady, type Piece, pieceOf, standing } from "../view";

/** Units that go the same way. */
export interface Group {
  /** Whose command it is; 0 for all who can move. */
  commander: number;
  units: number[];
  aim: Aim;
  toward?: Cell;
}

/** A place picked by hand. With no facing, the server proposes one. */
export interface Chosen {
  unit: number;
  to: Cell;
  facing?: Facing;
}

/** Plain JSON, so that it outlasts a reload. The last group is the one that is being steered. */
export interface Plan {
  groups: Group[];
  chosen: Chosen[];
}

export const no_plan: Plan = { groups: [], chosen: [] };

const plain = ({ column, row }: Cell): Cell => ({ column, row });

export function unitsIn({ groups, chosen }: Plan): number[] {
  return [...new Set([...groups.flatMap(({ units }) => units), ...chosen.map(({ unit }) => unit)])];
}

/** Puts a body in hand. It keeps the way that it was going, and all who can move take in every other body. */
export function withGroup(plan: Plan, commander: number, units: number[]): Plan {
  const partOfAll = plan.groups.find((group) => group.commander === 0 && group.units.some((id) => units.includes(id)));
  const { aim = Aim.ENGAGE, toward } = plan.groups.find((group) => group.commander === commander) ?? partOfAll ?? {};
  const others = plan.groups
    .map((group) => ({ ...group, units: group.units.filter((unit) => !units.includes(unit)) }))
    .filter((group) => commander !== 0 && group.units.length > 0);
  return { ...plan, groups: [...others, { commander, units, aim, toward }] };
}

export function withAim(plan: Plan, aim: Aim, toward?: Cell): Plan {
  const steered = plan.groups.at(-1);
  const change = (group: Group) => (group === steered ? { ...group, aim, toward: toward && plain(toward) } : group);
  return { ...plan, groups: plan.groups.map(change) };
}

export function withoutSteered({ groups, chosen }: Plan): Plan {
  return { groups: groups.slice(0, -1), chosen: chosen.filter(({ unit }) => !groups.at(-1)?.units.includes(unit)) };
}

export function withoutChosen(plan: Plan, unit: number): Plan {
  return { ...plan, chosen: plan.chosen.filter((each) => each.unit !== unit) };
}

export function withChosen(plan: Plan, { unit, to, facing }: Chosen): Plan {
  return { ...plan, chosen: [...withoutChosen(plan, unit).chosen, { unit, to: plain(to), facing }] };
}

export function planOrder({ groups, chosen }: Plan): Order {
  const value = { groups: groups.map(({ units, aim, toward }) => ({ units, aim, toward })), chosen };
  return create(OrderSchema, { kind: { case: "planBody", value } });
}

/** Whether the view shows a unit as having a move to make. It decides only what is offered on the screen. */
export function hasMove(view: View, unit: number): boolean {
  const { phase, movementClosed } = view.turn ?? {};
  const open = (phase === Phase.LINE || phase === Phase.SPECIAL) && !movementClosed;
  return view.pending?.furtherMove === unit || (open && isReady(view, unit) && !view.tokens[unit - 1]?.movedIn);
}

/** The commander whose command a unit is in, if it is in one. He may have fallen. */
export function commanderOf(view: View, { id, unit }: Piece): Piece | undefined {
  return pieceOf(view, view.units.some(({ commander }) => commander === id) ? id : unit.commander);
}

/** A commander and his troops, as far as they are on the board. */
export function commandOf(view: View, commander: number): Piece[] {
  return standing(view).filter((piece) => commanderOf(view, piece)?.id === commander);
}
