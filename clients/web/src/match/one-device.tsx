// Both sides on one screen, with a curtain between their turns.
import { useEffect, useState } from "preact/hooks";
import { Illustration } from "../app/illustration";
import { useTitle } from "../app/router";
import { Button } from "../design/buttons";
import { clearAnnouncements, clearToast } from "../design/notices";
import { ignoreRepeats } from "../design/repeats";
import { SideMark } from "../design/sides";
import { useStore } from "../design/store";
import { Screen } from "./screen";
import type { MatchConnection } from "./state/connection";
import { seenBy } from "./state/playback";
import { speedNow } from "./state/speed";

const last_look_ms = 1450;

function sideOf(connection: MatchConnection) {
  const { sides } = connection.viewpoint;
  return sides[0].id === connection.side ? sides[0] : sides[1];
}

function Curtain({
  next,
  previous,
  onLift,
}: {
  next: MatchConnection;
  previous?: MatchConnection;
  onLift(connection: MatchConnection): void;
}) {
  const side = sideOf(next);
  useTitle(`${side.name} to play`);
  useEffect(() => {
    clearToast();
    clearAnnouncements();
    document.querySelector<HTMLElement>(".curtain .primary")?.focus();
  }, []);
  return (
    <main class={`curtain ${side.class}`}>
      <div class="state">
        <Illustration />
        <h1>
          <SideMark side={side} /> {side.name} to play
        </h1>
        <p class="soft">Pass the device. The other player should look away now.</p>
        <Button kind="primary" class="large" onClick={() => onLift(next)}>
          I command the {side.name}
        </Button>
        {previous && (
          <Button kind="quiet" onClick={() => onLift(previous)}>
            Look again as the {sideOf(previous).name}
          </Button>
        )}
      </div>
    </main>
  );
}

export function OneDevice({
  connections: [first, second],
}: {
  connections: readonly [MatchConnection, MatchConnection];
}) {
  const latest = new Map([
    [first, useStore(first.state).snapshots.at(-1)],
    [second, useStore(second.state).snapshots.at(-1)],
  ]);
  const [shown, setShown] = useState<{ connection: MatchConnection; lingering: boolean }>();
  const [previous, setPrevious] = useState<MatchConnection>();
  const awaited = (connection: MatchConnection) => connection.awaits(latest.get(connection));
  const other = (connection: MatchConnection) => (connection === first ? second : first);
  const due = shown !== undefined && !awaited(shown.connection) && awaited(other(shown.connection));
  const drop = () => {
    ignoreRepeats();
    if (shown) seenBy(shown.connection).set(latest.get(shown.connection)?.seq ?? 0);
    setPrevious(shown?.connection);
    setShown(undefined);
  };
  useEffect(() => {
    if (!due || shown.lingering) return;
    const { transition } = latest.get(shown.connection) ?? {};
    const timer = setTimeout(drop, (transition ? first.game.milliseconds(transition) / speedNow() : 0) + last_look_ms);
    return () => clearTimeout(timer);
  }, [due, shown]);

  const connection = shown?.connection ?? (latest.get(first)?.outcome && first);
  if (!connection) {
    const next = awaited(first) || !awaited(second) ? first : second;
    const lift = (chosen: MatchConnection) => {
      ignoreRepeats();
      setShown({ connection: chosen, lingering: !awaited(chosen) });
    };
    return <Curtain next={next} previous={previous === next ? undefined : previous} onLift={lift} />;
  }
  const handOver = (
    <Button kind="primary" onClick={drop}>
      Pass the device
    </Button>
  );
  return <Screen key={connection.side} connection={connection} handOver={due ? handOver : undefined} />;
}
