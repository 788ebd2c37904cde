// The order being drawn. It is shown at once, previewed by the server, and sent only as the server worded it (K5).
import { createContext } from "preact";
import { useContext, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { usePreview } from "../../board/queries";
import type { Refusal } from "../../design/notices";
import { middle, type Point, type Spot, samePlace, shifted } from "../geometry";
import { type Offers_Target, type Order, Phase, type Preview, type Preview_Step } from "../messages";
import type { Token } from "../pieces/tokens";
import { mayPush, type Scene } from "../scene";
import { no_plan, order, type Placing, type Plan, planOrder, targetsOf } from "./drafts";

export type Transform = (spot: Placing, pivot: Point) => Placing;

interface DraftState {
  /** The turn and phase that it belongs to. */
  phaseKey: string;
  plan: Plan;
  /** Pieces are under the hand. */
  held?: boolean;
  /** Where a click would send the selection. */
  hover?: Plan;
  /** A change of formation or facing, which is confirmed by itself. */
  drill?: Order;
  aim?: { unit: number; target: number };
  /** Send the draft as soon as it is previewed, unless the preview has something to say. */
  eager?: boolean;
  /** A volley that one click was not enough for. */
  balked?: Order;
  sending?: boolean;
}

export interface Planning extends DraftState {
  draft?: Order;
  /** The latest answer, which lags a little during a drag. */
  preview?: Preview;
  refusal?: Refusal;
  /** The answer is for the draft as it now stands. */
  current: boolean;
  target?: Offers_Target;
  /** The volley risks a friend, and waits for a second click. */
  wary: boolean;
  /** Where the viewer's own pieces were last set down, so that they are not marched there again. */
  setDown: Map<number, Spot>;
  stepOf(id: number): Preview_Step | undefined;
  spotOf(token: Token): Placing;
  /** Takes pieces in hand. Each call of the result transforms them afresh from where they were taken. */
  take(tokens: readonly Token[]): (transform: Transform, held?: boolean) => void;
  release(): void;
  hoverAt(point: Point | undefined, eager?: boolean): void;
  aimAt(target: number, eager?: boolean): void;
  propose(order: Order): void;
  confirm(): void;
  discard(): void;
}

export const PlanningContext = createContext<Planning | undefined>(undefined);

export function usePlanning(): Planning {
  const planning = useContext(PlanningContext);
  if (!planning) throw new Error("usePlanning needs a Table around it");
  return planning;
}

/** Whether one click is enough. A declared charge can be taken back, so its warnings need not hold it up. */
function isPlain({ volley, charge, warnings, steps }: Preview): boolean {
  if (volley) return volley.mistakeChance === 0 || volley.friendsAtRisk.length === 0;
  return Boolean(charge) || (warnings.length === 0 && steps.every((step) => !step.trimmed));
}

/** Those furthest forward go first, and so make room for the ones behind. */
function leadersFirst(moves: { id: number; from: Placing; to: Placing }[]) {
  const lead = ({ from, to }: { from: Point; to: Point }, by: Point) => (from.x + to.x) * by.x + (from.y + to.y) * by.y;
  const way = middle(moves.map(({ from, to }) => ({ x: to.x - from.x, y: to.y - from.y })));
  return moves.sort((a, b) => lead(b, way) - lead(a, way));
}

export function useDrawnOrder(scene: Scene): Planning {
  const { view, phase, gameApi, chosen, offers, tokens } = scene;
  const phaseKey = `${view.situation?.turn} ${phase}`;
  const [saved, save] = useState<DraftState>({ phaseKey, plan: no_plan });
  const blank = { phaseKey, plan: no_plan };
  const draftState: DraftState = saved.phaseKey === phaseKey ? saved : blank;
  const change = (changes: Partial<DraftState>) =>
    save((old) => ({ ...(old.phaseKey === phaseKey ? old : blank), ...changes }));
  const { plan, hover, drill, aim, held, eager, sending } = draftState;
  const setDown = useRef(new Map<number, Spot>()).current;

  const targets = targetsOf(offers, phase);
  const declared = view.situation?.charges.find(({ unit }) => unit === chosen?.id)?.target;
  const wanted = aim?.unit === chosen?.id ? aim?.target : declared;
  const target = targets.find(({ id }) => id === wanted) ?? targets.find(({ barred }) => !barred);

  // The view is a dependency because the same words may mean another order on another table.
  const draft = useMemo(() => {
    if (drill) return drill;
    if (plan.size > 0 || hover) return planOrder(hover ?? plan, phase);
    if (!chosen || !target) return undefined;
    return order({ case: phase === Phase.FIRE ? "fire" : "charge", value: { unit: chosen.id, target: target.id } });
  }, [drill, plan, hover, phase, target && chosen?.id, target?.id, view]);
  const previewed = usePreview(gameApi, draft);
  const answer = previewed?.order.kind.case === draft?.kind.case ? previewed?.answer : undefined;
  const current = Boolean(draft) && previewed?.order === draft;
  const wary = Boolean(draft) && draftState.balked === draft;
  const stepOf = (id: number) => answer?.value?.steps.find((step) => step.id === id);

  const spotOf = (token: Token): Placing => {
    const pushed = plan.get(token.id);
    if (!pushed) return token.spot;
    if (held || drill || !current) return pushed;
    if (answer?.refusal) return phase === Phase.SET_UP ? pushed : token.spot;
    return { ...pushed, ...stepOf(token.id)?.to };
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
    const starts = taken.map((token) => ({ id: token.id, from: base.get(token.id) ?? token.spot }));
    const pivot = middle(starts.map(({ from }) => from));
    const moves = leadersFirst(starts.map(({ id, from }) => ({ id, from, to: transform(from, pivot) })));
    return new Map([...base, ...moves.map(({ id, to }) => [id, to] as const)]);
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
    const done = accepted && !drill;
    save((old) => ({
      phaseKey: old.phaseKey,
      held: old.held,
      plan: done ? new Map([...old.plan].filter(([id]) => !plan.has(id))) : old.plan,
    }));
  };

  useLayoutEffect(() => {
    if (!eager || !current || sending) return;
    const preview = answer?.value;
    if (preview?.order && (isPlain(preview) || wary)) send(preview.order);
    else change({ eager: false, hover: undefined, plan: hover ?? plan, balked: preview?.volley && draft });
  }, [eager, current, sending]);

  const selected = scene.selection.map(({ id }) => id).join();
  useLayoutEffect(() => {
    const drilled = drill?.kind.value && "unit" in drill.kind.value ? drill.kind.value.unit : undefined;
    if (hover || (drill && drilled !== chosen?.id)) change({ hover: undefined, drill: undefined, eager: false });
  }, [selected]);

  return {
    ...draftState,
    draft,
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
      return (transform, inHand) =>
        change({
          plan: transformed(base, taken, transform),
          held: inHand,
          hover: undefined,
          drill: undefined,
          eager: false,
        });
    },
    release: () => change({ held: false }),
    hoverAt(point, clicked) {
      if (eager || sending || (!point && !hover)) return;
      const movers = scene.selection.filter((token) => mayPush(token, phase));
      const toPoint: Transform = (spot, pivot) =>
        shifted(spot, { x: (point?.x ?? 0) - pivot.x, y: (point?.y ?? 0) - pivot.y });
      change({ hover: point && transformed(no_plan, movers, toPoint), eager: clicked });
    },
    aimAt: (id, clicked) => chosen && change({ aim: { unit: chosen.id, target: id }, eager: clicked }),
    propose(proposal) {
      const { kind } = proposal;
      if (kind.case === "move") {
        const legs = kind.value.legs.flatMap(({ id, x, y, facing }) => {
          const spot = tokens.find((token) => token.id === id)?.spot;
          return spot ? [[id, { ...spot, x, y, facing }] as const] : [];
        });
        scene.select(legs.map(([id]) => id));
        change({ plan: new Map(legs), hover: undefined, drill: undefined });
      } else if (kind.case && kind.case !== "setUp") {
        scene.select([kind.value.unit]);
        if (kind.case === "fire" || kind.case === "charge") change({ aim: kind.value });
        else change({ drill: proposal, hover: undefined });
      }
    },
    confirm() {
      if (sending || held || !draft) return;
      if (!current) change({ eager: true });
      else if (answer?.value?.order) send(answer.value.order);
    },
    discard: () =>
      change({ drill: undefined, hover: undefined, eager: false, held: false, plan: drill ? plan : no_plan }),
  };
}
