#pragma once

#include "server/club/tournaments/storage.hpp"

namespace bivouac::tournament {

// Tells players, organisers and the club how the tournament differs from what was stored.
void queue_tournament_news(ClubTables& tables, const LoadedTournament& loaded, Millis now);

}  // namespace bivouac::tournament
