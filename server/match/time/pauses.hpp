// How a pause begins and ends.
#pragma once

#include <cstdint>
#include <optional>

#include "server/match/time/clocks.hpp"

namespace bivouac {

// After this, one side's request ends an open-ended pause, so that the other cannot hold a lost game up for ever.
inline constexpr Millis notice_to_resume = std::chrono::hours(24);

// 0 is open-ended.
Result<> check_pause_length(std::uint32_t seconds);

// Each gives its line of the log. A pause that is there already is replaced.
saved::Act& begin_pause(saved::Conduct& conduct, api::PauseCause cause, std::uint32_t seconds, Moment moment);
saved::Act& end_pause(Transition& transition, Moment moment);

// When play goes on by itself, since 1970.
std::optional<Millis> pause_ends_at(const saved::Header& header);

Change ask_to_resume(const Position& position, const Person& caller, Moment moment);

}  // namespace bivouac
