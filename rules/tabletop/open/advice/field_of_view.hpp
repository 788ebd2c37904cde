// B9, N1: the ground that a unit sees by night, as outlines for a client to draw.
#pragma once

#include "rules/tabletop/open/ground/table.hpp"

namespace bivouac::tabletop {

inline constexpr int most_places_asked = 16;
// What one place may cost, however the map is made.
inline constexpr Effort most_effort_of_a_field = 3'000'000;

Ruled<pb::SightAnswer> fields_of_view(const Table& table, const pb::SightRequest& request);

}  // namespace bivouac::tabletop
