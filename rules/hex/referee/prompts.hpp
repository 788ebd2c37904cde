#pragma once

#include <string>

#include "rules/hex/referee/scenario.hpp"

namespace bivouac::hex {

// What to do now, or what is being waited for. It changes only with the turn, the question or the further move.
std::string prompt_for(const Script& script, const Position& position, Viewer viewer);

// For a battle that is over.
Ending ending_of(const Script& script, const Position& position);

}  // namespace bivouac::hex
