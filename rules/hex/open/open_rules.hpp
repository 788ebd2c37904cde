#pragma once

#include "rules/core/open_rules.hpp"

namespace bivouac::hex {

const OpenRules& open_rules();

}  // namespace bivouac::hex
