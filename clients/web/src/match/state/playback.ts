// Which snapshot is shown: the newest, or an earlier one while a player catches up or a late broadcast plays a turn.
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Game } from "../../board/interface";
import { persistentStore } from "../../design/preferences";
import type { Store } from "../../design/store";
import type { MatchConnection } from "./connection";
import type { Snapshot } from "./snapshot";

const shortest_step_ms = 250;
const pause_between_ms = 250;
const longest_catch_up_ms = 20_000;
/** A late broadcast comes a whole turn at once, and its watchers are in no hurry. */
const shortest_broadcast_step_ms = 700;
const longest_broadcast_batch_ms = 120_000;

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

/** A late broadcast opens on the table as the players set it up, and not on the scenario's. */
function broadcastOpening({ game, viewpoint }: MatchConnection, snapshots: readonly Snapshot[]): number {
  return snapshots.findIndex(({ view }, index) => index > 0 && !game.status(view, viewpoint).settingUp);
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
  const { late } = connection;
  const opening = late ? broadcastOpening(connection, snapshots) : 0;
  const index = Math.min(Math.max(cursor ?? last, opening), last);
  const behind = index < last;

  useLayoutEffect(() => {
    if (paused) return setCursor(index);
    if (!behind) return setCursor(late ? index : undefined);
    const share = late ? longest_broadcast_batch_ms / (last - index) : longest_catch_up_ms / (last - jumpedTo);
    const wait = Math.min(displayMs(connection.game, snapshots[index]), share);
    const timer = setTimeout(
      () => setCursor(index + 1),
      Math.max(wait, late ? shortest_broadcast_step_ms : shortest_step_ms),
    );
    return () => clearTimeout(timer);
  }, [paused, behind, index]);

  useLayoutEffect(() => {
    if (paused) setJumpedTo(index);
    else if (connection.side) seenBy(connection).set(snapshots[index]?.seq ?? 0);
  }, [paused, index]);

  const skip = () => {
    setJumpedTo(last);
    setCursor(late ? last : undefined);
  };
  return { index, behind, stepped: index !== jumpedTo && !(late && index === opening), skip };
}
