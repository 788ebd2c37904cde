#pragma once

#include "rules/core/ruleset.hpp"

namespace bivouac::hex {

const Ruleset& ruleset();

}  // namespace bivouac::hex
