// What has been drawn and not yet sent. It belongs to one phase, outlives a reload, and makes way for a hint.
import { useEffect, useMemo, useState } from "preact/hooks";
import { useKept } from "../../design/kept";
import { samePlace } from "../geometry";
import { type Order, Phase } from "../messages";
import { mayPush, type Scene } from "../scene";
import type { Placing, Plan } from "./drafts";

export interface DraftState {
  /** The seat, turn and phase that it belongs to. */
  phaseKey: string;
  plan: Plan;
  /** Where the moves of this phase were to end. Whoever is not there has halted, and may march on (B27). */
  sent: Plan;
  /** While a hint is drawn: that order, and the player's own plan, which comes back when the hint goes. */
  hinted?: { order: Order; aside: Plan };
  /** Pieces are under the hand. */
  held?: boolean;
  /** Where a click would draw the selection. */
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

interface KeptPlan {
  phaseKey: string;
  places: [number, Placing][];
  sent?: [number, Placing][];
}

/** The part of an earlier plan that has not been carried out since. */
export function unspent(places: Iterable<[number, Placing]>, { tokens, phase }: Scene): Plan {
  const isOpen = ([id, place]: [number, Placing]) => {
    const token = tokens.find((other) => other.id === id);
    return token && mayPush(token, phase) && (phase === Phase.SET_UP || !samePlace(place, token.spot));
  };
  return new Map([...places].filter(isOpen));
}

export function useDraftState(scene: Scene, draftKey: string | undefined) {
  const phaseKey = `${draftKey} ${scene.view.situation?.turn} ${scene.phase}`;
  const [kept, keep] = useKept<KeptPlan | undefined>(draftKey && `${draftKey}.plan`, undefined);
  const opening = useMemo<DraftState>(() => {
    const { places = [], sent = [] } = kept?.phaseKey === phaseKey ? kept : {};
    return { phaseKey, plan: unspent(places, scene), sent: new Map(sent) };
  }, [phaseKey]);
  const [saved, save] = useState<DraftState>();

  const own = saved?.hinted?.aside ?? saved?.plan;
  useEffect(() => {
    if (!saved || !own || saved.held) return;
    const { phaseKey, sent } = saved;
    keep(own.size + sent.size > 0 ? { phaseKey, places: [...own], sent: [...sent] } : undefined);
  }, [own, saved?.sent, saved?.held]);

  const change = (changes: Partial<DraftState> | ((old: DraftState) => Partial<DraftState>)) =>
    save((latest) => {
      const old = latest?.phaseKey === phaseKey ? latest : opening;
      return { ...old, ...(typeof changes === "function" ? changes(old) : changes) };
    });
  /** For an answer that comes later: it changes nothing once another phase's draft has been begun. */
  const conclude = (left: (old: DraftState) => Pick<DraftState, "plan" | "sent">) =>
    save((old) => (old?.phaseKey === phaseKey ? { phaseKey, held: old.held, ...left(old) } : old));
  return { state: saved?.phaseKey === phaseKey ? saved : opening, change, conclude };
}
