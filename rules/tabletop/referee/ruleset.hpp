#pragma once

#include "rules/core/ruleset.hpp"

namespace bivouac::tabletop {

const Ruleset& ruleset();

}  // namespace bivouac::tabletop
