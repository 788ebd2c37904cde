// The charges that are left. Once one has been picked from the list, each that is given puts up the next.
import { useEffect, useMemo, useState } from "preact/hooks";
import type { TableProps } from "../board/interface";
import { usePreview } from "../board/queries";
import { ignoreRepeats } from "../design/repeats";
import { type AttackOffer, Phase, type View } from "../gen/bivouac/hex/v1/hex_pb";
import type { Controller } from "./controller";
import { endTurnOrder } from "./orders";
import type { HexMessages } from "./view";

export interface ChargesLeft {
  /** Each unit's most promising charge, the best first. */
  list: readonly AttackOffer[];
  /** They belong to the next phase. */
  early: boolean;
  /** The player is going through the list. */
  running: boolean;
  /** Puts one up, after ending the Line phase if it must. */
  pick(charge: AttackOffer): void;
}

const phaseOf = ({ turn }: View) => [turn?.number, turn?.side, turn?.phase].join();

/** They are asked for once the moving is over, or while the player is `choosingShots`. */
export function useCharges(
  props: TableProps<HexMessages>,
  controller: Controller,
  choosingShots: boolean,
): ChargesLeft {
  const { view, active, piece, mover, putUp } = controller;
  const wanted = active && (choosingShots || mover.movable.length === 0);
  const order = useMemo(() => (wanted ? endTurnOrder() : undefined), [wanted, view]);
  const previewed = usePreview(props.gameApi, order);
  const list = (previewed?.order === order && previewed?.answer.value?.charges) || [];
  const early = view.turn?.phase === Phase.LINE;
  const [picked, setPicked] = useState<AttackOffer>();
  const [lastShownIn, setLastShownIn] = useState<View>();
  const running = lastShownIn !== undefined && phaseOf(lastShownIn) === phaseOf(view);

  // This is an effect so that it comes after the selection has been let go for a new phase.
  const next = picked ?? (running && !early && lastShownIn !== view && !piece ? list[0] : undefined);
  useEffect(() => {
    if (!next) return;
    putUp(next);
    setPicked(undefined);
    setLastShownIn(view);
  }, [next]);

  const pick = async (charge: AttackOffer) => {
    ignoreRepeats();
    if (!early || (await props.gameApi?.endPhase())) setPicked(charge);
  };
  return { list, early, running, pick };
}
