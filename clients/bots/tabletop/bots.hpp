#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "rules/core/bot.hpp"

namespace bivouac::tabletop {

// "recruit", "regular", "veteran", or a cheap plan, with any fixed opening: see docs/developing/bots.md.
// Null for any other level.
std::unique_ptr<Bot> make_bot(std::string_view level);
std::vector<std::string_view> plan_names();

}  // namespace bivouac::tabletop
