// "Who learns what": each viewer's board, built up from what that viewer may know.
#pragma once

#include <string>

#include "rules/tabletop/referee/world.hpp"

namespace bivouac::tabletop {

Board picture(const World& world, Viewer viewer);
// K4: marks who can act, judging each side by its own picture. True if anyone can.
bool mark_who_can_act(World& world);
// What to do now, or what is being waited for, until the game ends.
std::string prompt_for(const Board& picture);
// True only if the two have the same prompt.
bool same_prompt(const Board& one, const Board& other);

}  // namespace bivouac::tabletop
