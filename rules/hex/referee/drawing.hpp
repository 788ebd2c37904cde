#pragma once

#include <string>
#include <string_view>

#include "rules/hex/open/position.hpp"

namespace bivouac::hex {

// The map with each hex's column and row, and the units on it.
std::string draw_svg(std::string_view title, const Position& position);

}  // namespace bivouac::hex
