// Version 0.1.0 left the fog down when a game ended early. What it hid is in the record.
import { useLoaded } from "../../app/loading";
import type { Messages } from "../../board/interface";
import { api } from "../../net/api";
import { viewerHistoryOf } from "../../replay/viewer-history";
import type { MatchConnection } from "./connection";
import type { Snapshot } from "./snapshot";

/** The truth at the end of such a game. Nothing for any other, nor until the record has come. */
export function useLiftedFog(
  { game, viewpoint, state }: MatchConnection,
  shown: Snapshot | undefined,
): Messages["view"] | undefined {
  const stayedDown = Boolean(shown?.outcome && game.inFog?.(shown.view));
  return useLoaded(async () => {
    if (!stayedDown) return undefined;
    const record = await api.record(state.value.info.id);
    return viewerHistoryOf(record, game, { ...viewpoint, viewer: "truth" }).snapshots.at(-1)?.view;
  }, [stayedDown]).value;
}
