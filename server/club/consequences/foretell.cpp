#include "server/club/consequences/foretell.hpp"

#include <memory>
#include <optional>

#include "server/club/consequences/forecast.hpp"
#include "server/club/tournaments/acts.hpp"
#include "server/club/tournaments/tables.hpp"

namespace bivouac {
namespace {

Watched watched_for(ClubTables& tables, const Person& reader, const Focus& focus) {
  const UserId user = focus.subject.empty() ? reader.id : tournament::account_called(tables, focus.subject);
  if (!focus.tournament.empty()) return {user, {}, {focus.tournament}};
  Watched watched{user, {}, tables.tournaments().entered_by(user, true)};
  if (!focus.club.empty()) {
    watched.clubs.push_back(focus.club);
  } else {
    for (const Club& club : tables.clubs().clubs_of(user)) watched.clubs.push_back(club.id);
  }
  return watched;
}

Result<api::Consequences> try_out(const ClubTransaction& transaction, const Focus& focus, const ClubAct& act) {
  ClubTables& tables = transaction.tables;
  const Watched watched = watched_for(tables, transaction.person, focus);
  const Affairs before = affairs_of(tables, watched, transaction.now);
  std::vector<OpenGame> games = open_games_of(tables, watched.user);
  if (const auto done = act(transaction); !done) return failure(done);
  const Affairs after = affairs_of(tables, watched, transaction.now);
  Forecast forecast{tables, transaction.person.id, before, after, std::move(games)};
  describe_tournament_changes(forecast);
  describe_account_changes(forecast);
  describe_club_changes(forecast);
  return forecast.told;
}

}  // namespace

void foretell(ClubStore& store, const Person& reader, Millis now, Focus focus, ClubAct act,
              Done<api::Consequences> done) {
  // The store rolls back work that gives a problem, so the answer has to go round it.
  const auto answer = std::make_shared<std::optional<Result<api::Consequences>>>();
  const auto work = [answer, reader, now, focus = std::move(focus), act = std::move(act)](ClubTables& tables) {
    *answer = try_out({tables, reader, now}, focus, act);
    return Result<>(problem(Code::conflict, "It was only a trial."));
  };
  store.transact<void>(work, [answer, done = std::move(done)](const Result<>& undone) {
    done(undone.error().code == Code::unavailable ? failure(undone) : **answer);
  });
}

}  // namespace bivouac
