#include "server/net/routes/routes.hpp"

namespace bivouac {
namespace {

constexpr Rate substitutions_of_user{"substitutions", 60, Millis(60'000)};

Result<> spend_on_substitution(const Call& call, bool seats_bot) {
  RateLimiter& limiter = call.context.limiter;
  auto spent = limiter.spend(substitutions_of_user, call.caller.id);
  if (spent && seats_bot) spent = limiter.spend(limit::bots_of_user, call.caller.id);
  if (spent && seats_bot) spent = limiter.spend(limit::bots_of_address, call.visitor.address);
  return spent;
}

void substitute_seat(Call& call, const api::SubstitutionRequest& body) {
  if (call.failed(spend_on_substitution(call, !body.bot().empty()))) return;
  call.context.matches.substitute(call.caller, call.arguments[0], body, call.reply<api::MatchInfo>());
}

}  // namespace

Routes team_routes() {
  using enum Access;
  return {
      {"POST", "/matches/{id}/substitutions", signed_in, substitute_seat, gives<api::MatchInfo>(),
       "Its holder, their captain or an umpire passes on a seat. In a tournament, only an umpire may."},
  };
}

}  // namespace bivouac
