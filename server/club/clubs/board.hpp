// Every game of a club, and who is holding each up.
#pragma once

#include "server/club/clubs/visit.hpp"
#include "server/match/time/clocks.hpp"

namespace bivouac {

api::ClubBoard club_board(const ClubVisit& visit, Moment moment);
Result<api::ClubGames> club_games(const ClubVisit& visit, Moment moment, const std::string& stage,
                                  const std::string& before);

}  // namespace bivouac
