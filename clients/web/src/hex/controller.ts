// What the player has picked up and is about to order. Mouse, touch and keyboard all come through here.
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { TableProps, TeammateOf } from "../board/interface";
import { useOffers, usePreview } from "../board/queries";
import { clearToast, showRefusal } from "../design/notices";
import { ignoreRepeats } from "../design/repeats";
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
import { answerOrder, moveOrder } from "./orders";
import { aimAt, aimOf, type Draft, useDraft, useSelection } from "./selection";
import { inCommand } from "./status";
import { type HexMessages, mapOf, ownSide, type Piece, pieceAt, pieceOf } from "./view";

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
  /** What the server says of a drafted move with the draft's own facing, on which its warnings depend. */
  draftedMove?: MoveOffer;
  /** The selected unit has just moved, and its facing can still be changed. */
  mayReface: boolean;
  /** Open, and for this viewer to answer. */
  question?: Question;
  /** The hex to evade to that has been picked on the map, and not yet confirmed. */
  refuge?: Cell;
  /** The viewer is in turn and may give orders. */
  active: boolean;
  offline: boolean;
  /** The team-mate who commands a unit of the viewer's side. */
  teammateOf: TeammateOf;
  select(unit: number | undefined): void;
  /** For a press that, made again, would give the order: a quick repeat of it is dropped. */
  propose(draft: Draft | undefined): void;
  /** For a key that goes from one draft to the next. */
  browse(draft: Draft | undefined): void;
  /** What pointing at a hex would propose. */
  draftAt(cell: Cell): Draft | undefined;
  tap(tap: Tap): void;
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

function useDraftedMove({ gameApi }: TableProps<HexMessages>, unit: number | undefined, draft: Draft | undefined) {
  const order = useMemo(
    () =>
      unit && draft?.move?.to && draft.facing !== draft.move.facing
        ? moveOrder(unit, draft.move.to, draft.facing)
        : undefined,
    [draft],
  );
  const previewed = usePreview(gameApi, order);
  if (!order) return draft?.move;
  return previewed?.order === order ? previewed.answer.value?.move : undefined;
}

export function useController(props: TableProps<HexMessages>): Controller {
  const { view, gameApi, awaited, transition, offline = false } = props;
  const active = Boolean(gameApi) && awaited && inCommand(view, props);
  const teammateOf = useMemo(
    (): TeammateOf => (unit) => (view.units[unit - 1]?.side === ownSide(props) ? props.teammateOf?.(unit) : undefined),
    [view.units, props.teammateOf],
  );
  const selection = useSelection(props, active);
  const { piece, setAim } = selection;
  const teammates = piece !== undefined && teammateOf(piece.id) !== undefined;
  // Nothing is asked again while the connection is lost, so that the offers and the draft stay drawn.
  const askedOf = useRef(gameApi);
  if (!offline || !gameApi) askedOf.current = gameApi;
  const answered = useOffers(askedOf.current, teammates ? undefined : piece?.id, view);
  const [picked, setPicked] = useState<{ question: Question; cell: Cell }>();
  const [early, setEarly] = useState<Tap>();
  const sentIn = useRef<View>();
  const [held, setHeld] = useState<View>();

  const offers = held ? undefined : answered?.value;
  const draft = useDraft(selection, offers);
  const draftedMove = useDraftedMove(props, piece?.id, draft);
  const attacks = [...(offers?.shots ?? []), ...(offers?.charges ?? [])];
  const open = gameApi && awaited ? view.pending?.question : undefined;
  const question = view.units[(open?.target ?? 0) - 1]?.side === ownSide(props) ? open : undefined;
  const refuge = picked?.question === question ? picked?.cell : undefined;
  const moved = active && !teammates && lastMove(props)?.unit === piece?.id ? lastMove(props) : undefined;
  const spot = offers?.moves.find(({ to }) => sameCell(to, piece?.at));

  const waiting = () => !answered || held !== undefined || sentIn.current === view;
  const browse = (next: Draft | undefined) => {
    if (next) props.dropHint?.();
    setAim(piece?.id, next && aimOf(next));
  };
  const propose = (next: Draft | undefined) => {
    if (next) ignoreRepeats();
    browse(next);
  };
  const select = (unit: number | undefined) => {
    selection.select(unit);
    setEarly(undefined);
  };
  const send = async (order: Order | undefined): Promise<boolean> => {
    // One order for each view, so that a double click is not two.
    if (!gameApi || !order || sentIn.current === view) return false;
    clearToast();
    sentIn.current = view;
    if (await gameApi.submit(order)) return true;
    sentIn.current = undefined;
    setEarly(undefined);
    return false;
  };
  const give = async ({ move, facing, attack }: Draft) => {
    if (!piece) return;
    if (attack) {
      // Let go at once: the next click may come before the dice do.
      if (!offline) select(undefined);
      await send(attack.order);
    } else if (move === spot && facing === piece.token.facing) browse(undefined);
    else if (move.to && (await send(moveOrder(piece.id, move.to, facing)))) browse(undefined);
  };
  // A move's facing decides whether the unit has a target, and so whether the turn goes on.
  const previewMove = async (unit: number, to: Cell | undefined, facing: Facing) =>
    to && (await gameApi?.preview(moveOrder(unit, to, facing)))?.value?.move;
  /** Gives a move at once if it can be undone, and otherwise proposes it. */
  const march = async (move: MoveOffer, facing = move.facing) => {
    ignoreRepeats();
    const exact = facing === move.facing ? move : piece && (await previewMove(piece.id, move.to, facing));
    if (exact?.undoable && exact.warnings.length === 0) await give({ move, facing });
    else browse({ move, facing });
  };
  /** A move is final only once its own warnings have been shown. */
  const commit = (facing = draft?.facing) => {
    if (draft?.move && facing !== draftedMove?.facing) march(draft.move, facing);
    else if (draft) give(draft);
  };

  const reface = async ({ unit, path }: Event_Moved, facing: Facing) => {
    const to = path.at(-1);
    if (!gameApi || !to || held || facing === piece?.token.facing) return;
    const asItWas = path.length === 1 && facing === transition?.before.tokens[unit - 1]?.facing;
    setHeld(view);
    if ((await gameApi.undo()) && !asItWas) {
      const safe = (await previewMove(unit, to, facing))?.undoable;
      if (!safe || !(await gameApi.submit(moveOrder(unit, to, facing)))) setAim(unit, aimAt(to, facing));
    }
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
    if (facing && move) browse({ move, facing });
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
    if (aimed === draft) commit(facing);
    else if (aimed.move) march(aimed.move, facing);
    else if (informed && isPlainShot(aimed.attack, attacks)) give(aimed);
    else propose(aimed);
  };
  const tapSelf = ({ token }: Piece) => {
    if (draft) propose(undefined);
    else if (spot) propose({ move: spot, facing: token.facing });
    else select(undefined);
  };
  const tapRefuge = (asked: Question, cell: Cell) => {
    ignoreRepeats();
    if (sameCell(cell, refuge)) send(answerOrder(cell));
    else setPicked({ question: asked, cell });
  };
  const tapLater = (tapped: Tap) => {
    ignoreRepeats();
    setEarly(tapped);
  };
  const tap = (tapped: Tap) => {
    const { cell } = tapped;
    const other = pieceAt(view, cell);
    const commanded = active && !teammates && piece?.unit.side === ownSide(props) ? piece : undefined;
    const friend = other?.unit.side === commanded?.unit.side && other?.id !== commanded?.id;
    const aimed = draftAt(cell);
    // The hex between, when a rush has a choice of them.
    const way = attacks.find(({ target, step }) => target === draft?.attack?.target && sameCell(step, cell));

    if (question?.hexes.some((hex) => sameCell(hex, cell))) tapRefuge(question, cell);
    else if (!commanded || friend) select(other?.id === piece?.id ? undefined : other?.id);
    else if (waiting()) tapLater(tapped);
    else if (way) propose({ attack: way });
    else if (aimed) tapOffer(aimed, tapped);
    else if (other?.id === commanded.id) tapSelf(commanded);
    else if (other) explainTarget(other);
    else if (draft) propose(undefined);
    else explainGround(commanded, cell);
  };

  // A quick click waits for the server to answer the one before it, but not for a lost connection to return.
  useEffect(() => {
    if (!early || (piece && !offline && waiting())) return;
    setEarly(undefined);
    if (piece && !offline) tap(early);
  });

  return {
    view: held ?? view,
    piece: held ? pieceOf(held, piece?.id) : piece,
    offers,
    attacks,
    draft,
    draftedMove,
    mayReface: Boolean(moved || held),
    question,
    refuge,
    active,
    offline,
    teammateOf,
    select,
    propose,
    browse,
    draftAt,
    tap,
    face,
    rotate,
    commit: () => commit(),
    answer: (evadeTo) => send(answerOrder(evadeTo)),
  };
}
