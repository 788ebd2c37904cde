// The button for "Fire with all", and the list of targets that it opens.
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { Button, IconButton } from "../../design/buttons";
import { Notice } from "../../design/notices";
import { Store, useStore } from "../../design/store";
import type { FirePlan_Firer, FirePlan_Shot } from "../../gen/bivouac/v1/game_pb";
import { type FireWithAll, shotOf } from "./fire-with-all";
import "./fire-panel.css";

/** The unit whose row is pointed at, or has the focus. */
const pointedRow = new Store<number | undefined>(undefined);

export interface LineOfFire {
  unit: number;
  target: number;
  /** Another unit's row is pointed at. */
  faint: boolean;
}

/** For a board to draw. */
export function useLinesOfFire({ shown, plan }: FireWithAll): LineOfFire[] {
  const pointed = useStore(pointedRow);
  const lines = shown ? (plan?.firers.filter(({ target }) => target) ?? []) : [];
  const singled = lines.some(({ unit }) => unit === pointed);
  return lines.map(({ unit, target }) => ({ unit, target, faint: singled && unit !== pointed }));
}

export function FireButton({ fire }: { fire: FireWithAll }) {
  if (!fire.open || fire.shown) return null;
  return (
    <Button class="fire-with-all" title="Fire with all (F)" aria-keyshortcuts="F" onClick={fire.open}>
      Fire with all
    </Button>
  );
}

function best(shots: readonly FirePlan_Shot[]): FirePlan_Shot | undefined {
  return [...shots].sort((a, b) => (b.odds?.expectedLoss ?? 0) - (a.odds?.expectedLoss ?? 0))[0];
}

function Row({ fire, firer }: { fire: FireWithAll; firer: FirePlan_Firer }) {
  const { unit, name, shots, whyHeld } = firer;
  const odds = useId();
  const shot = shotOf(firer);
  // A unit that is told to hold, and then to fire after all, goes back to its target.
  const last = useRef(0);
  if (shot) last.current = shot.target;
  const offered = shots.find(({ target }) => target === last.current) ?? best(shots);
  const point = () => pointedRow.set(unit);
  const leave = () => pointedRow.set(undefined);
  return (
    <li
      class={`${shot ? "" : "held"} ${fire.changed.includes(unit) ? "changed" : ""}`}
      onPointerEnter={point}
      onPointerLeave={leave}
      onFocusIn={point}
      onFocusOut={leave}
    >
      <label>
        <input
          type="checkbox"
          checked={Boolean(shot)}
          disabled={fire.firing}
          aria-describedby={odds}
          onChange={({ currentTarget }) => fire.choose(unit, currentTarget.checked ? (offered?.target ?? 0) : 0)}
        />
        <b>{name}</b>
      </label>
      <span class="soft">at</span>
      {shots.length > 1 ? (
        <select
          aria-label={`Target of ${name}`}
          aria-describedby={odds}
          value={offered?.target}
          disabled={fire.firing}
          onChange={({ currentTarget }) => fire.choose(unit, Number(currentTarget.value))}
        >
          {shots.map((one) => (
            <option key={one.target} value={one.target}>
              {one === offered ? one.name : `${one.name}: ${[one.effect, one.risk].filter(Boolean).join("; ")}`}
            </option>
          ))}
        </select>
      ) : (
        <span class="only">{offered?.name}</span>
      )}
      <p id={odds} class="small">
        {!shot && (
          <>
            <b>Holds its fire.</b> {whyHeld}{" "}
          </>
        )}
        {offered?.effect}
        {offered?.risk && (
          <span class={shot?.odds?.friendsAtRisk.length ? "to-friends" : "risk"}> · {offered.risk}</span>
        )}
      </p>
    </li>
  );
}

/** It stands beside the button, since a phone cannot show every row. */
function riskToFriends(firers: readonly FirePlan_Firer[], noun: string): string | undefined {
  const risky = firers.flatMap((firer) => {
    const odds = shotOf(firer)?.odds;
    return odds?.friendsAtRisk.length ? [{ name: firer.name, percent: Math.round(odds.mistakeChance / 10) }] : [];
  });
  const [first] = risky;
  if (!first) return undefined;
  if (risky.length === 1) return `${first.name} may fire on a friend (${first.percent}%).`;
  const worst = Math.max(...risky.map(({ percent }) => percent));
  return `${risky.length} ${noun}s may go to a friend (up to ${worst}% each).`;
}

interface Props {
  fire: FireWithAll;
  /** What the rule set calls one unit's fire. */
  noun: string;
  /** Nobody else could fire after these, and the turn would end. */
  endsTurn?: boolean;
  /** The warnings only follow from the risks in the rows, so they stand after them. */
  warningsLast?: boolean;
  /** They stand above the list. */
  children?: ComponentChildren;
}

export function FirePanel({ fire, noun, endsTurn, warningsLast, children }: Props) {
  const { plan, firing, reasons } = fire;
  const section = useRef<HTMLElement>(null);
  const details = useId();
  const firers = plan?.firers ?? [];
  const count = firers.filter(shotOf).length;
  const counted = `${count} ${noun}${count === 1 ? "" : "s"}`;
  const ready = fire.current && count > 0;
  const risk = riskToFriends(firers, noun);
  const finality = endsTurn ? "This should end your turn." : "This cannot be undone.";
  const warnings = (
    <div id={`${details}-warnings`}>
      {!firing &&
        plan?.warnings.map((warning) => (
          <Notice key={warning} tone="warning">
            {warning}
          </Notice>
        ))}
    </div>
  );
  // Enter then confirms, and a screen reader reads the warnings first.
  useLayoutEffect(() => {
    if (document.activeElement?.matches("input[type=text], textarea")) return;
    section.current?.querySelector("button")?.focus({ preventScroll: true });
    section.current?.scrollIntoView({ block: "start" });
    section.current?.querySelector(".changed")?.scrollIntoView({ block: "nearest" });
  }, [fire.asked, firing]);
  useLayoutEffect(() => () => pointedRow.set(undefined), []);
  return (
    <section ref={section} class="fire-panel" aria-label="Fire with all">
      <header>
        <div>
          <h3>{firing ? "Firing…" : "Fire with all"}</h3>
          <p id={`${details}-finality`} class={endsTurn && !firing ? "small ends-turn" : "small soft"}>
            {firing ? `${counted} to go.` : finality}
          </p>
        </div>
        {firing ? (
          <Button key="stop" onClick={fire.stop}>
            Stop
          </Button>
        ) : (
          <>
            <Button
              key="confirm"
              kind="primary"
              class={count === 0 || fire.offline ? "idle" : ""}
              aria-disabled={!ready}
              aria-describedby={`${details} ${details}-risk ${details}-warnings ${details}-finality`}
              onClick={ready ? fire.confirm : undefined}
            >
              Fire {counted}
            </Button>
            <IconButton icon="close" label="Cancel" onClick={fire.close} />
          </>
        )}
        {risk && (
          <p id={`${details}-risk`} class="small to-friends">
            {risk}
          </p>
        )}
      </header>
      <div id={details}>
        {reasons.length > 0 && (
          <div role="alert">
            <Notice tone="warning">
              <b>Stopped.</b> {reasons.join(" ")} Check what is marked, and confirm again.
            </Notice>
          </div>
        )}
      </div>
      {!warningsLast && warnings}
      {children}
      <ul>
        {firers.map((firer) => (
          <Row key={firer.unit} fire={fire} firer={firer} />
        ))}
      </ul>
      {warningsLast && warnings}
      {plan?.cost && <p class="small soft">{plan.cost}</p>}
    </section>
  );
}
