#include "server/club/tournaments/tournament.hpp"

#include <algorithm>

namespace bivouac::tournament {

const MatchStatus* status_of(const Game& game, const MatchStatuses& statuses) {
  const auto found = statuses.find(game.match());
  return found == statuses.end() ? nullptr : &found->second;
}

bool has_sat_down(const Game& game, Side side, const MatchStatuses& statuses) {
  const MatchStatus* match = status_of(game, statuses);
  return match != nullptr && match->seated(index_of(side));
}

bool is_in_play(const Game& game, const MatchStatuses& statuses) {
  const MatchStatus* match = status_of(game, statuses);
  return match != nullptr && match->stage() == api::STAGE_PLAYING;
}

bool decided(const Round& round) {
  return round.started() && std::ranges::all_of(round.games(), [](const Game& game) { return decided(game); });
}

std::optional<Side> winner_of(api::GameResult result) {
  for (const Side side : both_sides) {
    if (result == win_for(side)) return side;
  }
  return std::nullopt;
}

api::GameResult win_for(Side side) {
  return side == Side::first ? api::GAME_RESULT_FIRST_WINS : api::GAME_RESULT_SECOND_WINS;
}

void decide(Game& game, api::GameResult result, api::ResultCause cause) {
  game.set_result(result);
  game.set_cause(cause);
}

void add_pairing(Round& round, Entrant one, Entrant other) {
  for (const auto& [first, second] : {std::pair(one, other), std::pair(other, one)}) {
    Game& game = *round.add_games();
    game.set_first(first);
    game.set_second(second);
  }
}

bool is_over(const Tournament& tournament) {
  return tournament.stage() == api::TOURNAMENT_STAGE_FINISHED || tournament.stage() == api::TOURNAMENT_STAGE_CALLED_OFF;
}

int rounds_started(const Tournament& tournament) {
  return static_cast<int>(std::ranges::count_if(tournament.rounds(), &Round::started));
}

const Round* round_in_play(const Tournament& tournament) {
  const int started = rounds_started(tournament);
  return started == 0 || decided(tournament.rounds(started - 1)) ? nullptr : &tournament.rounds(started - 1);
}

const Round* next_round(const Tournament& tournament) {
  const int started = rounds_started(tournament);
  return started < tournament.rounds_size() ? &tournament.rounds(started) : nullptr;
}

std::optional<Entrant> entrant_of(const Tournament& tournament, UserId user) {
  const auto found = std::ranges::find(tournament.entrants(), user, &Tournament::Entrant::user);
  if (found == tournament.entrants().end()) return std::nullopt;
  return static_cast<Entrant>(found - tournament.entrants().begin());
}

bool takes_part(const Tournament& tournament, UserId user) {
  const auto entrant = entrant_of(tournament, user);
  return entrant && !entrant_at(tournament, *entrant).withdrawn();
}

bool is_own_game(const Tournament& tournament, const Game& game, const MatchStatuses& statuses, UserId user) {
  const MatchStatus* match = status_of(game, statuses);
  return user_of(tournament, game.first()) == user || user_of(tournament, game.second()) == user ||
         (match != nullptr && std::ranges::count(match->players(), user) > 0);
}

std::vector<Entrant> remaining(const Tournament& tournament) {
  std::vector<Entrant> entrants;
  for (Entrant entrant = 0; std::cmp_less(entrant, tournament.entrants_size()); ++entrant) {
    if (!entrant_at(tournament, entrant).withdrawn()) entrants.push_back(entrant);
  }
  return entrants;
}

Tournament::Act& log_act(Tournament& tournament, Millis now, const std::string& wording,
                         const std::vector<UserId>& people) {
  if (tournament.log_size() == max_log_lines) tournament.mutable_log()->DeleteSubrange(0, 1);
  Tournament::Act& act = *tournament.add_log();
  act.set_at(now.count());
  act.set_wording(wording);
  act.mutable_people()->Add(people.begin(), people.end());
  return act;
}

}  // namespace bivouac::tournament
