// B12 to B15, B21: charges and melees.
#pragma once

#include "rules/tabletop/referee/world.hpp"

namespace bivouac::tabletop {

// One by one, as they were declared.
void make_charges(Play& play);
// In the order of contact.
void fight_melees(Play& play);

}  // namespace bivouac::tabletop
