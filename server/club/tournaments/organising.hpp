#pragma once

#include <utility>
#include <vector>

#include "rules/core/battle.hpp"
#include "server/club/tournaments/entries.hpp"

// What only an organiser may do. After a problem, the tournament is to be thrown away.
namespace bivouac::tournament {

inline constexpr std::size_t max_name_characters = 60;
inline constexpr std::size_t max_note_characters = 200;
inline constexpr Millis furthest_time = std::chrono::days(366);

// For a new tournament, or one that has not started.
Result<> set_up(Tournament& tournament, const api::TournamentSettings& settings, const Battle& battle, Millis now);

// Rounds are numbered from 1.
Result<> set_times(Tournament& tournament, int number, const api::RoundTimes& times, const Asker& asker);
Result<> set_pairings(Tournament& tournament, int number, const std::vector<std::pair<Entrant, Entrant>>& pairs);
Result<> start_now(Tournament& tournament, int number, const Asker& asker);
Result<> give_ruling(Tournament& tournament, const MatchStatuses& statuses, const api::GameRuling& ruling,
                     const Asker& asker);
// A round that is in play is played out first.
Result<> finish_early(Tournament& tournament, const Asker& asker);
Result<> call_off_tournament(Tournament& tournament, const Asker& asker);

}  // namespace bivouac::tournament
