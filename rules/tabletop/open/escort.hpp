// B15: a commander's danger while pieces move.
#pragma once

#include "rules/tabletop/open/movement.hpp"

namespace bivouac::tabletop {

bool is_near_enemy(const Board& board, const Commander& commander, Length limit);
// How many steps of the path he can ride without being captured.
int safe_steps(const Board& board, Commander commander, const Path& path);
// As much of his leg as he can ride without being captured.
Leg reined_in(const Board& board, const Commander& commander, Leg leg);
// Those of the mover's side who would be captured at some step of the leg.
std::vector<PieceId> captured_during(const Board& board, const Leg& leg);

}  // namespace bivouac::tabletop
