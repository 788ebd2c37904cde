// The routes of accounts.proto.
import type { MessageInitShape } from "@bufbuild/protobuf";
import * as pb from "../gen/bivouac/v1/accounts_pb";
import { NothingSchema, SessionSchema } from "../gen/bivouac/v1/api_pb";
import { call, post } from "../net/api";

export type CredentialKind = "sessions" | "tokens";

export const accountsApi = {
  policy: () => call("GET", "/accounts", pb.AccountPolicySchema),
  signUp: (request: MessageInitShape<typeof pb.SignUpRequestSchema>) =>
    post("/accounts", pb.SignUpRequestSchema, request, SessionSchema),
  logIn: (request: MessageInitShape<typeof pb.LogInRequestSchema>) =>
    post("/accounts/log-in", pb.LogInRequestSchema, request, SessionSchema),
  logOut: () => call("DELETE", "/me/session", NothingSchema),
  logOutEverywhere: () => call("DELETE", "/me/sessions", NothingSchema),

  askRecovery: (nameOrMail: string) =>
    post("/accounts/recovery", pb.RecoveryRequestSchema, { nameOrMail }, NothingSchema),
  previewRecovery: (key: string) =>
    post("/accounts/recovery/preview", pb.LinkKeySchema, { key }, pb.RecoveryPreviewSchema),
  recover: (request: MessageInitShape<typeof pb.RecoverySchema>) =>
    post("/accounts/recovery/use", pb.RecoverySchema, request, SessionSchema),

  account: () => call("GET", "/me/account", pb.AccountSchema),
  changePassword: (password: string, newPassword: string) =>
    post("/me/password", pb.PasswordChangeSchema, { password, newPassword }, NothingSchema),
  changeMail: (password: string, mail: string) =>
    post("/me/mail", pb.MailChangeSchema, { password, mail }, pb.AccountSchema),
  confirmMail: (key: string) => post("/accounts/confirmation", pb.LinkKeySchema, { key }, NothingSchema),

  credentials: (kind: CredentialKind) => call("GET", `/me/${kind}`, pb.CredentialListSchema),
  revoke: (kind: CredentialKind, id: string) => call("DELETE", `/me/${kind}/${id}`, NothingSchema),
  makeToken: (name: string) => post("/me/tokens", pb.TokenRequestSchema, { name }, SessionSchema),

  erase: (password: string) => post("/me/deletion", pb.DeletionRequestSchema, { password }, NothingSchema),
};
