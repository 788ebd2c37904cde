#include "server/club/tournaments/personal.hpp"

#include <algorithm>
#include <functional>

#include "server/club/tournaments/entries.hpp"
#include "server/club/tournaments/rounds.hpp"
#include "server/club/tournaments/standings.hpp"
#include "server/club/tournaments/storage.hpp"
#include "server/club/tournaments/tables.hpp"

namespace bivouac {
namespace {

void change_each_entered(ClubTables& tables, UserId user, Millis now,
                         const std::function<void(tournament::LoadedTournament&)>& change) {
  for (const std::string& id : tables.tournaments().entered_by(user, true)) {
    auto loaded = tournament::load_tournament(tables, id);
    if (!loaded) continue;
    // Its last result may have come in a moment ago, and then there is nothing to withdraw from.
    tournament::advance(loaded->tournament, loaded->statuses, now);
    change(*loaded);
    tournament::save_tournament(tables, *loaded, now);
    // Nobody is at hand to end their matches.
    tables.jobs().schedule_no_later(tournament::tournament_job, id, now);
  }
}

}  // namespace

api::TournamentsExport tournaments_of(ClubTables& tables, UserId user) {
  using namespace tournament;
  api::TournamentsExport all;
  for (const std::string& id : tables.tournaments().entered_by(user, false)) {
    const auto loaded = load_tournament(tables, id);
    const auto entrant = loaded ? entrant_of(loaded->tournament, user) : std::nullopt;
    if (!entrant) continue;
    const Tournament& entered = loaded->tournament;
    api::TournamentsExport::Entry& entry = *all.add_entries();
    entry.set_tournament(id);
    entry.set_name(entered.settings().name());
    entry.set_club(entered.club());
    entry.set_withdrawn(entrant_at(entered, *entrant).withdrawn());
    const std::vector<Line> lines = standings(entered);
    *entry.mutable_standing() = *std::ranges::find(lines, *entrant, entrant_in);
  }
  return all;
}

void withdraw_everywhere(ClubTables& tables, UserId user, Millis now) {
  change_each_entered(tables, user, now, [&](tournament::LoadedTournament& loaded) {
    std::ignore = tournament::withdraw(loaded.tournament, loaded.statuses, user, {user, false, now});
  });
}

void withdraw_from_club(ClubTables& tables, const std::string& club, UserId user, UserId by, Millis now) {
  change_each_entered(tables, user, now, [&](tournament::LoadedTournament& loaded) {
    if (loaded.tournament.club() != club) return;
    tournament::withdraw_leaver(loaded.tournament, loaded.statuses, user, {by, by != user, now});
  });
}

}  // namespace bivouac
