#pragma once

#include <optional>

#include "server/base/problem.hpp"
#include "server/club/tournaments/tournament.hpp"

// What happens to a tournament by itself, as results come in and time passes.
namespace bivouac::tournament {

// A deadline that is noticed later than this has passed in an outage, and is put back.
inline constexpr Millis deadline_lateness = std::chrono::minutes(1);
inline constexpr Millis longest_reprieve = std::chrono::days(1);
// Whoever has not sat down is reminded with a quarter of the round left, or this much if that is less.
inline constexpr Millis earliest_reminder = std::chrono::days(1);

// Takes the result of each match that has ended, unless its game has one already.
void take_results(Tournament& tournament, const MatchStatuses& statuses);
// Does all that is due. Doing it again changes nothing.
void advance(Tournament& tournament, const MatchStatuses& statuses, Millis now);
// When there will be something for `advance` to do, even if no result comes in.
std::optional<Millis> next_due(const Tournament& tournament);

// When the next round is to start, if that is a time.
std::optional<Millis> planned_start(const Tournament& tournament);
// Why the next round cannot start now, if that is so.
Result<> may_start_round(const Tournament& tournament);
void start_round(Tournament& tournament, Millis now);
void close_tournament(Tournament& tournament, api::TournamentStage stage);

}  // namespace bivouac::tournament
