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

// A token that has leaked must not be enough to take the account.
Handler not_by_api_token(Handler handle) {
  return [handle = std::move(handle)](Call& call) {
    if (call.caller.api_token) return call.fail({Code::forbidden, "An API token cannot manage its account. Log in."});
    handle(call);
  };
}

Handler for_account_owner(Handler handle) {
  return not_by_api_token([handle = std::move(handle)](Call& call) {
    if (!call.caller.account) return call.fail({Code::forbidden, "This needs an account. Sign up first."});
    handle(call);
  });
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
  call.context.store.read<api::PersonalData>(gather, [self = call.shared_from_this()](Result<api::PersonalData> data) {
    if (self->failed(data)) return;
    self->extra_headers.emplace_back("Content-Disposition", R"(attachment; filename="bivouac-data.json")");
    const auto response = std::make_shared<HttpResponse>();
    self->context.loop.offload([&asked = *self, response, data = *std::move(data)] { *response = asked.encode(data); },
                               [self, response] { self->answer(std::move(*response)); });
  });
}

void delete_personal_data(Call& call, const api::DeletionRequest& body) {
  if (address_has_spent(call, limit::passwords_of_address)) return;
  call.context.accounts.erase(call.caller, body.password(), reply_without_cookie(call));
}

}  // namespace

Routes account_routes() {
  return {
      {"GET", "/accounts", Access::anyone, show_account_policy},
      {"POST", "/accounts", Access::anyone, with_body(sign_up)},
      {"POST", "/accounts/log-in", Access::anyone, with_body(log_in)},
      {"POST", "/accounts/confirmation", Access::anyone, with_body(confirm_mail)},
      {"POST", "/accounts/recovery", Access::anyone, with_body(ask_recovery)},
      {"POST", "/accounts/recovery/preview", Access::anyone, with_body(preview_recovery)},
      {"POST", "/accounts/recovery/use", Access::anyone, with_body(recover_log_in)},
      {"POST", "/me", Access::signed_in, not_by_api_token(with_body(rename_me))},
      {"GET", "/me/account", Access::signed_in, for_account_owner(show_account)},
      {"POST", "/me/password", Access::signed_in, for_account_owner(with_body(change_password))},
      {"POST", "/me/mail", Access::signed_in, for_account_owner(with_body(change_mail))},
      {"DELETE", "/me/session", Access::signed_in, log_out},
      {"GET", "/me/sessions", Access::signed_in, not_by_api_token(list_devices)},
      {"DELETE", "/me/sessions", Access::signed_in, not_by_api_token(log_out_everywhere)},
      {"DELETE", "/me/sessions/{id}", Access::signed_in, not_by_api_token(log_out_device)},
      {"GET", "/me/tokens", Access::signed_in, for_account_owner(list_api_tokens)},
      {"POST", "/me/tokens", Access::signed_in, for_account_owner(with_body(make_api_token))},
      {"DELETE", "/me/tokens/{id}", Access::signed_in, for_account_owner(revoke_api_token)},
      {"GET", "/me/export", Access::signed_in, not_by_api_token(export_personal_data)},
      {"POST", "/me/deletion", Access::signed_in, not_by_api_token(with_body(delete_personal_data))},
  };
}

}  // namespace bivouac
