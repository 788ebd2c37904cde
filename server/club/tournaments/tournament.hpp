#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "rules/core/open_rules.hpp"
#include "server/club/time_in_words.hpp"
#include "server/match/model/tables.hpp"
#include "stored/club/v1/tournament.pb.h"

namespace bivouac::tournament {

using Tournament = ::stored::club::v1::Tournament;
using Round = Tournament::Round;
using Game = Tournament::Game;
// What a tournament last heard of one of its matches.
using MatchStatus = ::stored::club::v1::Sighting;
// A place in a tournament's list of entrants, from 0.
using Entrant = std::uint32_t;

inline constexpr int games_of_a_pairing = 2;
inline constexpr int max_entrants = 64;
inline constexpr int max_round_robin_entrants = 24;
inline constexpr int max_rounds = 30;
inline constexpr int max_log_lines = 1000;
inline constexpr Millis shortest_round = std::chrono::seconds(10);
inline constexpr Millis longest_round = std::chrono::days(90);

// By match id. A match that has not been made yet is absent.
using MatchStatuses = std::map<std::string, MatchStatus>;
using Names = std::map<UserId, std::string>;

inline Entrant player_of(const Game& game, Side side) { return side == Side::first ? game.first() : game.second(); }
inline bool plays_in(const Game& game, Entrant entrant) { return game.first() == entrant || game.second() == entrant; }
inline bool decided(const Game& game) { return game.result() != api::GAME_RESULT_UNSPECIFIED; }
inline bool needs_ruling(const Round& round, const Game& game) {
  return !decided(game) && (round.overdue() || game.closed());
}
// Null if the game has no match yet.
const MatchStatus* status_of(const Game& game, const MatchStatuses& statuses);
bool has_sat_down(const Game& game, Side side, const MatchStatuses& statuses);
bool is_in_play(const Game& game, const MatchStatuses& statuses);
bool decided(const Round& round);
std::optional<Side> winner_of(api::GameResult result);
api::GameResult win_for(Side side);
void decide(Game& game, api::GameResult result, api::ResultCause cause);
void add_pairing(Round& round, Entrant one, Entrant other);

inline bool has_begun(const Tournament& tournament) { return tournament.stage() != api::TOURNAMENT_STAGE_ENTRIES; }
inline bool has_format(const Tournament& tournament, api::TournamentFormat format) {
  return tournament.settings().format() == format;
}
inline const Tournament::Entrant& entrant_at(const Tournament& tournament, Entrant entrant) {
  return tournament.entrants(static_cast<int>(entrant));
}
inline UserId user_of(const Tournament& tournament, Entrant entrant) { return entrant_at(tournament, entrant).user(); }
bool is_over(const Tournament& tournament);
int rounds_started(const Tournament& tournament);
// Null if no round has started, or the last that did is decided.
const Round* round_in_play(const Tournament& tournament);
// Null once the last has started.
const Round* next_round(const Tournament& tournament);
std::optional<Entrant> entrant_of(const Tournament& tournament, UserId user);
// They have entered, and not withdrawn.
bool takes_part(const Tournament& tournament, UserId user);
// It is theirs, or they have stood in for one of its players. Nobody rules on such a game.
bool is_own_game(const Tournament& tournament, const Game& game, const MatchStatuses& statuses, UserId user);
// Those who have not withdrawn.
std::vector<Entrant> remaining(const Tournament& tournament);

// Each {} of `wording` stands for the next of `people`, whose names are looked up when the line is read.
Tournament::Act& log_act(Tournament& tournament, Millis now, const std::string& wording,
                         const std::vector<UserId>& people = {});

}  // namespace bivouac::tournament
