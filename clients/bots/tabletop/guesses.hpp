// Who the enemy's flashes are, and where his hidden units may be.
#pragma once

#include <vector>

#include "clients/bots/tabletop/doctrine.hpp"
#include "rules/tabletop/open/board.hpp"

namespace bivouac::tabletop::bots {

struct Guess {
  Unit unit;             // with an id of the roster, even if it is shown as a flash
  PieceId shown_as = 0;  // 0 if it is hidden
  Share belief = whole;
};

// The enemies in view, and then, if asked, those that are not.
std::vector<Guess> guess_enemies(const Board& board, Side side, bool hidden_too);
// The middle of the side's historical set-up, which is known to all.
Point camp_of(const Table& table, Side side);

}  // namespace bivouac::tabletop::bots
