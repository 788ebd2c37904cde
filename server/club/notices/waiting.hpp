#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "server/match/time/deadlines.hpp"

namespace bivouac {

// Whom a match is waiting for.

// No reminder is sent of a shorter bank, nor any notice of a question that closes sooner.
inline constexpr Millis least_time_to_come = std::chrono::minutes(10);
inline constexpr Millis earliest_reminder = std::chrono::hours(24);
inline constexpr Millis warning_of_archiving = std::chrono::days(7);

inline bool among(const std::vector<UserId>& users, UserId user) { return std::ranges::count(users, user) > 0; }

// The people in its seats.
std::vector<UserId> players_of(const saved::Header& header, Side side);
// It is awaited, play is not paused, and somebody who is away could come in time.
bool worth_calling(const Position& position, Side side, Moment moment);
// Those of such a side who have still to act. In a team that is the side's secret, so nothing that goes to a club's or
// a match's channel may depend on it.
std::vector<UserId> players_to_call(const Position& position, Side side, Moment moment);
// How long until a quarter of the time is left with which its clock started, or a day if that is less.
std::optional<Millis> until_reminder(const Position& position, Side side, Moment moment);
// How long until its players should hear that a match is to be archived.
std::optional<Millis> until_warning(const Position& position, Moment moment);

}  // namespace bivouac
