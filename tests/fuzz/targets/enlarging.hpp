#pragma once

#include <cstdint>
#include <string>

namespace bivouac::test {

// Fills a scenario file up to its largest size by repeating one piece of it, or a word of scenarios.dict. libFuzzer's
// own mutations are a few bytes each, and never add up to a file that is deep or slow.
std::string enlarged_scenario(std::string text, std::uint64_t seed);

}  // namespace bivouac::test
