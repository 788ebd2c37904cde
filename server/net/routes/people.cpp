#include "server/net/routes/device_name.hpp"
#include "server/net/routes/routes.hpp"

namespace bivouac {
namespace {

void add_guest(Call& call, const api::NameRequest& body) {
  if (call.failed(call.context.limiter.spend(limit::guests_of_address, call.visitor.address))) return;
  call.context.people.add_guest(body.name(), device_name(call.request), call.reply_with_cookie());
}

void resume_session(Call& call, const api::ResumeLink& body) {
  call.context.people.resume(body.key(), device_name(call.request), call.reply_with_cookie());
}

void show_me(Call& call) { call.answer(describe(call.caller)); }

void make_resume_link(Call& call) { call.context.people.make_resume_link(call.caller, call.reply<api::ResumeLink>()); }

void revoke_resume_link(Call& call) { call.context.people.revoke_resume_link(call.caller, call.reply_nothing()); }

}  // namespace

Routes people_routes() {
  return {
      {"POST", "/guests", Access::anyone, with_body(add_guest)},
      {"POST", "/sessions", Access::anyone, with_body(resume_session)},
      {"GET", "/me", Access::anyone, show_me},
      {"POST", "/me/resume-link", Access::signed_in, make_resume_link},
      {"DELETE", "/me/resume-link", Access::signed_in, revoke_resume_link},
  };
}

}  // namespace bivouac
