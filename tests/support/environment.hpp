#pragma once

#include <cstdlib>
#include <string>

namespace bivouac::test {

// How a long run is asked for, as in BIVOUAC_SEEDS=10000.
inline int number_from_environment(const char* name, int standard) {
  const char* text = std::getenv(name);
  return text == nullptr ? standard : std::stoi(text);
}

}  // namespace bivouac::test
