// One user's part in tournaments. Each call is part of a transaction.
#pragma once

#include <string>

#include "bivouac/v1/tournaments.pb.h"
#include "rules/core/open_rules.hpp"
#include "server/club/tables.hpp"

namespace bivouac {

api::TournamentsExport tournaments_of(ClubTables& tables, UserId user);
// For an account that is deleted.
void withdraw_everywhere(ClubTables& tables, UserId user, Millis now);
// For one who leaves the club, or is put out `by` another.
void withdraw_from_club(ClubTables& tables, const std::string& club, UserId user, UserId by, Millis now);

}  // namespace bivouac
