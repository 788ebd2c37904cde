import type { Game, Viewpoint } from "../board/interface";
import type { Record as MatchRecord } from "../gen/bivouac/v1/api_pb";
import { nextSnapshot, type Snapshot } from "../match/state/snapshot";

/** A record as one viewer lived it. Steps count every order; snapshots only those that brought this viewer news. */
export interface ViewerHistory {
  viewpoint: Viewpoint;
  snapshots: Snapshot[];
  /** For each step, the index of the snapshot then showing. */
  snapshotAt: number[];
  /** For each snapshot, the step that brought it. */
  stepOf: number[];
}

export function viewerHistoryOf(record: MatchRecord, game: Game, viewpoint: Viewpoint): ViewerHistory {
  const viewerHistory: ViewerHistory = { viewpoint, snapshots: [], snapshotAt: [], stepOf: [] };
  for (const [step, { told }] of record.steps.entries()) {
    for (const { viewer, update } of told) {
      if (viewer !== viewpoint.viewer || !update) continue;
      viewerHistory.snapshots.push(nextSnapshot(viewerHistory.snapshots.at(-1), update, game, viewpoint));
      viewerHistory.stepOf.push(step);
    }
    viewerHistory.snapshotAt.push(Math.max(0, viewerHistory.snapshots.length - 1));
  }
  return viewerHistory;
}
