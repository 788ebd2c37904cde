#include "server/club/tournaments/rounds.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "server/club/tournaments/pairing.hpp"
#include "server/club/tournaments/standings.hpp"
#include "server/match/seats/plan.hpp"

namespace bivouac::tournament {
namespace {

void sort_by_lot(const Tournament& tournament, std::vector<Entrant>& entrants) {
  std::ranges::stable_sort(entrants, {}, [&](Entrant entrant) { return entrant_at(tournament, entrant).lot(); });
}

void adopt_draw(Round& round, const Draw& draw, const std::vector<Entrant>& players) {
  for (const auto& [one, other] : draw.pairs) add_pairing(round, players[one], players[other]);
}

// Those who withdraw keep their place in the circle, so that everyone else still meets once.
void pair_round_robin(const Tournament& tournament, Round& round, int index) {
  std::vector<Entrant> players(tournament.entrants_size());
  for (Entrant entrant = 0; entrant < players.size(); ++entrant) players[entrant] = entrant;
  sort_by_lot(tournament, players);
  adopt_draw(round, round_robin_draw(tournament.entrants_size(), index), players);
}

void pair_swiss(const Tournament& tournament, Round& round, int index) {
  std::vector<Line> lines = standings(tournament);
  std::ranges::sort(lines, {}, &Line::entrant);
  std::vector<Entrant> players = remaining(tournament);
  sort_by_lot(tournament, players);
  std::ranges::stable_sort(players, std::greater(), [&](Entrant entrant) { return lines[entrant].points(); });

  SwissField field;
  std::map<Entrant, Player> ranks;
  for (const Entrant entrant : players) {
    ranks[entrant] = static_cast<Player>(field.byes.size());
    field.byes.push_back(static_cast<int>(lines[entrant].byes()));
  }
  for (const Round& earlier : tournament.rounds()) {
    for (const Game& game : earlier.games()) {
      if (game.first() < game.second() && ranks.contains(game.first()) && ranks.contains(game.second())) {
        field.met.emplace_back(ranks[game.first()], ranks[game.second()]);
      }
    }
  }
  adopt_draw(round, swiss_draw(field, static_cast<int>(tournament.settings().rounds()) - index - 1), players);
}

void forfeit_withdrawn(const Tournament& tournament, Round& round) {
  for (Game& game : *round.mutable_games()) {
    const bool first_gone = entrant_at(tournament, game.first()).withdrawn();
    const bool second_gone = entrant_at(tournament, game.second()).withdrawn();
    if (!first_gone && !second_gone) continue;
    const api::GameResult result =
        first_gone && second_gone ? api::GAME_RESULT_BOTH_LOSE : win_for(first_gone ? Side::second : Side::first);
    decide(game, result, api::RESULT_CAUSE_WITHDRAWAL);
  }
}

// A round that starts late is given its full length.
void fix_times(const Tournament& tournament, Round& round, Millis now) {
  const Millis planned = std::min(planned_start(tournament).value_or(now), now);
  Millis length = Millis(round.deadline()) - planned;
  if (length < shortest_round) length = std::chrono::seconds(tournament.settings().round_seconds());
  const Millis start = now - planned <= std::min(deadline_lateness, length / 10) ? planned : now;
  round.set_starts_at(start.count());
  round.set_deadline((start + length).count());
}

// If neither sat down, the pairing's other game shows who came. If both did, it is left to an organiser.
void forfeit_no_show(Game& game, const Game& other, const MatchStatuses& statuses) {
  if (decided(game) || game.closed() || status_of(game, statuses) == nullptr) return;
  const bool empty = !has_sat_down(game, Side::first, statuses) && !has_sat_down(game, Side::second, statuses);
  const auto came = [&](Side side) {
    return empty ? has_sat_down(other, enemy_of(side), statuses) : has_sat_down(game, side, statuses);
  };
  if (came(Side::first) && came(Side::second)) return;
  const api::GameResult result = came(Side::first)    ? api::GAME_RESULT_FIRST_WINS
                                 : came(Side::second) ? api::GAME_RESULT_SECOND_WINS
                                                      : api::GAME_RESULT_BOTH_LOSE;
  decide(game, result, api::RESULT_CAUSE_NO_SHOW);
}

void forfeit_no_shows(Round& round, const MatchStatuses& statuses) {
  for (int index = 0; index < round.games_size(); index += games_of_a_pairing) {
    forfeit_no_show(*round.mutable_games(index), round.games(index + 1), statuses);
    forfeit_no_show(*round.mutable_games(index + 1), round.games(index), statuses);
  }
}

Millis reminder_time(const Round& round) {
  return Millis(round.deadline()) - std::min(Millis(round.deadline() - round.starts_at()) / 4, earliest_reminder);
}

void keep_deadline(Tournament& tournament, const MatchStatuses& statuses, Millis now) {
  const int number = rounds_started(tournament);
  Round& round = *tournament.mutable_rounds(number - 1);
  const Millis deadline(round.deadline());
  if (now >= reminder_time(round) && now < deadline) round.set_reminded(true);
  if (round.overdue() || now < deadline) return;
  if (now - deadline > deadline_lateness) {
    const Millis later = now + std::min(deadline - Millis(round.starts_at()), longest_reprieve);
    round.set_deadline(later.count());
    round.set_reminded(false);
    log_act(tournament, now,
            fmt::format("The deadline of round {} passed while the server was down, and was put back to {}.", number,
                        time_in_words(later)));
    return;
  }
  round.set_overdue(true);
  forfeit_no_shows(round, statuses);
}

bool starts_at_once(const Tournament& tournament) {
  return has_begun(tournament) && tournament.settings().pace() == api::ROUND_PACE_AT_ONCE;
}

// False if the tournament has to wait.
bool move_on(Tournament& tournament, Millis now) {
  const bool too_few = remaining(tournament).size() < 2;
  if (next_round(tournament) == nullptr || (too_few && has_begun(tournament))) {
    close_tournament(tournament, api::TOURNAMENT_STAGE_FINISHED);
    return false;
  }
  const auto start = planned_start(tournament);
  if (start ? now < *start : !starts_at_once(tournament)) return false;
  if (too_few) {
    // Otherwise the second entry, whenever it came, would start it and shut out the rest.
    tournament.mutable_rounds(0)->clear_starts_at();
    log_act(tournament, now, "There were too few entrants to start on time. An organiser will start it.");
  }
  if (!may_start_round(tournament)) return false;
  start_round(tournament, now);
  return true;
}

}  // namespace

void take_results(Tournament& tournament, const MatchStatuses& statuses) {
  for (Round& round : *tournament.mutable_rounds()) {
    for (Game& game : *round.mutable_games()) {
      const MatchStatus* match = status_of(game, statuses);
      if (match == nullptr || match->stage() != api::STAGE_ENDED) continue;
      game.set_closed(true);
      if (decided(game) || match->result() == api::GAME_RESULT_UNSPECIFIED) continue;
      decide(game, match->result(), match->adjudicated() ? api::RESULT_CAUSE_RULING : api::RESULT_CAUSE_PLAYED);
    }
  }
}

void advance(Tournament& tournament, const MatchStatuses& statuses, Millis now) {
  if (is_over(tournament)) return;
  if (round_in_play(tournament) != nullptr) keep_deadline(tournament, statuses, now);
  // A round may be decided as it starts, by withdrawals.
  while (round_in_play(tournament) == nullptr) {
    if (!move_on(tournament, now)) return;
  }
}

std::optional<Millis> next_due(const Tournament& tournament) {
  if (is_over(tournament)) return std::nullopt;
  if (const Round* round = round_in_play(tournament)) {
    if (round->overdue()) return std::nullopt;
    return round->reminded() ? Millis(round->deadline()) : reminder_time(*round);
  }
  const bool lacks_pairings = !may_start_round(tournament) && remaining(tournament).size() >= 2;
  return lacks_pairings ? std::nullopt : planned_start(tournament);
}

std::optional<Millis> planned_start(const Tournament& tournament) {
  const Round* round = next_round(tournament);
  if (round == nullptr) return std::nullopt;
  if (round->starts_at() != 0) return Millis(round->starts_at());
  if (!has_begun(tournament) || tournament.settings().pace() != api::ROUND_PACE_AT_DEADLINE) return std::nullopt;
  return Millis(tournament.rounds(rounds_started(tournament) - 1).deadline());
}

Result<> may_start_round(const Tournament& tournament) {
  if (round_in_play(tournament) != nullptr) {
    return problem(Code::conflict, fmt::format("Round {} still has games with no result.", rounds_started(tournament)));
  }
  if (remaining(tournament).size() < 2) return problem(Code::conflict, "A round needs at least two entrants.");
  if (has_format(tournament, api::TOURNAMENT_FORMAT_OWN_PAIRINGS) && next_round(tournament)->games().empty()) {
    return problem(Code::conflict, "This round has no pairings yet.");
  }
  return {};
}

void start_round(Tournament& tournament, Millis now) {
  const int index = rounds_started(tournament);
  Round& round = *tournament.mutable_rounds(index);
  fix_times(tournament, round, now);
  if (has_format(tournament, api::TOURNAMENT_FORMAT_ROUND_ROBIN)) {
    tournament.mutable_settings()->set_rounds(round_robin_rounds(tournament.entrants_size()));
    pair_round_robin(tournament, round, index);
  } else if (has_format(tournament, api::TOURNAMENT_FORMAT_SWISS)) {
    pair_swiss(tournament, round, index);
  }
  for (const Entrant entrant : remaining(tournament)) {
    if (std::ranges::none_of(round.games(), [&](const Game& game) { return plays_in(game, entrant); })) {
      round.add_byes(entrant);
    }
  }
  forfeit_withdrawn(tournament, round);
  for (Game& game : *round.mutable_games()) {
    if (!decided(game)) game.set_match(new_match_id());
  }
  round.set_started(true);
  tournament.set_stage(api::TOURNAMENT_STAGE_RUNNING);
  if (std::cmp_less(tournament.rounds_size(), tournament.settings().rounds())) tournament.add_rounds();
}

void close_tournament(Tournament& tournament, api::TournamentStage stage) {
  if (next_round(tournament) != nullptr) tournament.mutable_rounds()->RemoveLast();
  tournament.set_stage(stage);
}

}  // namespace bivouac::tournament
