#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "server/base/problem.hpp"

namespace bivouac {

// One line that a user typed, trimmed and in normal form. `what` names it in a problem, as in "A name".
Result<std::string> checked_line(std::string_view text, std::string_view what, std::size_t max_characters);

}  // namespace bivouac
