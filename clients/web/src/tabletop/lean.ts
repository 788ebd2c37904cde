// Puts back what the lean form of an update leaves out, but for the words. The comments in tabletop.proto describe it.
import { create, isMessage } from "@bufbuild/protobuf";
import {
  Arm,
  type Changes,
  type Event,
  type Footprint,
  FootprintSchema,
  type Piece,
  PieceSchema,
  RecordSchema,
  type Scenario,
  type Unit,
  type View,
} from "./messages";

const no_record_turn = -1;

function piecesIn(part: unknown): Piece[] {
  if (isMessage(part, PieceSchema)) return [part];
  return part && typeof part === "object" ? Object.values(part).flatMap(piecesIn) : [];
}

/** Restores one update, in whose order each footprint builds on the one before. */
class Restorer {
  readonly #scenario: Scenario | undefined;
  readonly #footprints = new Map<number, Footprint>();

  constructor(scenario: Scenario | undefined) {
    this.#scenario = scenario;
  }

  event({ kind }: Event): void {
    for (const piece of piecesIn(kind.value)) {
      const [id, ...differences] = piece.lean.splice(0);
      if (id === undefined) continue;
      this.#place(piece, id, differences);
      if (kind.case === "moved") kind.value.to = this.#next(id, kind.value.leanTo.splice(0));
    }
  }

  unit(unit: Unit, { records }: Changes): void {
    const [id, figures, formation, state, turn, ...differences] = unit.lean.splice(0);
    if (id === undefined) return;
    this.#place(Object.assign(unit, { figures, formation, state }), id, differences);
    if (turn !== no_record_turn) records.push(create(RecordSchema, { id, turn, figures, formation, state }));
  }

  #place(piece: Piece | Unit, id: number, differences: number[]): void {
    const { units = [], commanders = [] } = this.#scenario ?? {};
    const unit = units[id - 1];
    const side = (unit ?? commanders[id - 1 - units.length])?.side;
    Object.assign(piece, { id, side, arm: unit?.arm ?? Arm.UNSPECIFIED, footprint: this.#next(id, differences) });
  }

  #next(id: number, differences: number[]): Footprint {
    const footprint = { ...(this.#footprints.get(id) ?? create(FootprintSchema)) };
    for (const [index, key] of (["x", "y", "facing", "front", "depth"] as const).entries()) {
      footprint[key] += differences[index] ?? 0;
    }
    this.#footprints.set(id, footprint);
    return footprint;
  }
}

export function restore(changes: Changes, { scenario }: View): Event[] {
  const restorer = new Restorer(scenario);
  const events = changes.leanEvents.splice(0);
  for (const event of events) restorer.event(event);
  for (const unit of changes.units) restorer.unit(unit, changes);
  return events;
}
