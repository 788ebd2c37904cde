// N10 to N13, N16. They serve by day too.
#pragma once

#include "rules/tabletop/referee/world.hpp"

namespace bivouac::tabletop {

// For the side whose turn is beginning.
void bring_reinforcements(Play& play);

}  // namespace bivouac::tabletop
