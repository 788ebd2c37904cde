// B2, B3, B5: the sequence of play.
#pragma once

#include "rules/tabletop/open/plan.hpp"
#include "rules/tabletop/referee/world.hpp"

namespace bivouac::tabletop {

// A table with nobody on it, before the set-up.
World empty_world(std::shared_ptr<const Table> table, AlarmOptions options);
// The same, with both sides in their historical places.
World new_world(std::shared_ptr<const Table> table, AlarmOptions options);
// Carries out a plan that was made from the side's own picture, and plays on until someone has an order to give.
void carry_out(Play& play, Side side, const Plan& plan);

}  // namespace bivouac::tabletop
