// Planning the move of a body of units (H38): the places that the player chose, and round them those that are proposed.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "rules/hex/open/movement.hpp"

namespace bivouac::hex {

struct BodyPlan {
  // Each unit that was asked about, and why it cannot move, or cannot have the place that was chosen for it.
  std::map<UnitId, std::optional<Refusal>> members;
  // Legal, in this order. Those who stay as they are have no move in it.
  BodyMove body;
};

// It refuses only a request that makes no sense. A unit that cannot do as it is asked is left where it is.
Ruled<BodyPlan> plan_body(const Position& position, Side side, const v1::Order::PlanBody& request);

// Before any phase passes.
Position after_moves(const Position& position, const BodyMove& body);

// The hexes in a unit's reach that could be chosen for it: its own, and those that the plan leaves free.
std::vector<Hex> choices_of(const Reach& reach, const Position& moved, UnitId unit);

}  // namespace bivouac::hex
