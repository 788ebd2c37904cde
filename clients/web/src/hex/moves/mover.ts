// Drawing moves, for one unit or for a body, and giving them as one order. Nothing moves until they are confirmed.
import type { GameApi, TableProps, TeammateOf } from "../../board/interface";
import { showRefusal } from "../../design/notices";
import { ignoreRepeats } from "../../design/repeats";
import type { Aim, Facing, Order } from "../../gen/bivouac/hex/v1/hex_pb";
import { type Cell, sameCell, turned } from "../geometry";
import { type HexMessages, ownSide, type Piece, standing } from "../view";
import { type Drawing, useDrawing } from "./drawing";
import {
  commandOf,
  hasMove,
  no_plan,
  type Plan,
  withAim,
  withChosen,
  withGroup,
  withoutChosen,
  withoutSteered,
} from "./plan";

export interface Mover {
  drawing?: Drawing;
  /** The player's units that have a move to make. */
  movable: readonly Piece[];
  /** The selected unit is one of them. */
  mayPlace: boolean;
  /** There is more to move than a charger that rides on. */
  mayTakeAll: boolean;
  /** Takes a commander's whole command in hand, or with 0 all who can move. */
  takeBody(commander: number): void;
  steer(aim: Aim, toward?: Cell): void;
  /** Leaves the body that is in hand where it stands. */
  dropBody(): void;
  /** These four are for the selected unit. */
  place(to: Cell, facing?: Facing): void;
  face(facing: Facing): void;
  rotate(sixths: number): void;
  unplace(): void;
  discard(): void;
  /** True once the moves have been made. With `unseen`, only those that can be undone and bring no warning are. */
  give(unseen?: boolean): Promise<boolean>;
}

interface Hands {
  /** Absent unless the viewer may give orders. */
  gameApi?: GameApi<HexMessages>;
  /** The selected unit, if it is the player's own. */
  piece?: Piece;
  teammateOf: TeammateOf;
  select(unit: number | undefined): void;
  send(order: Order | undefined): Promise<boolean>;
}

export function useMover(props: TableProps<HexMessages>, { gameApi, piece, teammateOf, select, send }: Hands): Mover {
  const { view } = props;
  const [drawing, keep] = useDrawing(props, gameApi, piece);
  const plan = drawing?.plan ?? no_plan;
  const own = ({ id, unit }: Piece) => unit.side === ownSide(props) && !teammateOf(id);
  const movable = gameApi ? standing(view).filter((each) => own(each) && hasMove(view, each.id)) : [];
  const mayPlace = movable.some(({ id }) => id === piece?.id);
  const draw = (next: Plan) => {
    if (props.offline) return;
    props.dropHint?.();
    keep(next);
  };

  // What was last chosen comes first, as the server's answer to it may still be on its way.
  const chosen = plan.chosen.find(({ unit }) => unit === piece?.id);
  const hex = chosen?.to ?? drawing?.place?.move?.to ?? piece?.at;
  const heading = chosen?.facing ?? drawing?.place?.move?.facing ?? piece?.token.facing;
  const place = (to: Cell | undefined, facing?: Facing) => {
    if (piece && to && mayPlace) draw(withChosen(plan, { unit: piece.id, to, facing }));
  };

  const give = async (unseen = false) => {
    if (!drawing || !gameApi) return false;
    const shown = drawing.current && !drawing.refused;
    const seen = shown && !unseen;
    const { value, refusal } = shown ? { value: drawing.preview } : await gameApi.preview(drawing.request);
    if (refusal) showRefusal(refusal);
    if (!value || (!seen && (!value.undoable || value.warnings.length > 0))) return false;
    if (!(await send(value.body?.order))) return false;
    keep(no_plan);
    return true;
  };

  return {
    drawing,
    movable,
    mayPlace,
    mayTakeAll: movable.some(({ id }) => id !== view.pending?.furtherMove),
    takeBody(commander) {
      // The button that confirms may come up under the pointer.
      ignoreRepeats();
      const members = commander ? commandOf(view, commander).filter(own) : movable;
      const units = members.map(({ id }) => id);
      select(undefined);
      draw(withGroup(plan, commander, units));
    },
    steer: (aim, toward) => draw(withAim(plan, aim, toward)),
    dropBody: () => draw(withoutSteered(plan)),
    place: (to, facing) => place(to, facing ?? (sameCell(to, piece?.at) ? piece?.token.facing : undefined)),
    face: (facing) => place(hex, facing),
    rotate: (sixths) => heading && place(hex, turned(heading, sixths)),
    unplace: () => piece && chosen && draw(withoutChosen(plan, piece.id)),
    discard: () => keep(no_plan),
    give,
  };
}
