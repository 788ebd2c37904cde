#include "server/club/clubs/clubs.hpp"
#include "server/club/clubs/acts.hpp"
#include "server/club/clubs/board.hpp"
#include "server/club/clubs/founding.hpp"
#include "server/club/clubs/invites.hpp"
#include "server/club/clubs/members.hpp"
#include "server/net/routes/routes.hpp"

namespace bivouac {
namespace {

constexpr Rate clubs_of_user{"new clubs", 20, Millis(3'600'000)};
constexpr Rate club_changes_of_user{"changes to clubs", 20, Millis(60'000)};
constexpr Rate club_acts_of_user{"joins, invites and acts in clubs", 200, Millis(2000)};
constexpr Rate challenges_of_user{"challenges", 20, Millis(300'000)};

bool has_spent(Call& call, const Rate& rate) { return call.failed(call.context.limiter.spend(rate, call.caller.id)); }

// These two work at the club that the path names.
template <typename Answer>
void look_at_club(Call& call, std::function<Result<Answer>(const ClubVisit&)> work) {
  call.context.clubs.visit(Clubs::Intent::look, call.caller, call.arguments[0], std::move(work), call.reply<Answer>());
}

template <typename Answer>
void act_at_club(Call& call, std::function<Result<Answer>(const ClubVisit&)> work) {
  if (has_spent(call, club_acts_of_user)) return;
  call.context.clubs.visit(Clubs::Intent::act, call.caller, call.arguments[0], std::move(work), call.reply<Answer>());
}

template <typename Answer>
void run_club_transaction(Call& call, Clubs::Intent intent,
                          std::function<Result<Answer>(const ClubTransaction&)> work) {
  call.context.clubs.run(intent, call.caller, std::move(work), call.reply<Answer>());
}

void get_clubs(Call& call) {
  run_club_transaction<api::ClubList>(call, Clubs::Intent::look,
                                      [before = call.parameter("before")](const ClubTransaction& transaction) {
                                        return public_clubs(transaction, before);
                                      });
}

void get_own_clubs(Call& call) {
  run_club_transaction<api::ClubList>(call, Clubs::Intent::look, [](const ClubTransaction& transaction) {
    return clubs_of(transaction.tables, transaction.person.id);
  });
}

void post_club(Call& call, const api::ClubRequest& body) {
  if (has_spent(call, clubs_of_user)) return;
  run_club_transaction<api::ClubInfo>(
      call, Clubs::Intent::act, [body](const ClubTransaction& transaction) { return found_club(transaction, body); });
}

void get_club(Call& call) {
  look_at_club<api::ClubInfo>(call, [](const ClubVisit& visit) { return club_info(visit.club, visit.own); });
}

void post_club_settings(Call& call, const api::ClubRequest& body) {
  if (has_spent(call, club_changes_of_user)) return;
  call.context.clubs.change(call.caller, call.arguments[0], body, call.reply<api::ClubInfo>());
}

void post_club_invitation(Call& call, const api::JoinClubRequest& body) {
  const auto show = [id = call.arguments[0], body](const ClubTransaction& transaction) -> Result<api::ClubInfo> {
    const auto visit = visit_by_invite(transaction, id, body.invite());
    if (!visit) return failure(visit);
    return club_info(visit->club, visit->own);
  };
  run_club_transaction<api::ClubInfo>(call, Clubs::Intent::look, show);
}

void post_club_member(Call& call, const api::JoinClubRequest& body) {
  if (has_spent(call, club_acts_of_user)) return;
  run_club_transaction<api::ClubInfo>(call, Clubs::Intent::act,
                                      [id = call.arguments[0], body](const ClubTransaction& transaction) {
                                        return join_club(transaction, id, body.invite());
                                      });
}

void get_club_members(Call& call) { look_at_club<api::ClubMembers>(call, roll_of); }
void post_club_leave(Call& call) { act_at_club<api::Nothing>(call, leave_club); }

void post_club_act(Call& call, const api::ClubActRequest& body) {
  act_at_club<api::ClubMembers>(call, [body](const ClubVisit& visit) { return act_on_member(visit, body); });
}

void get_club_invites(Call& call) { look_at_club<api::ClubInvites>(call, list_club_invites); }

void post_club_invite(Call& call, const api::ClubInviteRequest& body) {
  act_at_club<api::ClubInvite>(call, [body](const ClubVisit& visit) { return make_club_invite(visit, body); });
}

void delete_club_invite(Call& call) {
  act_at_club<api::Nothing>(call,
                            [id = call.arguments[1]](const ClubVisit& visit) { return revoke_club_invite(visit, id); });
}

void get_club_board(Call& call) {
  const Moment moment = call.context.matches.moment();
  look_at_club<api::ClubBoard>(call, [moment](const ClubVisit& visit) { return club_board(visit, moment); });
}

void get_club_games(Call& call) {
  const auto list = [moment = call.context.matches.moment(), stage = call.parameter("stage"),
                     before = call.parameter("before")](const ClubVisit& visit) {
    return club_games(visit, moment, stage, before);
  };
  look_at_club<api::ClubGames>(call, list);
}

void post_challenge(Call& call, const api::ChallengeRequest& body) {
  if (has_spent(call, challenges_of_user) || has_spent(call, limit::matches_of_user) ||
      call.failed(call.context.limiter.spend(limit::matches_of_address, call.visitor.address))) {
    return;
  }
  call.context.refresh_scenarios();
  call.context.clubs.challenge(call.caller, call.arguments[0], body, call.reply<api::MatchInfo>());
}

}  // namespace

Routes club_routes() {
  return {
      {"GET", "/clubs", Access::anyone, get_clubs},
      {"GET", "/me/clubs", Access::signed_in, get_own_clubs},
      {"POST", "/clubs", Access::signed_in, with_body(post_club)},
      {"GET", "/clubs/{id}", Access::anyone, get_club},
      {"POST", "/clubs/{id}", Access::signed_in, with_body(post_club_settings)},
      {"POST", "/clubs/{id}/invitation", Access::anyone, with_body(post_club_invitation)},
      {"GET", "/clubs/{id}/members", Access::anyone, get_club_members},
      {"POST", "/clubs/{id}/members", Access::signed_in, with_body(post_club_member)},
      {"POST", "/clubs/{id}/leave", Access::signed_in, post_club_leave},
      {"POST", "/clubs/{id}/acts", Access::signed_in, with_body(post_club_act)},
      {"GET", "/clubs/{id}/invites", Access::signed_in, get_club_invites},
      {"POST", "/clubs/{id}/invites", Access::signed_in, with_body(post_club_invite)},
      {"DELETE", "/clubs/{id}/invites/{invite}", Access::signed_in, delete_club_invite},
      {"GET", "/clubs/{id}/board", Access::anyone, get_club_board},
      {"GET", "/clubs/{id}/games", Access::anyone, get_club_games},
      {"POST", "/clubs/{id}/challenges", Access::signed_in, with_body(post_challenge)},
  };
}

}  // namespace bivouac
