#pragma once

#include "server/club/tables.hpp"
#include "server/match/model/position.hpp"

namespace bivouac {

// Refuses a rematch that would wait for a player who cannot come. It is part of a transaction.
Result<> check_players_can_return(ClubTables& tables, const saved::Header& finished);

}  // namespace bivouac
