// The order being drawn. It is shown at once, previewed by the server, and sent only as the server worded it (K5).
import { createContext } from "preact";
import { useContext, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { TableProps } from "../../board/interface";
import { usePreview } from "../../board/queries";
import type { Refusal } from "../../design/notices";
import { middle, type Point, type Spot, samePlace, shifted, wheeled } from "../geometry";
import { type Offers_Target, type Order, Phase, type Preview, type Preview_Step, type Tabletop } from "../messages";
import type { Token } from "../pieces/tokens";
import { mayPush, type Scene } from "../scene";
import { type DraftState, unspent, useDraftState } from "./draft-state";
import { no_plan, onwardAfter, order, type Placing, type Plan, planOf, planOrder, targetsOf } from "./drafts";
import { partiesOf } from "./parties";

/** `pivot` is the middle of the party that the piece goes with. */
export type Transform = (spot: Placing, pivot: Point, party: readonly Token[]) => Placing;

/** A pointer names only the place, so the facing is left to the server unless the player has chosen one. */
export function carriedBy(way: Point): Transform {
  return (spot) => ({ ...shifted(spot, way), proposeFacing: !spot.faced });
}

export function centredOn(point: Point): Transform {
  return (spot, pivot, party) => carriedBy({ x: point.x - pivot.x, y: point.y - pivot.y })(spot, pivot, party);
}

export function turnBy(degrees: number): Transform {
  return (spot, pivot) => ({ ...wheeled(spot, pivot, degrees), proposeFacing: false, faced: true });
}

export interface Planning extends DraftState {
  draft?: Order;
  /** The rest of a march that halted. It is the draft while nothing else is in hand. */
  onward?: Plan;
  /** The latest answer, which lags a little during a drag. */
  preview?: Preview;
  refusal?: Refusal;
  /** The answer is for the draft as it now stands. */
  current: boolean;
  target?: Offers_Target;
  /** The volley risks a friend, and waits for a second click. */
  wary: boolean;
  /** The friends that the order would endanger. */
  atRisk: number[];
  /** Where the viewer's own pieces were last set down, so that they are not marched there again. */
  setDown: Map<number, Spot>;
  stepOf(id: number): Preview_Step | undefined;
  spotOf(token: Token): Placing;
  /** Takes pieces in hand. Each call of the result transforms them afresh from where they were taken. */
  take(tokens: readonly Token[]): (transform: Transform, held?: boolean) => void;
  /** Lets go of them; or with the plan from before they were taken, puts them back. */
  release(before?: Plan): void;
  hoverAt(point: Point | undefined): void;
  aimAt(target: number, eager?: boolean): void;
  /** Draws a change of formation or facing. */
  propose(drill: Order): void;
  confirm(): void;
  /** Sends the rest of the march so that it halts again at the next sighting. */
  marchWarily(): void;
  /** Gives up the facings that the server proposed. */
  keepFacings(): void;
  discard(): void;
}

export const PlanningContext = createContext<Planning | undefined>(undefined);

export function usePlanning(): Planning {
  const planning = useContext(PlanningContext);
  if (!planning) throw new Error("usePlanning needs a Table around it");
  return planning;
}

/** Whether it may go with its preview unread. A declared charge can be taken back, so no warning holds that up. */
function isPlain({ volley, charge, warnings, steps }: Preview): boolean {
  if (volley) return volley.mistakeChance === 0 || volley.friendsAtRisk.length === 0;
  return Boolean(charge) || (warnings.length === 0 && steps.every((step) => !step.trimmed));
}

/** Those furthest forward go first, to make room. Those abreast go by place, which gives no name away (K3). */
function leadersFirst(moves: { id: number; from: Placing; to: Placing }[]) {
  const lead = ({ from, to }: { from: Point; to: Point }, by: Point) => (from.x + to.x) * by.x + (from.y + to.y) * by.y;
  const way = middle(moves.map(({ from, to }) => ({ x: to.x - from.x, y: to.y - from.y })));
  return moves.sort((a, b) => lead(b, way) - lead(a, way) || a.from.x - b.from.x || a.from.y - b.from.y);
}

export function useDrawnOrder(scene: Scene, { hint, dropHint, draftKey }: TableProps<Tabletop>): Planning {
  const { view, phase, gameApi, chosen, offers, tokens } = scene;
  const { state, change, conclude } = useDraftState(scene, draftKey);
  const { plan, hinted, hover, drill, aim, held, eager, sending } = state;
  const setDown = useRef(new Map<number, Spot>()).current;

  const targets = targetsOf(offers, phase);
  const declared = view.situation?.charges.find(({ unit }) => unit === chosen?.id)?.target;
  const wanted = aim?.unit === chosen?.id ? aim?.target : declared;
  const target = targets.find(({ id }) => id === wanted) ?? targets.find(({ barred }) => !barred);

  const idle = phase === Phase.MOVE && scene.selection.length === 0 && plan.size === 0 && !drill && !hint;
  const onward = useMemo(() => {
    const rest = idle ? unspent(state.sent, scene) : no_plan;
    return rest.size > 0 ? rest : undefined;
  }, [idle, state.sent, tokens]);

  // The view is a dependency because the same words may mean another order on another table.
  const draft = useMemo(() => {
    if (drill) return drill;
    if (plan.size > 0 && hinted) return hinted.order;
    if (plan.size > 0 || hover) return planOrder(hover ?? plan, phase);
    if (onward) return planOrder(onward, phase, true);
    if (!chosen || !target) return undefined;
    return order({ case: phase === Phase.FIRE ? "fire" : "charge", value: { unit: chosen.id, target: target.id } });
  }, [drill, plan, hover, onward, phase, target && chosen?.id, target?.id, view]);
  const previewed = usePreview(gameApi, draft);
  const answer = previewed?.order.kind.case === draft?.kind.case ? previewed?.answer : undefined;
  const current = Boolean(draft) && previewed?.order === draft;
  const wary = Boolean(draft) && state.balked === draft;
  const stepOf = (id: number) => answer?.value?.steps.find((step) => step.id === id);

  const spotOf = (token: Token): Placing => {
    const pushed = plan.get(token.id);
    if (!pushed) return token.spot;
    if (held || drill || !current) return pushed;
    if (answer?.refusal) return phase === Phase.SET_UP ? pushed : token.spot;
    return { ...pushed, ...stepOf(token.id)?.to, proposeFacing: false, body: undefined };
  };
  /** The plan as it is drawn: trimmed, and without the pieces that would not stir. */
  const settled = () => {
    const kept = new Map<number, Placing>();
    for (const id of plan.keys()) {
      const token = tokens.find((other) => other.id === id);
      if (token && (phase === Phase.SET_UP || !samePlace(spotOf(token), token.spot))) kept.set(id, spotOf(token));
    }
    return kept;
  };
  const transformed = (base: Plan, taken: readonly Token[], transform: Transform): Plan => {
    const placings = partiesOf(taken, phase).flatMap((party) => {
      const starts = party.map((token) => ({ id: token.id, from: base.get(token.id) ?? token.spot }));
      const pivot = middle(starts.map(({ from }) => from));
      const moves = leadersFirst(starts.map(({ id, from }) => ({ id, from, to: transform(from, pivot, party) })));
      const body = moves.length > 1 ? moves[0]?.id : undefined;
      return moves.map(({ id, to }) => [id, { ...to, body }] as const);
    });
    return new Map([...base, ...placings]);
  };

  const send = async (final: Order) => {
    if (!gameApi) return;
    const kind = final.kind.case;
    setDown.clear();
    if (kind === "move") for (const id of plan.keys()) setDown.set(id, stepOf(id)?.to ?? (plan.get(id) as Spot));
    change({ sending: true, eager: false });
    // Left in hand, a unit would be sent on by the next stray click.
    if (kind === "move" || kind === "fire") scene.select([]);
    const accepted = await gameApi.submit(final);
    conclude((old) => ({
      plan: accepted && !drill ? new Map([...old.plan].filter(([id]) => !plan.has(id))) : old.plan,
      sent: accepted ? onwardAfter(final, onward ? no_plan : old.sent, tokens) : old.sent,
    }));
  };

  useLayoutEffect(() => {
    if (!eager || !current || sending) return;
    const preview = answer?.value;
    if (preview?.order && (isPlain(preview) || wary)) send(preview.order);
    else change({ eager: false, balked: preview?.volley && draft });
  }, [eager, current, sending]);

  // Whoever has arrived is forgotten, so that nothing later calls it back.
  useLayoutEffect(() => {
    const rest = unspent(state.sent, scene);
    if (rest.size < state.sent.size) change({ sent: rest });
  }, [state.sent, tokens]);

  const selected = scene.selection.map(({ id }) => id).join();
  useLayoutEffect(() => {
    const drilled = drill?.kind.value && "unit" in drill.kind.value ? drill.kind.value.unit : undefined;
    if (hover || (drill && drilled !== chosen?.id)) change({ hover: undefined, drill: undefined, eager: false });
  }, [selected]);

  const drawHint = (order: Order) => {
    const { kind } = order;
    change({ sent: no_plan });
    change((old) => ({ hinted: { order, aside: old.plan }, plan: no_plan, hover: undefined, drill: undefined }));
    if (kind.case === "move" || kind.case === "setUp") {
      const shown = planOf(kind.case === "move" ? kind.value.legs : kind.value.placements, tokens);
      scene.select(kind.case === "move" ? [...shown.keys()] : []);
      change({ plan: shown });
    } else if (kind.case) {
      scene.select([kind.value.unit]);
      change(kind.case === "fire" || kind.case === "charge" ? { aim: kind.value } : { drill: order });
    }
  };
  useLayoutEffect(() => {
    if (hinted) change({ plan: unspent(hinted.aside, scene), hinted: undefined, drill: undefined });
    if (hint) drawHint(hint);
  }, [hint]);
  /** The player draws something of their own, so "Do it" would no longer send what is drawn. */
  const redraw = (changes: Partial<DraftState>) => {
    change({ hinted: undefined, hover: undefined, drill: undefined, eager: false, ...changes });
    if (hint) dropHint?.();
  };

  const warnedOf = view.commanders.filter(({ id }) => answer?.value?.warnings.some(({ about }) => about === id));

  return {
    ...state,
    atRisk: [...(target?.volley?.friendsAtRisk ?? []), ...warnedOf.map(({ id }) => id)],
    draft,
    onward,
    preview: answer?.value,
    refusal: answer?.refusal,
    current,
    target,
    wary,
    setDown,
    stepOf,
    spotOf,
    take(taken) {
      const base = settled();
      return (transform, inHand) => redraw({ plan: transformed(base, taken, transform), held: inHand });
    },
    release: (before) => change(before ? { held: false, plan: before } : { held: false }),
    hoverAt(point) {
      if (eager || sending || (!point && !hover)) return;
      const movers = scene.selection.filter((token) => mayPush(token, phase));
      change({ hover: point && transformed(no_plan, movers, centredOn(point)) });
    },
    aimAt: (id, clicked) => chosen && change({ aim: { unit: chosen.id, target: id }, eager: clicked }),
    propose: (proposal) => redraw({ drill: proposal, plan: hinted?.aside ?? plan }),
    confirm() {
      if (sending || held || !draft) return;
      if (!current) change({ eager: true });
      else if (answer?.value?.order) send(answer.value.order);
    },
    marchWarily() {
      const kind = current && !sending ? answer?.value?.order?.kind : undefined;
      if (kind?.case === "move") send(order({ case: "move", value: { ...kind.value, pressOn: false } }));
    },
    keepFacings() {
      const unturned = ([id, place]: [number, Placing]): [number, Placing] => {
        const facing = tokens.find((token) => token.id === id)?.spot.facing ?? place.facing;
        return [id, place.faced ? place : { ...place, facing, proposeFacing: false, faced: true }];
      };
      redraw({ plan: new Map([...plan].map(unturned)) });
    },
    discard() {
      if (onward) change({ sent: no_plan, eager: false });
      else redraw({ held: false, plan: hinted?.aside ?? (drill ? plan : no_plan) });
    },
  };
}
