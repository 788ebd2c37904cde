#pragma once

#include "server/club/tournaments/tournament.hpp"

namespace bivouac::tournament {

// Everyone whose name `describe` needs.
std::vector<UserId> people_in(const Tournament& tournament);

// All but what is known of the club and of the reader.
api::Tournament describe(const Tournament& tournament, const MatchStatuses& statuses, const Names& names);
// Its winners, and whether the reader has entered, are left to the caller.
api::TournamentList::Row row_of(const Tournament& tournament);
// Empty until it has finished.
std::vector<UserId> winners_of(const Tournament& tournament);

}  // namespace bivouac::tournament
