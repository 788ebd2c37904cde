// The routes that say what would follow from an act, without doing it.
import type { MessageInitShape } from "@bufbuild/protobuf";
import { SubstitutionRequestSchema } from "../gen/bivouac/v1/api_pb";
import { ClubActRequestSchema } from "../gen/bivouac/v1/clubs_pb";
import { ConsequencesSchema } from "../gen/bivouac/v1/consequences_pb";
import { EntryRequestSchema } from "../gen/bivouac/v1/tournaments_pb";
import { call, post } from "../net/api";

const path = (kind: string, id: string, act: string) => `/${kind}/${encodeURIComponent(id)}/${act}/consequences`;
const ask = (route: string) => call("POST", route, ConsequencesSchema);

export const foretell = {
  passwordChange: () => ask("/me/password/consequences"),
  deletion: () => ask("/me/deletion/consequences"),
  leavingClub: (id: string) => ask(path("clubs", id, "leave")),
  clubAct: (id: string, name: string, act: string) =>
    post(path("clubs", id, "acts"), ClubActRequestSchema, { name, act }, ConsequencesSchema),
  withdrawal: (id: string, name = "") =>
    post(path("tournaments", id, "withdrawals"), EntryRequestSchema, { name }, ConsequencesSchema),
  finish: (id: string) => ask(path("tournaments", id, "finish")),
  callingOff: (id: string) => ask(path("tournaments", id, "cancellation")),
  substitution: (id: string, request: MessageInitShape<typeof SubstitutionRequestSchema>) =>
    post(path("matches", id, "substitutions"), SubstitutionRequestSchema, request, ConsequencesSchema),
};
