#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "server/club/tables.hpp"
#include "server/club/tournaments/tournament.hpp"

// A tournament in the database. Each call is part of a transaction.
namespace bivouac::tournament {

// The job that makes some server look at a tournament. Its subject is the tournament's id.
inline constexpr std::string_view tournament_job = "tournament";
// Whoever changes a tournament makes and ends its matches. If they have not after this long, any server does.
inline constexpr Millis match_changes_grace{3000};

struct LoadedTournament {
  Tournament stored;
  Tournament tournament;  // with the results that have come in since
  MatchStatuses statuses;
};

Result<Tournament> read_tournament(const std::string& body);
Result<LoadedTournament> load_tournament(ClubTables& tables, const std::string& id);
// Does what is due, stores any change, queues word of it, and sets the time of the next look.
void save_tournament(ClubTables& tables, LoadedTournament& loaded, Millis now);

std::string name_of_user(ClubTables& tables, UserId user);
// No two are the same: deleted players are numbered, if there are several.
Names names_of(ClubTables& tables, const std::vector<UserId>& users);
std::unexpected<Problem> no_such_tournament();

}  // namespace bivouac::tournament
