#pragma once

#include "rules/core/fire_plan.hpp"
#include "rules/tabletop/open/board.hpp"

namespace bivouac::tabletop {

// A target for each of the seat's units that can fire now. K4: the board is the side's own.
api::FirePlan fire_plan_for(Board board, Seat seat, FireChoices choices);

}  // namespace bivouac::tabletop
