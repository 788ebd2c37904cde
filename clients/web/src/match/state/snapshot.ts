import type { Game, LogLine, Messages, Transition, Viewpoint } from "../../board/interface";
import type { Outcome, Update } from "../../gen/bivouac/v1/game_pb";

/** The game as one viewer knew it after one update. */
export interface Snapshot {
  seq: number;
  view: Messages["view"];
  prompt: string;
  awaited: readonly string[];
  /** Those of the viewer's own side. */
  awaitedSeats: readonly string[];
  /** In a match with teams, the seat whose step can be taken back. */
  undoSeat: string;
  outcome?: Outcome;
  /** Absent for the first snapshot. */
  transition?: Transition<Messages>;
  lines: readonly LogLine[];
}

export function nextSnapshot(last: Snapshot | undefined, update: Update, game: Game, viewpoint: Viewpoint): Snapshot {
  const { seq, awaited, awaitedSeats, undoSeat, outcome } = update;
  const changes = update.changes?.game.value;
  const whole = update.view?.game.value;
  const known = whole ?? last?.view;
  if (!known) throw new Error(`Update ${seq} has no view to build on`);
  const leanEvents = (changes && game.restore?.(changes, known)) ?? [];
  const view = changes && !whole ? game.apply(known, changes) : known;
  const prompt = update.view?.prompt ?? update.changes?.prompt ?? last?.prompt ?? "";
  const events = [...update.events.flatMap((event) => event.game.value ?? []), ...leanEvents];
  const transition = { seq, before: last?.view ?? view, after: view, events };
  const lines = game.log(transition, viewpoint);
  const ending: LogLine[] =
    outcome && !last?.outcome && !lines.some(({ text }) => text === outcome.summary)
      ? [{ text: outcome.summary, weight: "news" }]
      : [];
  return {
    seq,
    view,
    prompt,
    awaited,
    awaitedSeats,
    undoSeat,
    outcome,
    transition: last && transition,
    lines: [...lines, ...ending],
  };
}
