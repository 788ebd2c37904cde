// What the player has picked up and is about to order. Mouse, touch and keyboard all come through here.
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { TableProps, TeammateOf } from "../board/interface";
import { useOffers } from "../board/queries";
import { clearToast, showRefusal } from "../design/notices";
import {
  type AttackOffer,
  type Event_Moved,
  type Facing,
  MoveKind,
  type MoveOffer,
  type Offers,
  type Order,
  type Question,
  Undo,
  type View,
} from "../gen/bivouac/hex/v1/hex_pb";
import { type Cell, hexesApart, onMap, sameCell, turned } from "./geometry";
import { actorOf, answerOrder, moveOrder } from "./orders";
import { inCommand } from "./status";
import { type HexMessages, mapOf, ownSide, type Piece, pieceAt, pieceOf } from "./view";

/** An order that is being looked at, and has not been given. */
export type Draft =
  | { move: MoveOffer; facing: Facing; attack?: undefined }
  | { attack: AttackOffer; move?: undefined; facing?: undefined };

export interface Tap {
  cell: Cell;
  /** The player has seen the odds already, by hovering. */
  informed?: boolean;
  facing?: Facing;
}

export interface Controller {
  /** To draw. It holds still while a move is taken back and given again with another facing. */
  view: View;
  piece?: Piece;
  offers?: Offers;
  /** The selected unit's shots, then its charges. */
  attacks: readonly AttackOffer[];
  draft?: Draft;
  /** The selected unit has just moved, and its facing can still be changed. */
  mayReface: boolean;
  /** Open, and for this viewer to answer. */
  question?: Question;
  /** The viewer is in turn and may give orders. */
  active: boolean;
  /** The team-mate who commands a unit of the viewer's side. */
  teammateOf: TeammateOf;
  select(unit: number | undefined): void;
  propose(draft: Draft | undefined): void;
  /** What pointing at a hex would propose. */
  draftAt(cell: Cell): Draft | undefined;
  tap(tap: Tap): void;
  /** Gives a move at once if it can be undone, and otherwise proposes it. */
  march(move: MoveOffer, facing?: Facing): void;
  face(facing: Facing): void;
  rotate(sixths: number): void;
  commit(): void;
  answer(evadeTo?: Cell): void;
}

/** Nothing to choose and nothing to be warned of, so that one click may give it. */
export function isPlainShot(attack: AttackOffer, attacks: readonly AttackOffer[]): boolean {
  const alone = attacks.every((other) => other === attack || other.target !== attack.target);
  return alone && !attack.charge && attack.warnings.length === 0;
}

function lastMove({ transition, view }: TableProps<HexMessages>): Event_Moved | undefined {
  const first = transition?.after === view && view.undo === Undo.POSSIBLE ? transition.events[0]?.kind : undefined;
  if (first?.case !== "moved") return undefined;
  return first.value.kind === MoveKind.MOVE || first.value.kind === MoveKind.FURTHER_MOVE ? first.value : undefined;
}

function useSelection({ view, transition, gameApi, hint, teammateOf }: TableProps<HexMessages>, active: boolean) {
  const [selected, setSelected] = useState<number>();
  const charger = active ? view.pending?.furtherMove : undefined;
  const further = charger && !teammateOf?.(charger) ? charger : undefined;
  useLayoutEffect(() => setSelected(undefined), [view.turn?.side, view.turn?.number, Boolean(gameApi)]);
  useLayoutEffect(() => {
    if (active && transition?.events[0]?.kind.case === "phaseBegan") setSelected(undefined);
  }, [transition?.seq]);
  useLayoutEffect(() => setSelected((unit) => further || unit), [further]);
  useLayoutEffect(() => setSelected((unit) => (hint && actorOf(hint)) ?? unit), [hint]);
  const piece = pieceOf(view, selected);
  return [piece?.token.broken ? undefined : piece, setSelected] as const;
}

export function useController(props: TableProps<HexMessages>): Controller {
  const { view, gameApi, awaited, transition } = props;
  const active = Boolean(gameApi) && awaited && inCommand(view, props);
  const teammateOf = useMemo(
    (): TeammateOf => (unit) => (view.units[unit - 1]?.side === ownSide(props) ? props.teammateOf?.(unit) : undefined),
    [view.units, props.teammateOf],
  );
  const [piece, setSelected] = useSelection(props, active);
  const teammates = piece !== undefined && teammateOf(piece.id) !== undefined;
  const answered = useOffers(gameApi, teammates ? undefined : piece?.id, view);
  const [proposed, setProposed] = useState<{ draft: Draft; offers?: Offers }>();
  const [early, setEarly] = useState<Tap>();
  const sentIn = useRef<View>();
  const [held, setHeld] = useState<View>();

  const offers = held ? undefined : answered?.value;
  const draft = offers && proposed?.offers === offers ? proposed.draft : undefined;
  const attacks = [...(offers?.shots ?? []), ...(offers?.charges ?? [])];
  const open = gameApi && awaited ? view.pending?.question : undefined;
  const question = view.units[(open?.target ?? 0) - 1]?.side === ownSide(props) ? open : undefined;
  const moved = active && !teammates && lastMove(props)?.unit === piece?.id ? lastMove(props) : undefined;
  const spot = offers?.moves.find(({ to }) => sameCell(to, piece?.at));

  const waiting = () => !answered || held !== undefined || sentIn.current === view;
  const propose = (next: Draft | undefined) => setProposed(next && { draft: next, offers });
  const select = (unit: number | undefined) => {
    setSelected(unit);
    setProposed(undefined);
    setEarly(undefined);
  };
  const send = async (order: Order | undefined) => {
    // One order for each view, so that a double click is not two.
    if (!gameApi || !order || sentIn.current === view) return;
    clearToast();
    sentIn.current = view;
    if (await gameApi.submit(order)) return;
    sentIn.current = undefined;
    setEarly(undefined);
  };
  const give = async ({ move, facing, attack }: Draft) => {
    if (!piece) return;
    if (attack) {
      // Let go at once: the next click may come before the dice do.
      select(undefined);
      await send(attack.order);
    } else if (move === spot && facing === piece.token.facing) propose(undefined);
    else if (move.to) await send(moveOrder(piece.id, move.to, facing));
  };
  const march = (move: MoveOffer, facing = move.facing) =>
    move.undoable && move.warnings.length === 0 ? give({ move, facing }) : propose({ move, facing });

  const reface = async ({ unit, path }: Event_Moved, facing: Facing) => {
    const to = path.at(-1);
    if (!gameApi || !to || held || facing === piece?.token.facing) return;
    const asItWas = path.length === 1 && facing === transition?.before.tokens[unit - 1]?.facing;
    setHeld(view);
    if ((await gameApi.undo()) && !asItWas) await gameApi.submit(moveOrder(unit, to, facing));
    setHeld(undefined);
  };
  const face = (facing: Facing) => {
    if (draft?.move && draft.move !== spot) propose({ move: draft.move, facing });
    else if (moved) reface(moved, facing);
    else if (spot) march(spot, facing);
  };
  const rotate = (sixths: number) => {
    const facing = piece && turned(draft?.facing ?? piece.token.facing, sixths);
    const move = draft?.move ?? spot;
    if (facing && move) propose({ move, facing });
    else if (facing) face(facing);
  };

  const draftAt = (cell: Cell): Draft | undefined => {
    const target = pieceAt(view, cell)?.id;
    if (draft && (draft.attack ? draft.attack.target === target : sameCell(draft.move.to, cell))) return draft;
    const attack = attacks.find((each) => each.target === target);
    const move = offers?.moves.find((each) => each !== spot && sameCell(each.to, cell));
    return attack ? { attack } : move && { move, facing: move.facing };
  };

  const explainTarget = (target: Piece) => {
    const barred = offers?.barred.find((each) => each.target === target.id);
    // In a phase for charges, that nobody may fire is beside the point.
    const reason = barred?.noShot?.message === offers?.noShot?.message ? barred?.noCharge : barred?.noShot;
    if (reason) showRefusal(reason);
    // A unit that cannot attack at all says why in its panel, and the enemy is picked up to be looked at.
    else select(target.id);
  };
  const explainGround = async (mover: Piece, cell: Cell) => {
    const near = hexesApart(mover.at, cell) <= mover.card.move + 1;
    if (!near || !onMap(mapOf(view), cell) || mover.token.movedIn || mover.token.attacked) return select(undefined);
    const refusal = (await gameApi?.preview(moveOrder(mover.id, cell, mover.token.facing)))?.refusal;
    if (refusal) showRefusal(refusal);
  };

  const tapOffer = (aimed: Draft, { informed, facing }: Tap) => {
    if (aimed === draft) give(facing && aimed.move ? { move: aimed.move, facing } : aimed);
    else if (aimed.move) march(aimed.move, facing);
    else if (informed && isPlainShot(aimed.attack, attacks)) give(aimed);
    else propose(aimed);
  };
  const tapSelf = ({ token }: Piece) => {
    if (draft) propose(undefined);
    else if (spot) propose({ move: spot, facing: token.facing });
    else select(undefined);
  };
  const tap = (tapped: Tap) => {
    const { cell } = tapped;
    const other = pieceAt(view, cell);
    const commanded = active && !teammates && piece?.unit.side === ownSide(props) ? piece : undefined;
    const friend = other?.unit.side === commanded?.unit.side && other?.id !== commanded?.id;
    const aimed = draftAt(cell);
    // The hex between, when a rush has a choice of them.
    const way = attacks.find(({ target, step }) => target === draft?.attack?.target && sameCell(step, cell));

    if (question?.hexes.some((hex) => sameCell(hex, cell))) send(answerOrder(cell));
    else if (!commanded || friend) select(other?.id === piece?.id ? undefined : other?.id);
    else if (waiting()) setEarly(tapped);
    else if (way) propose({ attack: way });
    else if (aimed) tapOffer(aimed, tapped);
    else if (other?.id === commanded.id) tapSelf(commanded);
    else if (other) explainTarget(other);
    else if (draft) propose(undefined);
    else explainGround(commanded, cell);
  };

  // A quick click waits for the server to answer the one before it.
  useEffect(() => {
    if (!early || (piece && waiting())) return;
    setEarly(undefined);
    if (piece) tap(early);
  });

  return {
    view: held ?? view,
    piece: held ? pieceOf(held, piece?.id) : piece,
    offers,
    attacks,
    draft,
    mayReface: Boolean(moved || held),
    question,
    active,
    teammateOf,
    select,
    propose,
    draftAt,
    tap,
    march,
    face,
    rotate,
    commit: () => draft && give(draft),
    answer: (evadeTo) => send(answerOrder(evadeTo)),
  };
}
