import { useEffect, useState } from "preact/hooks";
import type { Presence } from "../../gen/bivouac/v1/socket_pb";
import { dateInWords, duration } from "../../lobby/clocks";

const tick_ms = 250;
const short_of_time_ms = 60_000;

/** The time since `at`, or with `down` until it, on this device's clock. */
export function Ticking({ at, down }: { at: number; down?: boolean }) {
  const span = () => (down ? at - Date.now() : Date.now() - at);
  const [, setShown] = useState("");
  useEffect(() => {
    const timer = setInterval(() => setShown(duration(span())), tick_ms);
    return () => clearInterval(timer);
  }, [at, down]);
  return <span class={down && span() < short_of_time_ms ? "ticking short" : "ticking"}>{duration(span())}</span>;
}

interface Props {
  side: string;
  awaited: boolean;
  presence: Presence;
  skewMs: number;
}

/** A side's clock; or, in a match with none, how long its turn has run. */
export function SideTime({ side, awaited, presence, skewMs }: Props) {
  const clock = presence.clocks.find((one) => one.side === side);
  if (clock) {
    const left = Number(clock.remainingMs);
    const deadline = Number(presence.now) - skewMs + left;
    return (
      <span
        class={clock.running ? "side-badge-time clock running" : "side-badge-time clock"}
        role="timer"
        aria-label="Time left"
        title={clock.running ? `Runs out ${dateInWords(deadline)}` : undefined}
      >
        {clock.running ? <Ticking down at={deadline} /> : duration(left)}
      </span>
    );
  }
  if (!awaited || !presence.turnStartedAt) return null;
  return (
    <span class="side-badge-time" title="How long this turn has run">
      <span class="visually-hidden">to play, for </span>
      <Ticking at={Number(presence.turnStartedAt) - skewMs} />
    </span>
  );
}
