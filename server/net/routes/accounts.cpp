#include "server/club/accounts/accounts.hpp"
#include "server/club/accounts/personal_data.hpp"
#include "server/net/routes/device_name.hpp"
#include "server/net/routes/routes.hpp"

namespace bivouac {
namespace {

SignInAttempt attempt_of(const Call& call) {
  return {call.caller, call.visitor.token, call.visitor.address, device_name(call.request)};
}

bool address_has_spent(Call& call, const Rate& rate) {
  return call.failed(call.context.limiter.spend(rate, call.visitor.address));
}

bool caller_has_spent(Call& call, const Rate& rate) {
  return call.failed(call.context.limiter.spend(rate, call.caller.id));
}

Done<> reply_without_cookie(Call& call) {
  return [self = call.shared_from_this()](const Result<>& result) {
    if (result && self->visitor.by_cookie) self->set_cookie("");
    self->reply_nothing()(result);
  };
}

void show_account_policy(Call& call) { call.answer(call.context.accounts.policy()); }

void sign_up(Call& call, const api::SignUpRequest& body) {
  if (address_has_spent(call, limit::sign_ups_of_address)) return;
  call.context.accounts.sign_up(attempt_of(call), body, call.reply_with_cookie());
}

void log_in(Call& call, const api::LogInRequest& body) {
  if (address_has_spent(call, limit::passwords_of_address)) return;
  call.context.accounts.log_in(attempt_of(call), body, call.reply_with_cookie());
}

void ask_recovery(Call& call, const api::RecoveryRequest& body) {
  if (address_has_spent(call, limit::recoveries_of_address)) return;
  call.context.accounts.ask_recovery(body.name_or_mail(), call.reply_nothing());
}

void preview_recovery(Call& call, const api::LinkKey& body) {
  call.context.accounts.preview_recovery(body.key(), call.reply<api::RecoveryPreview>());
}

void recover_log_in(Call& call, const api::Recovery& body) {
  if (address_has_spent(call, limit::passwords_of_address)) return;
  call.context.accounts.recover(attempt_of(call), body, call.reply_with_cookie());
}

void confirm_mail(Call& call, const api::LinkKey& body) {
  call.context.accounts.confirm_mail(body.key(), call.reply_nothing());
}

void rename_me(Call& call, const api::NameRequest& body) {
  if (!call.caller.account) return call.context.people.rename_guest(call.caller, body.name(), call.reply<api::Me>());
  if (caller_has_spent(call, limit::account_changes_of_user)) return;
  call.context.accounts.rename(call.caller, body.name(), call.reply<api::Me>());
}

void show_account(Call& call) { call.context.accounts.show(call.caller, call.reply<api::Account>()); }

void change_password(Call& call, const api::PasswordChange& body) {
  if (address_has_spent(call, limit::passwords_of_address)) return;
  call.context.accounts.change_password(call.caller, body, call.reply_nothing());
}

void change_mail(Call& call, const api::MailChange& body) {
  if (caller_has_spent(call, limit::account_changes_of_user)) return;
  call.context.accounts.change_mail(call.caller, body, call.reply<api::Account>());
}

void list_devices(Call& call) { call.context.accounts.list(call.caller, false, call.reply<api::CredentialList>()); }

void list_api_tokens(Call& call) { call.context.accounts.list(call.caller, true, call.reply<api::CredentialList>()); }

void make_api_token(Call& call, const api::TokenRequest& body) {
  call.context.accounts.make_api_token(call.caller, body.name(), call.reply<api::Session>());
}

void log_out_device(Call& call) {
  call.context.accounts.revoke(call.caller, false, call.arguments[0], call.reply_nothing());
}

void revoke_api_token(Call& call) {
  call.context.accounts.revoke(call.caller, true, call.arguments[0], call.reply_nothing());
}

void log_out(Call& call) { call.context.accounts.log_out(call.caller, reply_without_cookie(call)); }

void log_out_everywhere(Call& call) {
  call.context.accounts.log_out_everywhere(call.caller, reply_without_cookie(call));
}

// It can be large, so the pool encodes it.
void export_personal_data(Call& call) {
  if (caller_has_spent(call, limit::exports_of_user)) return;
  const auto gather = [caller = call.caller, now = call.context.loop.now()](ClubTables& tables) {
    return gather_personal_data(tables, caller, now);
  };
  call.context.store.query<api::PersonalData>(gather, [self = call.shared_from_this()](Result<api::PersonalData> data) {
    if (self->failed(data)) return;
    self->extra_headers.emplace_back("Content-Disposition", R"(attachment; filename="bivouac-data.json")");
    self->answer_from_pool([&asked = *self, data = *std::move(data)] { return asked.encode(data); });
  });
}

void delete_personal_data(Call& call, const api::DeletionRequest& body) {
  if (address_has_spent(call, limit::passwords_of_address)) return;
  call.context.accounts.erase(call.caller, body.password(), reply_without_cookie(call));
}

}  // namespace

Routes account_routes() {
  using enum Access;
  return {
      {"GET", "/accounts", anyone, show_account_policy, gives<api::AccountPolicy>(), "Says who may sign up."},
      {"POST", "/accounts", anyone, sign_up, gives<api::Session>(), "Signs up. The caller must not have an account."},
      {"POST", "/accounts/log-in", anyone, log_in, gives<api::Session>(), "Logs a device in."},
      {"POST", "/accounts/confirmation", anyone, confirm_mail, gives<api::Nothing>(), "Confirms a mail address."},
      {"POST", "/accounts/recovery", anyone, ask_recovery, gives<api::Nothing>(), "Mails a recovery link."},
      {"POST", "/accounts/recovery/preview", anyone, preview_recovery, gives<api::RecoveryPreview>(),
       "Shows whose a recovery link is, without using it."},
      {"POST", "/accounts/recovery/use", anyone, recover_log_in, gives<api::Session>(),
       "Logs in by a recovery link, and ends that user's other sessions and API tokens."},
      {"POST", "/me", device, rename_me, gives<api::Me>(),
       "Renames the caller. A guest's new name shows only in later games."},
      {"GET", "/me/account", account, show_account, gives<api::Account>(), "Shows the caller's account."},
      {"POST", "/me/password", account, change_password, gives<api::Nothing>(),
       "Changes the password, and logs out every other device."},
      {"POST", "/me/mail", account, change_mail, gives<api::Account>(), "Changes the mail address."},
      {"DELETE", "/me/session", signed_in, log_out, gives<api::Nothing>(), "Ends the caller's own token."},
      {"GET", "/me/sessions", device, list_devices, gives<api::CredentialList>(), "Lists the caller's devices."},
      {"DELETE", "/me/sessions", device, log_out_everywhere, gives<api::Nothing>(),
       "Ends all the caller's sessions and API tokens."},
      {"DELETE", "/me/sessions/{id}", device, log_out_device, gives<api::Nothing>(), "Logs out one device."},
      {"GET", "/me/tokens", account, list_api_tokens, gives<api::CredentialList>(), "Lists the caller's API tokens."},
      {"POST", "/me/tokens", account, make_api_token, gives<api::Session>(),
       "Makes an API token, which is never shown again."},
      {"DELETE", "/me/tokens/{id}", account, revoke_api_token, gives<api::Nothing>(), "Revokes an API token."},
      {"GET", "/me/export", device, export_personal_data, gives<api::PersonalData>(), "Exports the caller's data."},
      {"POST", "/me/deletion", device, delete_personal_data, gives<api::Nothing>(), "Deletes the caller, for good."},
  };
}

}  // namespace bivouac
