#pragma once

#include <vector>

#include "rules/core/dice.hpp"
#include "rules/core/open_rules.hpp"

namespace bivouac::tabletop {

// Orders of every kind that are never suggested, legal or not, made from the view alone.
std::vector<api::Order> wild_orders(const api::View& view, Seat seat, SeededDice& whim);

}  // namespace bivouac::tabletop
