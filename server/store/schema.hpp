#pragma once

#include <span>

namespace bivouac {

// Migration N turns format N - 1 into format N. One that has been released never changes.
std::span<const char* const> migrations();

}  // namespace bivouac
