#pragma once

#include <string>
#include <string_view>

#include "rules/tabletop/open/ground/table.hpp"

namespace bivouac::tabletop {

// The ground, the zones, the entries and the historical set-up, as an SVG document.
std::string draw_set_up(const Table& table, std::string_view title);

}  // namespace bivouac::tabletop
