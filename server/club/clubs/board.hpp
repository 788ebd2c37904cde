// Every game of a club, and who is holding each up.
#pragma once

#include <limits>

#include "server/club/clubs/readers.hpp"
#include "server/match/time/clocks.hpp"

namespace bivouac {

inline constexpr BoardPlace top_of_board{std::numeric_limits<std::int64_t>::min(), 0};

PageSnapshot read_club_board(ClubTables& tables, const ClubReaders& readers, Moment moment);
PageSnapshot read_club_games(ClubTables& tables, const ClubReaders& readers, Moment moment, BoardPart part,
                             BoardPlace after);

}  // namespace bivouac
