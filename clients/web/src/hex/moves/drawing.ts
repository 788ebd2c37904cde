// The moves that are drawn and not yet given: the player's plan, and the server's places for it.
import { useMemo, useRef } from "preact/hooks";
import type { GameApi, TableProps } from "../../board/interface";
import { usePreview } from "../../board/queries";
import { useKept } from "../../design/kept";
import type { BodyPlan_Place, Order, Preview, View } from "../../gen/bivouac/hex/v1/hex_pb";
import type { HexMessages, Piece } from "../view";
import { hasMove, no_plan, type Plan, planOrder, unitsIn, withChosen } from "./plan";

export interface Drawing {
  plan: Plan;
  /** The server's last answer, which lags a moment behind a change. */
  preview?: Preview;
  /** The answer is to the plan as it stands. */
  current: boolean;
  /** That answer was a refusal, so `preview` is an older one. */
  refused: boolean;
  /** The question that is put to the server. */
  request: Order;
  places: readonly BodyPlan_Place[];
  /** The selected unit's. */
  place?: BodyPlan_Place;
  /** The view with each unit where it is drawn. */
  view: View;
}

function asDrawn(view: View, places: readonly BodyPlan_Place[]): View {
  const moves = new Map(places.map(({ unit, move }) => [unit, move]));
  const tokens = view.tokens.map((token) => {
    const move = moves.get(token.unit);
    return move ? { ...token, at: move.to, facing: move.facing } : token;
  });
  return { ...view, tokens };
}

/** A plan lasts until its phase ends, or none of its units has a move left. `piece` is the player's own, if selected. */
export function useDrawing(
  { view, draftKey }: TableProps<HexMessages>,
  gameApi: GameApi<HexMessages> | undefined,
  piece: Piece | undefined,
): [Drawing | undefined, (plan: Plan) => void] {
  const [kept, keep] = useKept<{ phase: string; plan: Plan } | undefined>(draftKey && `${draftKey}.moves`, undefined);
  const phase = [view.turn?.number, view.turn?.side, view.turn?.phase].join();
  const alive = gameApi && kept?.phase === phase && unitsIn(kept.plan).some((unit) => hasMove(view, unit));
  const plan = alive ? kept.plan : no_plan;

  // A unit that is only selected is asked about as if it stayed, to learn which hexes the others leave it.
  const guest = piece && hasMove(view, piece.id) && !unitsIn(plan).includes(piece.id) ? piece : undefined;
  const request = useMemo(() => {
    if (plan === no_plan) return undefined;
    return planOrder(guest ? withChosen(plan, { unit: guest.id, to: guest.at, facing: guest.token.facing }) : plan);
  }, [plan, guest?.id, view]);
  const previewed = usePreview(gameApi, request);

  // A refusal, as when the connection is lost, leaves the last places drawn.
  const last = useRef<Preview>();
  const preview = request && (previewed?.answer.value ?? last.current);
  last.current = preview;
  const drawn = useMemo(() => asDrawn(view, preview?.body?.places ?? []), [view, preview]);

  const places = preview?.body?.places ?? [];
  const place = places.find(({ unit }) => unit === piece?.id);
  const current = previewed?.order === request;
  return [
    request && {
      plan,
      preview,
      current,
      refused: Boolean(previewed?.answer.refusal),
      request,
      places,
      place,
      view: drawn,
    },
    (next) => keep(unitsIn(next).length > 0 ? { phase, plan: next } : undefined),
  ];
}
