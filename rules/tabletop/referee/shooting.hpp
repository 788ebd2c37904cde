// B10, B11, N1 to N3: volleys and what follows from them.
#pragma once

#include <vector>

#include "rules/tabletop/open/fire.hpp"
#include "rules/tabletop/referee/world.hpp"

namespace bivouac::tabletop {

// `aimed_at` is the id by which the firer's side knows the target.
void shoot(Play& play, PieceId firer, PieceId aimed_at, bool closing);
// B11: tests the shaken, and adds them to those who have `tested` in this phase. True if `watched` failed.
bool test_the_shaken(Play& play, std::vector<PieceId>& tested, PieceId watched = 0);
// N1: as a side's Fire phase ends.
void let_flashes_fade(Play& play, Side side);

void write(const Roll& roll, pb::Roll& out);

}  // namespace bivouac::tabletop
