import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { HomeLink } from "../app/page";
import type { Status } from "../board/seam";
import { type Side, SideMark } from "../design/sides";
import type { MatchInfo } from "../gen/bivouac/v1/api_pb";
import type { Presence } from "../gen/bivouac/v1/socket_pb";
import { holderOf, seatOf } from "../lobby/facts";

function duration(ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const [minutes, hours] = [Math.floor(seconds / 60), Math.floor(seconds / 3600)];
  if (hours >= 48) return `${Math.floor(hours / 24)} days`;
  if (hours > 0) return `${hours} h ${minutes % 60} min`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

/** The time since `at`, or with `down` until it, on this device's clock. */
export function Ticking({ at, down }: { at: number; down?: boolean }) {
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => tick(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  return <span class="ticking">{duration(down ? at - Date.now() : Date.now() - at)}</span>;
}

interface Props {
  info: MatchInfo;
  sides: readonly [Side, Side];
  status: Status;
  awaited: readonly string[];
  /** The side that this screen plays. */
  playing?: string;
  presence?: Presence;
  skewMs?: number;
  children: ComponentChildren;
}

function Plate({
  side,
  info,
  status,
  awaited,
  playing,
  presence,
  skewMs = 0,
}: Omit<Props, "children"> & { side: Side }) {
  const seat = seatOf(info, side);
  const here = presence?.connected.includes(seat?.seat ?? "");
  const active = awaited.includes(side.id);
  const tally = status.tallies?.[side.id];
  return (
    <div class={`plate ${side.class} ${active ? "active" : ""}`} data-side={side.id}>
      <p class="plate-side">
        <SideMark side={side} />
        <b>{side.name}</b>
        {active && presence?.turnStartedAt ? (
          <span class="plate-time" title="How long this turn has run">
            <span class="visually-hidden">to play, for </span>
            <Ticking at={Number(presence.turnStartedAt) - skewMs} />
          </span>
        ) : null}
      </p>
      <p class="plate-holder">
        {presence && (
          <span
            class={here ? "presence here" : "presence"}
            role="img"
            aria-label={here ? "Connected" : "Not connected"}
          />
        )}
        <span class="plate-name">
          <bdi>{holderOf(seat)}</bdi>
          {playing === side.id && " (you)"}
          {presence && !here && " (away)"}
        </span>
        {tally && <span class="plate-tally">{tally}</span>}
      </p>
    </div>
  );
}

export function Header({ children, ...props }: Props) {
  return (
    <>
      <div class="match-title">
        <HomeLink />
        <h1>{props.info.scenario?.title}</h1>
      </div>
      <div class="plates">
        {props.sides.map((side) => (
          <Plate key={side.id} side={side} {...props} />
        ))}
      </div>
      <div class="match-tools">{children}</div>
    </>
  );
}

export function TurnTrack({ status }: { status: Status }) {
  const { turn, lastTurn, phase, phases = [] } = status;
  const steps = phase && !phases.includes(phase) ? [phase] : phases;
  return (
    <div class="turn-track">
      {turn > 0 && (
        <p class="turn">
          Turn {turn}
          {lastTurn ? <span class="soft"> of {lastTurn}</span> : null}
        </p>
      )}
      {phase && (
        <ol class="phases" aria-label="Phases">
          {steps.map((step) => (
            <li key={step} aria-current={step === phase ? "step" : undefined}>
              {step}
            </li>
          ))}
        </ol>
      )}
    </div>
  );
}
