// "Fire with all". The server proposes, and says when an agreed shot has changed; this sends the shots one by one.
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { useHotkey } from "../../design/hotkeys";
import { useKept } from "../../design/kept";
import { announce, showNote, showRefusal } from "../../design/notices";
import { ignoreRepeats } from "../../design/repeats";
import type { FirePlan, FirePlan_Firer, FirePlan_Shot } from "../../gen/bivouac/v1/game_pb";
import { betweenShotsMs } from "../../match/state/speed";
import type { FireChoiceInit, Messages, TableProps } from "../interface";

const no_choices: readonly FireChoiceInit[] = [];

/** What a board says of itself. */
export interface FiringLine {
  /** Names the phase, since choices last no longer. */
  phase: string;
  /** False saves asking the server. */
  mayFire: boolean;
  /** A unit is in hand, and has the panel. */
  busy: boolean;
  putDown(): void;
}

export interface FireWithAll {
  /** The server's last word, which lags a little behind a choice or a shot. */
  plan?: FirePlan;
  /** The plan is for the position and the choices as they are. */
  current: boolean;
  /** It has the panel, and its arrows are on the board. */
  shown: boolean;
  firing: boolean;
  /** Why it has stopped to ask again. */
  reasons: readonly string[];
  /** The units to which that applies. */
  changed: readonly number[];
  /** Rises each time that it asks for the player's word. */
  asked: number;
  /** A target to keep in sight: that of the next shot. */
  focus?: number;
  offline: boolean;
  /** Absent if no unit can fire. */
  open?(): void;
  close(): void;
  /** A target of 0 holds the unit's fire. */
  choose(unit: number, target: number): void;
  hold(units: readonly number[]): void;
  confirm(): void;
  stop(): void;
}

export function shotOf(firer: FirePlan_Firer): FirePlan_Shot | undefined {
  return firer.shots.find(({ target }) => target === firer.target);
}

const targetsIn = ({ firers }: FirePlan) => firers.map(({ unit, target }) => ({ unit, target }));

/** A choice shows at once, ahead of the server's answer. */
function withChoices(plan: FirePlan, choices: readonly FireChoiceInit[]): FirePlan {
  const targetOf = ({ unit, target }: FirePlan_Firer) => choices.find((one) => one.unit === unit)?.target ?? target;
  return { ...plan, firers: plan.firers.map((firer) => ({ ...firer, target: targetOf(firer) })) };
}

/** Asks again whenever the position or the choices change, and when the connection comes back. */
function usePlan<M extends Messages>(
  props: TableProps<M>,
  phase: string,
  wanted: boolean,
  choices: readonly FireChoiceInit[],
) {
  const { gameApi, view, offline } = props;
  const question = useMemo(() => ({}), [gameApi, view, offline, wanted, choices]);
  const [last, setLast] = useState<{ question: object; phase: string; plan: FirePlan }>();
  useEffect(() => {
    if (!gameApi || !wanted || offline) return;
    let waiting = true;
    gameApi.firePlan(choices).then(({ value, refusal }) => {
      if (waiting && value) setLast({ question, phase, plan: value });
      else if (waiting && choices.length > 0 && refusal && refusal.code !== "offline") showRefusal(refusal);
    });
    return () => {
      waiting = false;
    };
  }, [question]);
  const current = last?.question === question;
  const plan = last?.phase === phase ? last.plan : undefined;
  return { plan: current ? plan : plan && withChoices(plan, choices), current };
}

interface Sheet {
  phase: string;
  open: boolean;
  choices: readonly FireChoiceInit[];
}

export function useFireWithAll<M extends Messages>(props: TableProps<M>, line: FiringLine): FireWithAll {
  const { gameApi, awaited, draftKey, offline = false } = props;
  const { phase } = line;
  // A reload keeps the choices but not the agreement, so that no shot is fired by opening a page.
  const [kept, keep] = useKept<Sheet | undefined>(draftKey && `${draftKey}.fire`, undefined);
  const [agreement, setAgreement] = useState<Omit<Sheet, "open">>();
  const [halt, setHalt] = useState({ asked: 0, reasons: [] as readonly string[], changed: [] as readonly number[] });
  const [sending, setSending] = useState(false);
  const nextShotAt = useRef(0);
  const sheet = kept?.phase === phase ? kept : undefined;
  const agreed = sheet?.open && agreement?.phase === phase ? agreement.choices : undefined;
  const wanted = !sending && (agreed !== undefined || (awaited && line.mayFire));
  const { plan, current } = usePlan(props, phase, wanted, agreed ?? sheet?.choices ?? no_choices);
  const possible = Boolean(gameApi) && awaited && line.mayFire && Boolean(plan?.firers.length);
  const shown = agreed !== undefined || (Boolean(sheet?.open) && possible && !line.busy);

  const ask = (choices: Sheet["choices"], reasons: readonly string[] = [], changed: readonly number[] = []) => {
    line.putDown();
    keep({ phase, open: true, choices });
    setAgreement(undefined);
    setHalt(({ asked }) => ({ asked: asked + 1, reasons: [...new Set(reasons)], changed }));
  };
  const finish = () => {
    keep(undefined);
    setAgreement(undefined);
  };
  const fire = async (shot: FirePlan_Shot) => {
    setSending(true);
    const accepted = await gameApi?.submit(shot.order?.kind.value as M["order"]);
    nextShotAt.current = performance.now() + betweenShotsMs();
    // The screen has shown why it was refused. The rest is the player's to confirm again.
    if (!accepted) setAgreement(undefined);
    setSending(false);
  };

  useEffect(() => {
    if (!agreed || !plan || !current) return;
    const changed = plan.firers.filter((firer) => firer.changed);
    const isAgreed = ({ unit }: FirePlan_Firer) => agreed.some((choice) => choice.unit === unit);
    const unasked = plan.firers.filter((firer) => !isAgreed(firer) && firer.target);
    const [next] = plan.firers.filter(isAgreed).flatMap((firer) => shotOf(firer) ?? []);
    if (next && changed.length === 0) {
      const timer = setTimeout(() => fire(next), nextShotAt.current - performance.now());
      return () => clearTimeout(timer);
    }
    if (changed.length > 0 || unasked.length > 0) {
      const reasons = [
        ...changed.map((firer) => firer.changed),
        ...unasked.map(({ name }) => `${name} now has a target.`),
      ];
      ask(
        targetsIn(plan),
        [...reasons, ...plan.dropped],
        [...changed, ...unasked].map(({ unit }) => unit),
      );
      return;
    }
    finish();
    if (plan.dropped.length > 0) showNote(plan.dropped.join(" "));
    else announce("Every shot that you confirmed has been fired.");
    return;
  }, [agreed, plan, current]);
  // A pause may last for days, and a player who is no longer awaited has finished.
  useEffect(() => {
    if (gameApi && !awaited) setAgreement(undefined);
  }, [gameApi, awaited]);

  // Firing is stopped by going back to the list.
  const open = () => {
    ignoreRepeats();
    ask(sheet?.choices ?? no_choices);
  };
  const close = () => sheet && keep({ ...sheet, open: false });
  const change = (changes: readonly FireChoiceInit[]) => {
    // The other targets stay as the player has seen them. A unit that was only proposed to hold may be given a card.
    const among = (choices: readonly FireChoiceInit[], id: number) => choices.some((choice) => choice.unit === id);
    const others = (plan ? targetsIn(plan) : []).filter(
      ({ unit, target }) => !among(changes, unit) && (target || among(sheet?.choices ?? [], unit)),
    );
    keep({ phase, open: true, choices: [...others, ...changes] });
  };
  const mayOpen = possible && !agreed;
  useHotkey("f", "Fire with all", mayOpen ? open : undefined);
  useHotkey("Escape", agreed ? "Stop firing" : "Close “Fire with all”", shown ? (agreed ? open : close) : undefined);

  return {
    plan,
    current,
    shown,
    firing: agreed !== undefined,
    ...halt,
    focus: plan?.firers.find(({ target }) => target)?.target,
    offline,
    open: mayOpen ? open : undefined,
    close,
    stop: open,
    choose: (unit, target) => change([{ unit, target }]),
    hold: (units) => change(units.map((unit) => ({ unit, target: 0 }))),
    confirm() {
      if (!plan || !current) return;
      ignoreRepeats();
      keep({ phase, open: true, choices: targetsIn(plan) });
      setHalt(({ asked }) => ({ asked, reasons: [], changed: [] }));
      const choices = plan.firers.map((firer) => ({
        unit: firer.unit,
        target: firer.target,
        agreed: shotOf(firer)?.odds,
      }));
      setAgreement({ phase, choices });
    },
  };
}
