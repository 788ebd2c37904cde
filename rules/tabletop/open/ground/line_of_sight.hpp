// B9, N1: whether one piece sees another.
#pragma once

#include "rules/tabletop/open/board.hpp"
#include "rules/tabletop/open/path.hpp"

namespace bivouac::tabletop {

enum class Sight : std::uint8_t { none, flash, identified };

// B9, however far apart they are. It is mutual.
bool in_line_of_sight(const Table& table, const Footprint& one, const Footprint& other);
// N1: how each would see the other, were the other shooting. By day, all in line of sight is identified.
Sight sight_between(const Table& table, const Footprint& one, const Footprint& other, bool shooting);
bool sees(const Table& table, const Unit& unit, const Commander& commander);

// These two are true only if the answer above is the same at every place of the sweep, and may be false even so.
bool sight_stays(const Table& table, const Sweep& unit, const Footprint& other_unit, bool shooting);
// Either may be the commander, who is a footprint of no size.
bool sight_of_commander_stays(const Table& table, const Sweep& one, const Footprint& other);

}  // namespace bivouac::tabletop
