// What an act does to tournaments, and to somebody's part in them.
#include <fmt/ranges.h>

#include "server/club/consequences/forecast.hpp"
#include "server/club/tournaments/describe.hpp"
#include "server/club/tournaments/match_changes.hpp"

namespace bivouac {
namespace tournament {
namespace {

// The subject's games of the round that was in play.
void describe_forfeits(Forecast& forecast, const LoadedTournament& before, const Tournament& after) {
  const int last = rounds_started(before.tournament) - 1;
  const Entrant leaver = *entrant_of(after, forecast.subject());
  int lost = 0;
  int rated = 0;
  int left_open = 0;
  for (int index = 0; index < after.rounds(last).games_size(); ++index) {
    const Game& game = after.rounds(last).games(index);
    if (!plays_in(game, leaver) || decided(before.tournament.rounds(last).games(index))) continue;
    if (!decided(game)) {
      left_open += is_in_play(game, before.statuses) ? 0 : 1;
      continue;
    }
    const auto is_this = [&](const OpenGame& open) { return open.match.header->id() == game.match(); };
    ++lost;
    rated += forecast.count_games([&](const OpenGame& open) { return open.rated && is_this(open); }) > 0 ? 1 : 0;
    std::erase_if(forecast.games, is_this);
  }
  const std::string& name = after.settings().name();
  if (lost > 0) {
    forecast.say("{} will forfeit {} in {}.{}", forecast.who(), phrases::counted(lost, "game"), name,
                 rated_losses(rated));
  }
  if (left_open > 0) {
    forecast.say("{} against you in {} will stay open, since nobody rules on their own game.",
                 forecast.their(left_open, "game"), name);
  }
}

bool ends_with_this_round(const Tournament& tournament) {
  return has_begun(tournament) && (next_round(tournament) == nullptr || remaining(tournament).size() < 2);
}

void describe_withdrawal(Forecast& forecast, const LoadedTournament& before, const Tournament& after) {
  const std::string& name = after.settings().name();
  if (!has_begun(before.tournament)) return forecast.say("{} will no longer be entered in {}.", forecast.who(), name);
  forecast.say("{} will be withdrawn from {}, and ranked below everyone who stays. Results so far will stand.",
               forecast.who(), name);
  describe_forfeits(forecast, before, after);
  if (has_format(after, api::TOURNAMENT_FORMAT_ROUND_ROBIN) && next_round(before.tournament) != nullptr &&
      remaining(after).size() >= 2) {
    forecast.say("{} will also forfeit any games in the later rounds of {}.", forecast.who(), name);
  }
}

void describe_finish(Forecast& forecast, const Tournament& finished) {
  std::vector<std::string> winners;
  for (const UserId user : winners_of(finished)) {
    winners.push_back(user == forecast.reader ? "you" : name_of_user(forecast.tables, user));
  }
  const std::string& name = finished.settings().name();
  if (winners.empty()) return forecast.say("{} will finish for good, with no winner.", name);
  forecast.say("{} will finish for good, and {} will {}.", name, fmt::to_string(fmt::join(winners, " and ")),
               winners.size() == 1 ? "win it" : "share first place");
}

void describe_calling_off(Forecast& forecast, const LoadedTournament& after) {
  forecast.say("{} will be called off for good, and have no winner.", after.tournament.settings().name());
  const auto closed = static_cast<int>(match_changes_of(forecast.tables, after).closings.size());
  if (closed > 0) forecast.say("{} will be closed before the start.", phrases::counted(closed, "game"));
  const Round* round = round_in_play(after.tournament);
  if (round == nullptr) return;
  const auto goes_on = [&](const Game& game) { return !decided(game) && is_in_play(game, after.statuses); };
  if (const auto playing = static_cast<int>(std::ranges::count_if(round->games(), goes_on)); playing > 0) {
    forecast.say("{} in play will go on.", phrases::counted(playing, "game"));
  }
}

void describe_course(Forecast& forecast, const Tournament& before, const LoadedTournament& loaded) {
  const Tournament& after = loaded.tournament;
  if (is_over(before)) return;
  if (after.stage() == api::TOURNAMENT_STAGE_FINISHED) return describe_finish(forecast, after);
  if (after.stage() == api::TOURNAMENT_STAGE_CALLED_OFF) return describe_calling_off(forecast, loaded);
  const int round = rounds_started(after);
  const std::string& name = after.settings().name();
  if (round > rounds_started(before)) {
    forecast.say("Round {} of {} will start at once.", round, name);
  } else if (ends_with_this_round(after) && !ends_with_this_round(before)) {
    forecast.say("Round {} will be the last. {} will finish for good once that round has all its results.", round,
                 name);
  }
}

}  // namespace
}  // namespace tournament

void describe_tournament_changes(Forecast& forecast) {
  for (const auto& [id, before] : forecast.before.tournaments) {
    const tournament::LoadedTournament& after = forecast.after.tournaments.at(id);
    if (tournament::takes_part(before.tournament, forecast.subject()) &&
        !tournament::takes_part(after.tournament, forecast.subject())) {
      tournament::describe_withdrawal(forecast, before, after.tournament);
    }
    tournament::describe_course(forecast, before.tournament, after);
  }
}

}  // namespace bivouac
