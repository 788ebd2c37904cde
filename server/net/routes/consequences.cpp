// What would follow from the acts that are hard to take back.
#include "server/club/accounts/accounts.hpp"
#include "server/club/clubs/acts.hpp"
#include "server/club/clubs/members.hpp"
#include "server/club/consequences/foretell.hpp"
#include "server/club/tournaments/acts.hpp"
#include "server/match/reports/calling_off.hpp"
#include "server/match/seats/substitution.hpp"
#include "server/net/routes/routes.hpp"

namespace bivouac {
namespace {

constexpr Rate forecasts_of_user{"confirmations", 100, std::chrono::seconds(2)};

bool too_many_forecasts(Call& call) {
  return call.failed(call.context.limiter.spend(forecasts_of_user, call.caller.id));
}

void answer_with_forecast(Call& call, Focus focus, ClubAct act) {
  if (too_many_forecasts(call)) return;
  foretell(call.context.store, call.caller, call.context.loop.now(), std::move(focus), std::move(act),
           call.reply<api::Consequences>());
}

void foretell_new_password(Call& call) {
  answer_with_forecast(call, {}, [caller = call.caller](const ClubTransaction& transaction) {
    replace_password(transaction.tables, caller, "");
    return Result<>();
  });
}

void foretell_deletion(Call& call) {
  answer_with_forecast(call, {}, [](const ClubTransaction& transaction) {
    retire_user(transaction.tables, transaction.person.id, 0, transaction.now);
    return Result<>();
  });
}

void foretell_at_club(Call& call, const std::string& subject, const auto& act) {
  const std::string& id = call.arguments[0];
  answer_with_forecast(call, {.subject = subject, .club = id},
                       [id, act](const ClubTransaction& transaction) -> Result<> {
                         const auto visit = visit_club(transaction, id);
                         if (!visit) return failure(visit);
                         const auto done = act(*visit);
                         return done ? Result<>() : failure(done);
                       });
}

void foretell_leaving(Call& call) { foretell_at_club(call, "", &leave_club); }

void foretell_club_act(Call& call, const api::ClubActRequest& body) {
  foretell_at_club(call, body.name(), [body](const ClubVisit& visit) { return act_on_member(visit, body); });
}

void foretell_in_tournament(Call& call, const std::string& subject, const tournament::Act& act) {
  const std::string& id = call.arguments[0];
  answer_with_forecast(call, {.subject = subject, .tournament = id}, [id, act](const ClubTransaction& transaction) {
    const auto done = tournament::carry_out(transaction, id, act);
    return done ? Result<>() : failure(done);
  });
}

void foretell_withdrawal(Call& call, const api::EntryRequest& body) {
  foretell_in_tournament(call, body.name(), tournament::withdrawal(body.name()));
}

void foretell_finish(Call& call) { foretell_in_tournament(call, "", tournament::early_finish()); }
void foretell_calling_off(Call& call) { foretell_in_tournament(call, "", tournament::calling_off()); }

void foretell_substitution(Call& call, const api::SubstitutionRequest& body) {
  if (too_many_forecasts(call)) return;
  const auto answer = [held = call.shared_from_this(), body](const Result<MatchPtr>& match) {
    if (held->failed(match)) return;
    const RequestContext& context = held->context;
    const Position& before = (*match)->position();
    if (!body.bot().empty() && held->failed(context.catalog.bot(*before.battle->rules, body.bot()))) return;
    const Change change = pass_on_seat(before, held->caller, body, context.loop.now());
    if (held->failed(change)) return;
    const auto describe = [reader = held->caller.id, before, after = *change ? (*change)->next : before](
                              ClubTables& tables) { return foretell_handover(tables, reader, before, after); };
    context.store.query<api::Consequences>(describe, held->reply<api::Consequences>());
  };
  call.context.matches.watch(call.arguments[0], call.caller, answer);
}

void foretell_cancelling(Call& call) {
  if (too_many_forecasts(call)) return;
  call.context.matches.open_current(call.arguments[0], [held = call.shared_from_this()](const Result<MatchPtr>& match) {
    if (held->failed(match)) return;
    held->reply<api::Consequences>()(
        calling_off_foretold((*match)->position(), held->caller.id, held->context.loop.now()));
  });
}

}  // namespace

Routes consequence_routes() {
  using enum Access;
  const MessageType answer = gives<api::Consequences>();
  return {
      {"POST", "/me/password/consequences", account, foretell_new_password, answer,
       "Says what a new password would do."},
      {"POST", "/me/deletion/consequences", device, foretell_deletion, answer,
       "Says what deleting the caller would do to their games, tournaments and clubs."},
      {"POST", "/clubs/{id}/leave/consequences", signed_in, foretell_leaving, answer,
       "Says what leaving the club would do."},
      {"POST", "/clubs/{id}/acts/consequences", signed_in, foretell_club_act, answer,
       "Says what a ban, a removal or a change of role would do."},
      {"POST", "/tournaments/{id}/withdrawals/consequences", signed_in, foretell_withdrawal, answer,
       "Says what a withdrawal would do."},
      {"POST", "/tournaments/{id}/finish/consequences", signed_in, foretell_finish, answer,
       "Says what finishing it early would do."},
      {"POST", "/tournaments/{id}/cancellation/consequences", signed_in, foretell_calling_off, answer,
       "Says what calling it off would do."},
      {"POST", "/matches/{id}/substitutions/consequences", signed_in, foretell_substitution, answer,
       "Says what passing on the seat would do."},
      {"POST", "/matches/{id}/cancellation/consequences", signed_in, foretell_cancelling, answer,
       "Says what would follow from calling the match off."},
  };
}

}  // namespace bivouac
