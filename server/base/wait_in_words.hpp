#pragma once

#include <chrono>
#include <string>

namespace bivouac {

// Rounded up, so that whoever waits that long is let in.
inline std::string wait_in_words(std::chrono::microseconds wait) {
  if (wait <= std::chrono::seconds(5)) return "a moment";
  const auto minutes = std::chrono::ceil<std::chrono::minutes>(wait).count();
  return minutes == 1 ? "a minute" : std::to_string(minutes) + " minutes";
}

}  // namespace bivouac
