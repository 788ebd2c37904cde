#pragma once

#include <vector>

#include "rules/core/dice.hpp"
#include "rules/core/open_rules.hpp"

namespace bivouac::tabletop {

// Orders of every kind that are never suggested, legal or not, made from the view alone.
std::vector<api::Order> wild_orders(const api::View& view, Seat seat, SeededDice& whim);

// The number in that environment variable, for a longer run than the suite's.
int count_from_environment(const char* variable, int standard);

}  // namespace bivouac::tabletop
