#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace bivouac::test {

// Something that takes bytes from outside. It throws, or crashes, on a fault.
struct FuzzTarget {
  std::string_view name;
  void (*run)(std::string_view bytes);
  // Sound inputs, from which the fuzzer starts.
  std::vector<std::string> (*seeds)();
};

std::span<const FuzzTarget> fuzz_targets();

}  // namespace bivouac::test
