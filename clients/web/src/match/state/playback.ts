// Which snapshot a player is shown: the newest, or an earlier one while they catch up on what they missed.
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Game } from "../../board/interface";
import { persistentStore } from "../../design/preferences";
import type { Store } from "../../design/store";
import type { MatchConnection } from "./connection";
import type { Snapshot } from "./snapshot";

const shortest_step_ms = 250;
const pause_between_ms = 250;
const longest_catch_up_ms = 20_000;

/** How long to stay on a snapshot before the next. */
export function displayMs(game: Game, snapshot: Snapshot | undefined): number {
  return Math.max(
    shortest_step_ms,
    (snapshot?.transition ? game.milliseconds(snapshot.transition) : 0) + pause_between_ms,
  );
}

const seenStores = new WeakMap<MatchConnection, Store<number>>();

/** The last seq that this browser showed to the connection's side. */
export function seenBy(connection: MatchConnection): Store<number> {
  const store =
    seenStores.get(connection) ?? persistentStore(`seen.${connection.state.value.info.id}.${connection.side}`, 0);
  seenStores.set(connection, store);
  return store;
}

function firstUnseen(connection: MatchConnection, snapshots: readonly Snapshot[]): number {
  const seen = seenBy(connection).value;
  const last = snapshots.length - 1;
  if (seen === 0 && snapshots[last]?.outcome) return last;
  // The player may have played on since then from another device, and has seen whatever they answered.
  const answered = snapshots.findLastIndex((snapshot, index) => index < last && connection.awaits(snapshot));
  const shown = snapshots.findLastIndex(({ seq }) => seq <= seen);
  const started = snapshots.findIndex(({ awaited }) => awaited.length > 0);
  return Math.max(answered + 1, shown, started);
}

function useHidden(): boolean {
  const [hidden, setHidden] = useState(document.hidden);
  useEffect(() => {
    const note = () => setHidden(document.hidden);
    document.addEventListener("visibilitychange", note);
    return () => document.removeEventListener("visibilitychange", note);
  }, []);
  return hidden;
}

export interface Playback {
  index: number;
  /** Snapshots are left to show. */
  behind: boolean;
  /** The shown snapshot was reached by a step, and should be animated. */
  stepped: boolean;
  skip(): void;
}

/** While `held`, or while the tab is hidden, news is kept back to be played afterwards. */
export function usePlayback(connection: MatchConnection, snapshots: readonly Snapshot[], held: boolean): Playback {
  const last = snapshots.length - 1;
  const start = useMemo(() => (connection.side ? firstUnseen(connection, snapshots) : last), [connection]);
  const [cursor, setCursor] = useState<number | undefined>(start);
  const [jumpedTo, setJumpedTo] = useState(start);
  const paused = (useHidden() || held) && connection.side !== undefined;
  const index = Math.min(cursor ?? last, last);
  const behind = index < last;

  useLayoutEffect(() => {
    if (paused) return setCursor(index);
    if (!behind) return setCursor(undefined);
    const hurried = Math.max(shortest_step_ms, longest_catch_up_ms / (last - jumpedTo));
    const timer = setTimeout(
      () => setCursor(index + 1),
      Math.min(displayMs(connection.game, snapshots[index]), hurried),
    );
    return () => clearTimeout(timer);
  }, [paused, behind, index]);

  useLayoutEffect(() => {
    if (paused) setJumpedTo(index);
    else if (connection.side) seenBy(connection).set(snapshots[index]?.seq ?? 0);
  }, [paused, index]);

  const skip = () => {
    setJumpedTo(last);
    setCursor(undefined);
  };
  return { index, behind, stepped: index !== jumpedTo, skip };
}
