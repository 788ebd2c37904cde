#pragma once

#include <cstdint>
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
  // For a target whose inputs can be large: more seeds, which only the fuzzer runs, and a way to make an input large.
  std::vector<std::string> (*large_seeds)() = nullptr;
  std::string (*enlarge)(std::string bytes, std::uint64_t seed) = nullptr;
};

std::span<const FuzzTarget> fuzz_targets();

}  // namespace bivouac::test
