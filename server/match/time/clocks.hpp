#pragma once

#include <optional>

#include "server/match/model/transition.hpp"

namespace bivouac {

// Every `uptime` here is a reading of Uptime. A clock starts or stops only with something that everyone is told, so it
// gives away no hidden order. To read a clock, a position needs only its header and progress.

struct Moment {
  Millis now;     // since 1970
  Millis uptime;  // a reading of Uptime, which stands still in an outage
};

inline constexpr std::uint32_t max_clock_seconds = 60 * 24 * 3600;

Result<> check_clock(const api::ClockSettings& clock);
bool by_correspondence(const saved::Header& header);

bool clock_runs(const Position& position, Side side);
Millis time_left(const Position& position, Side side, Millis uptime);
// When the side will have lost on time if nobody does anything, a holiday allowed for. Nothing if it is not awaited,
// has no clock, or the match is paused.
std::optional<Millis> flag_falls_at(const Position& position, Side side, Moment moment);
// The least that any running clock has left.
std::optional<Millis> next_flag(const Position& position, Millis uptime);

std::optional<Side> whose_turn_ended(const Position& before, const Position& after);
// Whether every clock would read the same in both, at any time.
bool same_clocks(const Position& one, const Position& other);

void add_to_bank(Transition& transition, Side side, Millis time);
// Adds the increment for a numbered turn that the transition ends, and if any clock changes, charges the time that has
// passed.
void keep_time(Transition& transition, const Position& before, Millis uptime);

// How the match ends if a clock has run out.
std::optional<Ending> loss_on_time(const Position& position, Millis uptime);

}  // namespace bivouac
