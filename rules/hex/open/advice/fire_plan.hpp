#pragma once

#include "rules/core/fire_plan.hpp"
#include "rules/hex/open/position.hpp"

namespace bivouac::hex {

// A target for each of the seat's units that can fire now.
api::FirePlan fire_plan_for(const Position& position, Seat seat, FireChoices choices);

}  // namespace bivouac::hex
