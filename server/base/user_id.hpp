#pragma once

#include <cstdint>

namespace bivouac {

using UserId = std::int64_t;  // 0 is nobody

}  // namespace bivouac
