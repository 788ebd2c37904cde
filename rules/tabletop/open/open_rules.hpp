#pragma once

#include "rules/core/open_rules.hpp"

namespace bivouac::tabletop {

const OpenRules& open_rules();

}  // namespace bivouac::tabletop
