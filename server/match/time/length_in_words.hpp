#pragma once

#include <cstdint>
#include <string>

namespace bivouac {

// Such as "2 days 3 hours". From an hour up, it leaves out the seconds.
std::string length_in_words(std::uint32_t seconds);

}  // namespace bivouac
