// Real games, for tests that run the client's own code without a browser.
import { fromJson } from "@bufbuild/protobuf";
import { expect } from "@playwright/test";
import { RecordSchema } from "../../../clients/web/src/gen/bivouac/v1/api_pb.ts";
import { viewerHistoryOf } from "../../../clients/web/src/replay/viewer-history.ts";

/** The record of a game between regulars. With fixed dice it is the same one each time. */
export async function playedByBots(server, scenario, sides) {
  const id = await server.startMatch({ scenario, seats: Object.fromEntries(sides.map((side) => [side, "regular"])) });
  await expect.poll(async () => (await server.call(`/matches/${id}`)).stage, { intervals: [100] }).toBe("STAGE_ENDED");
  return fromJson(RecordSchema, await server.call(`/matches/${id}/record`));
}

export function snapshotsOf(record, game, viewpoint) {
  return viewerHistoryOf(record, { log: () => [], ...game }, viewpoint).snapshots;
}
