import type { MessageInitShape } from "@bufbuild/protobuf";
import { clubPath } from "../clubs/api";
import * as pb from "../gen/bivouac/v1/tournaments_pb";
import { call, post } from "../net/api";

export type Settings = MessageInitShape<typeof pb.TournamentSettingsSchema>;

/** What every part of a tournament's page is given. */
export interface Shown {
  tournament: pb.Tournament;
  /** Loads it again. */
  changed(): void;
}

export const pagePath = (id: string) => `/t/${encodeURIComponent(id)}`;
const route = (id: string) => `/tournaments/${encodeURIComponent(id)}`;
const answer = pb.TournamentSchema;

/** The routes that a screen can follow. */
export const tournamentPages = {
  ofClub: (club: string, before: string) =>
    [`${clubPath(club)}/tournaments?${new URLSearchParams({ before })}`, pb.TournamentListSchema] as const,
  one: (id: string) => [route(id), answer] as const,
};

export const tournaments = {
  ofClub: (club: string, before: string) => call("GET", ...tournamentPages.ofClub(club, before)),
  create: (club: string, settings: Settings) =>
    post(`${clubPath(club)}/tournaments`, pb.TournamentSettingsSchema, settings, answer),
  change: (id: string, settings: Settings) => post(route(id), pb.TournamentSettingsSchema, settings, answer),
  callOff: (id: string) => call("DELETE", route(id), answer),
  finish: (id: string) => call("POST", `${route(id)}/finish`, answer),
  csvRoute: (id: string, sheet: string) => `${route(id)}/${sheet}.csv`,

  enter: (id: string, name = "") => post(`${route(id)}/entries`, pb.EntryRequestSchema, { name }, answer),
  withdraw: (id: string, name = "") => post(`${route(id)}/withdrawals`, pb.EntryRequestSchema, { name }, answer),

  setTimes: (id: string, round: number, times: MessageInitShape<typeof pb.RoundTimesSchema>) =>
    post(`${route(id)}/rounds/${round}`, pb.RoundTimesSchema, times, answer),
  pair: (id: string, round: number, pairs: { first: string; second: string }[]) =>
    post(`${route(id)}/rounds/${round}/pairings`, pb.OwnPairingsSchema, { pairs }, answer),
  start: (id: string, round: number) => call("POST", `${route(id)}/rounds/${round}/start`, answer),
  rule: (id: string, ruling: MessageInitShape<typeof pb.GameRulingSchema>) =>
    post(`${route(id)}/rulings`, pb.GameRulingSchema, ruling, answer),
};
