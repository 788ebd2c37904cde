#pragma once

#include <optional>
#include <string_view>

#include "rules/core/scenario_file.hpp"

namespace bivouac {

// Outside strings and comments. The largest scenario that the rule sets allow has about two thirds of each total.
inline constexpr int max_toml_dots_in_a_key = 8;
inline constexpr int max_toml_dots = 8000;
inline constexpr int max_toml_separators = 20'000;

// Why the text must not be given to toml++, if it must not. toml++ recurses once for each part of a dotted key,
// searches a list of all the tables for each, and has no setting that limits either.
std::optional<Mistake> beyond_toml_limits(std::string_view text);

}  // namespace bivouac
