// The selected unit and the attack that is being looked at. Both outlast a reload, until the turn ends.
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { TableProps } from "../board/interface";
import { useKept } from "../design/kept";
import type { AttackOffer, Offers } from "../gen/bivouac/hex/v1/hex_pb";
import { cellName } from "./geometry";
import { actorOf } from "./orders";
import { type HexMessages, type Piece, pieceOf } from "./view";

/** An attack that is being looked at, and has not been given. */
export interface Draft {
  attack: AttackOffer;
}

/** A draft without its odds, which are asked for afresh. */
export interface Aim {
  offer: string;
}

const attackKey = ({ charge, target, step }: AttackOffer) => [charge, target, step && cellName(step)].join(" ");

export function aimOf({ attack }: Draft): Aim {
  return { offer: attackKey(attack) };
}

export interface Selection {
  piece?: Piece;
  aim?: Aim;
  select(unit: number | undefined): void;
  /** Does nothing if another unit has been selected since. */
  setAim(unit: number | undefined, aim: Aim | undefined): void;
}

export function useSelection(props: TableProps<HexMessages>, active: boolean): Selection {
  const { view, transition, gameApi, hint, teammateOf, draftKey } = props;
  const [kept, keep] = useKept<{ turn: string; unit: number; aim?: Aim } | undefined>(
    draftKey && `${draftKey}.hex`,
    undefined,
  );
  const turn = [view.turn?.number, view.turn?.side, Boolean(gameApi)].join();
  const current = kept?.turn === turn ? kept : undefined;
  const latest = useRef({ turn, unit: current?.unit });
  latest.current = { turn, unit: current?.unit };
  const set = (unit: number | undefined, aim?: Aim) => {
    latest.current.unit = unit;
    keep(unit ? { turn: latest.current.turn, unit, aim } : undefined);
  };

  const charger = active ? view.pending?.furtherMove : undefined;
  const further = charger && !teammateOf?.(charger) ? charger : undefined;
  useLayoutEffect(() => {
    if (active && transition?.events[0]?.kind.case === "phaseBegan") set(undefined);
  }, [transition?.seq]);
  useLayoutEffect(() => {
    if (further && further !== latest.current.unit) set(further);
  }, [further]);
  useLayoutEffect(() => {
    const actor = hint && actorOf(hint);
    if (actor) set(actor);
  }, [hint]);

  const piece = pieceOf(view, current?.unit);
  return {
    piece: piece?.token.broken ? undefined : piece,
    aim: current?.aim,
    select: (unit) => set(unit),
    setAim: (unit, aim) => unit === latest.current.unit && set(unit, aim),
  };
}

/** The offer that an aim stands for. An aim that is no longer on offer is dropped. */
export function useDraft({ piece, aim, setAim }: Selection, offers: Offers | undefined): Draft | undefined {
  const draft = useMemo((): Draft | undefined => {
    if (!aim || !offers) return undefined;
    const attack = [...offers.shots, ...offers.charges].find((each) => attackKey(each) === aim.offer);
    return attack && { attack };
  }, [aim, offers]);
  useEffect(() => {
    if (aim && offers && !draft) setAim(piece?.id, undefined);
  }, [aim, offers]);
  return draft;
}
