#pragma once

#include <cstdint>
#include <string>

#include "rules/core/battle.hpp"

namespace bivouac::test {

// Seeded random play as text: every viewer's first view, then each order with what each viewer is told, which is all
// that their later views are made of. Viewers who are told the same share a line. It stops at the end of the game or
// after `max_orders`. The options go over the scenario's standard ones.
std::string playthrough(const Battle& battle, std::uint64_t seed, int max_orders, const Options& options = {});

// Fails the running test at the first line that differs from the file, whose path is from the project's root.
// With BIVOUAC_UPDATE_GOLDEN=1 in the environment it writes the file instead.
void expect_golden(const std::string& path, const std::string& text);

}  // namespace bivouac::test
