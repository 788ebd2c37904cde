#pragma once

#include <optional>
#include <vector>

#include "server/match/time/deadlines.hpp"

namespace bivouac {

// A change to a match that all its viewers may know of: it was made, or its header, stage, turn or awaited sides
// changed. The club hears of it inside the same transaction. The positions hold the fog and the dice secret too.
struct MatchEvent {
  std::optional<Position> before;  // absent for a new match
  Position after;
  Moment moment;
  std::vector<UserId> at_table;  // as in PlayersPresent
};

}  // namespace bivouac
