#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "rules/core/bot.hpp"

namespace bivouac::hex {

// `recruit`, `regular`, `veteran`, or one of the cheap plans that docs/developing/bots.md lists. Null for any other
// level.
std::unique_ptr<Bot> make_bot(std::string_view level);
std::vector<std::string_view> plan_names();

}  // namespace bivouac::hex
