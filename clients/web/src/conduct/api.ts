// The routes for pauses, holidays, draws and umpires.
import { create, type DescMessage, type MessageInitShape } from "@bufbuild/protobuf";
import { me } from "../app/session";
import { type MatchInfo, MatchInfoSchema } from "../gen/bivouac/v1/api_pb";
import * as pb from "../gen/bivouac/v1/conduct_pb";
import { ConsequencesSchema } from "../gen/bivouac/v1/consequences_pb";
import { call, matchPath, post } from "../net/api";

function act<B extends DescMessage>(route: string, schema: B) {
  return (id: string, body: MessageInitShape<B>) => post(`${matchPath(id)}/${route}`, schema, body, MatchInfoSchema);
}

export const conduct = {
  pause: act("pause", pb.OfferRequestSchema),
  draw: act("draw", pb.OfferRequestSchema),
  resume: (id: string) => call("POST", `${matchPath(id)}/resume`, MatchInfoSchema),
  keep: (id: string) => call("POST", `${matchPath(id)}/keep`, MatchInfoSchema),
  foretellCallingOff: (id: string) => call("POST", `${matchPath(id)}/cancellation/consequences`, ConsequencesSchema),
  takeHoliday: act("holiday", pb.HolidayRequestSchema),
  endHoliday: (id: string) => call("DELETE", `${matchPath(id)}/holiday`, MatchInfoSchema),
};

export const holidays = {
  show: () => call("GET", "/me/holiday", pb.HolidayReportSchema),
  take: (seconds: number) => post("/me/holiday", pb.HolidayRequestSchema, { seconds }, pb.HolidayReportSchema),
  end: () => call("DELETE", "/me/holiday", pb.HolidayReportSchema),
};

export const umpire = {
  pause: act("umpire/pause", pb.UmpirePauseRequestSchema),
  resume: act("umpire/resume", pb.UmpirePauseRequestSchema),
  addTime: act("umpire/time", pb.AddTimeRequestSchema),
  adjudicate: act("umpire/verdict", pb.VerdictRequestSchema),
  liftFog: act("observers", pb.ObserverRequestSchema),
  restoreFog: (id: string, observer: number) =>
    call("DELETE", `${matchPath(id)}/observers/${observer}`, MatchInfoSchema),
};

/** Only a club's match has umpires. */
export async function powersIn(info: MatchInfo): Promise<pb.UmpirePowers> {
  if (!info.club || !me.value.name) return create(pb.UmpirePowersSchema);
  return call("GET", `${matchPath(info.id)}/umpire`, pb.UmpirePowersSchema);
}
