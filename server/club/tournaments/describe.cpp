#include "server/club/tournaments/describe.hpp"

#include <set>

#include "server/club/tournaments/standings.hpp"

namespace bivouac::tournament {
namespace {

void describe_game(const Round& round, const Game& game, const MatchStatuses& statuses, bool over,
                   api::Tournament::Game& shown) {
  shown.set_first(number_of(game.first()));
  shown.set_second(number_of(game.second()));
  shown.set_result(game.result());
  shown.set_cause(game.cause());
  const MatchStatus* match = status_of(game, statuses);
  if (match != nullptr) shown.set_match(game.match());
  if (decided(game) || !round.started()) return;
  shown.set_needs_ruling(!over && needs_ruling(round, game));
  shown.set_stage(match == nullptr ? api::STAGE_SEATING : match->stage());
  if (game.closed()) return;
  for (const Side side : both_sides) {
    if (!has_sat_down(game, side, statuses)) shown.add_absent(number_of(player_of(game, side)));
    if (match != nullptr && match->awaited(index_of(side))) shown.add_awaited(number_of(player_of(game, side)));
  }
}

void describe_round(const Round& round, const MatchStatuses& statuses, bool over, api::Tournament::Round& shown) {
  shown.set_starts_at(round.starts_at());
  shown.set_deadline(round.deadline());
  shown.set_started(round.started());
  shown.set_decided(decided(round));
  for (int index = 0; index < round.games_size(); ++index) {
    if (index % games_of_a_pairing == 0) shown.add_pairings();
    describe_game(round, round.games(index), statuses, over, *shown.mutable_pairings()->rbegin()->add_games());
  }
  for (const Entrant bye : round.byes()) shown.add_byes(number_of(bye));
}

// A name is never read as wording, whatever it holds.
std::string text_of(const Tournament::Act& act, const Names& names) {
  std::string text;
  std::string_view rest = act.wording();
  for (const UserId user : act.people()) {
    const std::size_t gap = rest.find("{}");
    text.append(rest.substr(0, gap)).append(names.at(user));
    rest = rest.substr(gap + 2);
  }
  return text.append(rest);
}

}  // namespace

std::vector<UserId> people_in(const Tournament& tournament) {
  std::set<UserId> people;
  for (const auto& entrant : tournament.entrants()) people.insert(entrant.user());
  for (const auto& act : tournament.log()) people.insert(act.people().begin(), act.people().end());
  return {people.begin(), people.end()};
}

api::Tournament describe(const Tournament& tournament, const MatchStatuses& statuses, const Names& names) {
  api::Tournament shown;
  shown.set_id(tournament.id());
  shown.set_club(tournament.club());
  shown.set_stage(tournament.stage());
  *shown.mutable_scenario() = tournament.scenario();
  *shown.mutable_settings() = tournament.settings();
  if (!tournament.rounds().empty()) shown.mutable_settings()->set_starts_at(tournament.rounds(0).starts_at());
  for (const auto& entrant : tournament.entrants()) {
    auto& listed = *shown.add_entrants();
    listed.set_number(shown.entrants_size());
    listed.set_name(names.at(entrant.user()));
    listed.set_withdrawn(entrant.withdrawn());
  }
  for (const Round& round : tournament.rounds()) {
    auto& listed = *shown.add_rounds();
    listed.set_number(shown.rounds_size());
    describe_round(round, statuses, is_over(tournament), listed);
  }
  for (Line& line : standings(tournament)) *shown.add_standings() = std::move(line);
  for (const UserId winner : winners_of(tournament)) shown.add_winners(number_of(*entrant_of(tournament, winner)));
  for (const api::TieBreak tie_break : tie_breaks_of(tournament.settings().format())) shown.add_tie_breaks(tie_break);
  for (const auto& act : tournament.log()) {
    auto& listed = *shown.add_log();
    listed.set_at(act.at());
    listed.set_text(text_of(act, names));
    listed.set_note(act.note());
  }
  return shown;
}

api::TournamentList::Row row_of(const Tournament& tournament) {
  api::TournamentList::Row row;
  row.set_id(tournament.id());
  row.set_name(tournament.settings().name());
  row.set_format(tournament.settings().format());
  row.set_stage(tournament.stage());
  row.set_battle(tournament.scenario().title());
  row.set_entrants(remaining(tournament).size());
  row.set_withdrawn(tournament.entrants_size() - row.entrants());
  row.set_round(rounds_started(tournament));
  row.set_rounds(tournament.settings().rounds());
  return row;
}

std::vector<UserId> winners_of(const Tournament& tournament) {
  std::vector<UserId> winners;
  if (tournament.stage() != api::TOURNAMENT_STAGE_FINISHED) return winners;
  for (const Line& line : standings(tournament)) {
    const Tournament::Entrant& entrant = entrant_at(tournament, entrant_in(line));
    if (line.place() == 1 && !entrant.unplaced()) winners.push_back(entrant.user());
  }
  return winners;
}

}  // namespace bivouac::tournament
