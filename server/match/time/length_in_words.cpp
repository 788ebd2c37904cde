#include "server/match/time/length_in_words.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <vector>

namespace bivouac {

std::string length_in_words(std::uint32_t seconds) {
  constexpr std::array<std::pair<std::uint32_t, std::string_view>, 4> units{
      {{24 * 3600, "day"}, {3600, "hour"}, {60, "minute"}, {1, "second"}}};
  if (seconds >= 3600) seconds -= seconds % 60;
  std::vector<std::string> parts;
  for (const auto& [length, name] : units) {
    const std::uint32_t count = seconds / length;
    seconds %= length;
    if (count > 0) parts.push_back(fmt::format("{} {}{}", count, name, count == 1 ? "" : "s"));
  }
  return fmt::to_string(fmt::join(parts, " "));
}

}  // namespace bivouac
