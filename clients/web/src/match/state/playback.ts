// Which snapshot is shown: the newest, or an earlier one while the other side's turn is played.
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Messages, Transition } from "../../board/interface";
import { persistentStore } from "../../design/preferences";
import { type Store, useStore } from "../../design/store";
import type { MatchConnection } from "./connection";
import { Playhead } from "./playhead";
import type { Snapshot } from "./snapshot";
import { chosenSpeed, speedNow, speeds } from "./speed";

/** Of the time that a player has left, watching takes no more than this. */
const share_of_clock = 1 / 100;
const share_of_question = 1 / 10;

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

function spareMs({ state, side }: MatchConnection): number | undefined {
  const { presence } = state.value;
  if (!presence || !side) return undefined;
  if (presence.questionDeadline > 0) return Number(presence.questionDeadline - presence.now) * share_of_question;
  const clock = presence.clocks.find((one) => one.side === side && one.running);
  return clock && Number(clock.remainingMs) * share_of_clock;
}

export interface Playback {
  index: number;
  /** Something is left to show. */
  behind: boolean;
  /** All that is left is the end of the shown snapshot's fights. */
  finishing: boolean;
  /** It came while the viewer was away. */
  missed: boolean;
  /** What led to the shown snapshot, to be animated. Absent after a jump. */
  transition?: Transition<Messages>;
  skip(): void;
}

/** While `held`, or while the tab is hidden, a player's news is kept back to be played afterwards. */
export function usePlayback(connection: MatchConnection, snapshots: readonly Snapshot[], held: boolean): Playback {
  const { game, viewpoint, side, late } = connection;
  const story = { game, viewpoint, snapshots };
  const last = snapshots.length - 1;
  const playhead = useMemo(() => new Playhead(side ? firstUnseen(connection, snapshots) : last), [connection]);
  const [, redraw] = useState({});
  const hidden = useHidden();
  const paused = (hidden || held) && side !== undefined;
  useStore(chosenSpeed);

  // It moves on while the screen is drawn, so that the update of an order is never a frame late.
  const opening = late ? broadcastOpening(connection, snapshots) : 0;
  if (playhead.index < opening) playhead.jump(opening);
  const viewing = {
    speed: hidden ? speeds.Instant : speedNow(),
    gathers: connection.state.value.info.seats.some(({ bot }) => bot),
    leisurely: late,
    spareMs: spareMs(connection),
  };
  const due = paused ? undefined : playhead.advance(story, performance.now(), viewing);
  if (paused) playhead.hold();
  const index = Math.min(playhead.index, last);

  useLayoutEffect(() => {
    if (due === undefined) return;
    const timer = setTimeout(() => redraw({}), Math.ceil(due - performance.now()));
    return () => clearTimeout(timer);
  });

  useLayoutEffect(() => {
    if (side && !paused) seenBy(connection).set(snapshots[index]?.seq ?? 0);
  }, [paused, index]);

  const skip = () => {
    playhead.skip(story);
    redraw({});
  };
  const { finishing, missed, transition } = playhead;
  return { index, behind: index < last || finishing, finishing, missed, transition, skip };
}
