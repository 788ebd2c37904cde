#include "server/club/clubs/clubs.hpp"

#include <fmt/format.h>

#include "server/club/clubs/founding.hpp"
#include "server/club/clubs/limits.hpp"
#include "server/club/clubs/privacy.hpp"
#include "server/club/people_tables.hpp"
#include "server/match/live/matches.hpp"

namespace bivouac {
namespace {

Result<Membership> challenged_member(const ClubVisit& visit, const std::string& name) {
  if (const auto allowed = visit.needs(Role::member, "challenge one another"); !allowed) return failure(allowed);
  MembershipTables& clubs = visit.tables.clubs();
  const auto person = visit.tables.people().account_named(name);
  Membership opponent = person ? clubs.membership(visit.club.id, person->id) : Membership();
  if (!opponent.role) return problem(Code::not_found, "No member of this club has that name.");
  if (opponent.user == visit.own.user) return problem(Code::bad_request, "You cannot challenge yourself.");
  if (!visit.limits_lifted &&
      clubs.waiting_games_of(visit.club.id, visit.own.user, opponent.user) >= max_waiting_challenges) {
    return problem(
        Code::rate_limited,
        fmt::format("You two have {} games waiting to start. Play or call off one first.", max_waiting_challenges));
  }
  return opponent;
}

Result<MatchPlan> challenge_plan(const Person& caller, const Membership& opponent, const std::string& club,
                                 const api::ChallengeRequest& request, const Catalog& catalog) {
  api::CreateMatchRequest game = request.game();
  game.set_club(club);
  auto plan = plan_from(game, caller, catalog);
  if (!plan) return plan;
  for (const Side side : both_sides) {
    if (plan->battle->side_id(side) != request.side()) continue;
    plan->reserved[side] = {.user = caller.id, .name = caller.name};
    plan->reserved[enemy_of(side)] = {.user = opponent.user, .name = opponent.name};
    return plan;
  }
  return problem(Code::bad_request,
                 fmt::format("The challenger's side must be {} or {}.", plan->battle->side_id(both_sides[0]),
                             plan->battle->side_id(both_sides[1])));
}

}  // namespace

Clubs::Clubs(ClubContext context) : context_(std::move(context)) { handle_privacy_jobs(context_); }

void Clubs::change(const Person& caller, const std::string& id, const api::ClubRequest& request,
                   Done<api::ClubInfo> done) {
  const auto save = [request](const ClubVisit& visit) { return change_club(visit, request); };
  visit<api::ClubInfo>(Intent::act, caller, id, save,
                       [this, done = std::move(done)](const Result<api::ClubInfo>& club) {
                         if (!club) return done(club);
                         spread_privacy(context_, club->id(), [club, done](const Result<>& spread) {
                           // A frozen match is left to the job.
                           done(!spread && spread.error().code == Code::unavailable ? failure(spread) : club);
                         });
                       });
}

void Clubs::challenge(const Person& caller, const std::string& id, const api::ChallengeRequest& request,
                      Done<api::MatchInfo> done) {
  const auto find = [name = request.opponent()](const ClubVisit& visit) { return challenged_member(visit, name); };
  const auto arrange = [this, caller, id, request, done = std::move(done)](const Result<Membership>& opponent) {
    auto plan = opponent ? challenge_plan(caller, *opponent, id, request, context_.catalog) : failure(opponent);
    if (!plan) return done(failure(plan));
    const std::string match = plan->id;
    context_.matches.arrange(*std::move(plan), [this, match, caller, done](const Result<>& stored) {
      if (!stored) return done(failure(stored));
      context_.matches.change(match, caller, [](const Position&) { return std::nullopt; }, done);
    });
  };
  visit<Membership>(Intent::look, caller, id, find, arrange);
}

}  // namespace bivouac
