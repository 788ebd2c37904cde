// The ids of PostgreSQL's advisory locks. Servers of different versions must agree on them.
#pragma once

#include <cstdint>

namespace bivouac::advisory_lock {

inline constexpr std::int64_t migration = 0x42495643'00000000;  // "BIVC"
// Every running server shares it.
inline constexpr std::int64_t in_use = migration + 1;
// So that the club's transactions run one at a time.
inline constexpr std::int64_t club = migration + 2;

}  // namespace bivouac::advisory_lock
