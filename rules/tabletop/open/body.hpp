// B26: what a draft leaves to the server, which is the pace of a body and the facings. It sees the side's own board.
#pragma once

#include <optional>
#include <vector>

#include "rules/tabletop/open/movement.hpp"

namespace bivouac::tabletop {

// A leg as it is asked for, once nothing in it is left open.
struct Goal {
  Point centre;
  Angle facing = 0;
  bool proposed = false;              // the facing is not the player's
  std::optional<Obstacle> held_back;  // why it is short of the draft's
};

// Whether it uses any part of B26, which allows a piece only one leg.
bool goes_as_body(const pb::Move& move);
// One for each leg. Every piece must be on the board.
std::vector<Goal> goals_of(const Board& board, const pb::Move& move);
// As `trimmed_leg`, but a proposed turn is given up if it runs the unit into something.
Leg leg_towards(const Board& board, const Mover& mover, const Goal& goal);

}  // namespace bivouac::tabletop
