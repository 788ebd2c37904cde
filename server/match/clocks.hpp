#pragma once

#include <optional>

#include "server/match/transition.hpp"

namespace bivouac {

// Every `uptime` here is a reading of Uptime. A bank changes only when everyone is told that the awaited sides or
// the turn have, so a clock gives away no hidden order.

Result<> check_clock(const api::ClockSettings& clock);

bool clock_runs(const Position& position, Side side);
Millis time_left(const Position& position, Side side, Millis uptime);
// The least that any running clock has left.
std::optional<Millis> next_flag(const Position& position, Millis uptime);

// Charges the time that has passed, and adds the increment for a turn that the transition ends.
void keep_time(Transition& transition, const Position& before, Millis uptime);

// How the match ends if a clock has run out.
std::optional<Ending> loss_on_time(const Position& position, Millis uptime);

}  // namespace bivouac
