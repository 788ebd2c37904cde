// N18, N19: what the passing hours cost those who creep up on a sleeping camp.
#pragma once

#include "rules/tabletop/open/board.hpp"

namespace bivouac::tabletop {

// N18: the attackers' test on that turn, if everyone stands as on this board. It must be their own view: a sleeper whom
// they do not see must not show in the number.
Silence silence_test(const Board& board, int turn);
// N18: what this unit's place takes off that test. Its `base` and `late` are 0.
Silence noise_of(const Board& board, const Unit& unit);
// Whether the test is ever anything but the battle's plain number.
bool silence_varies(const pb::Night& night);

// N19: whether the dawn or the points depend on when the alarm comes.
bool counts_from_alarm(const pb::Victory& terms);
// The turn after which the game ends. Before the alarm, as if that came this turn.
int last_turn(const Board& board);
// What the sleepers score for an alarm on that turn.
int delay_points(const Table& table, int alarm_turn);

}  // namespace bivouac::tabletop
