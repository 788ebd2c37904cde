#include "server/club/tournaments/organising.hpp"

#include <fmt/format.h>

#include <set>

#include "rules/core/options.hpp"
#include "rules/core/terms.hpp"
#include "server/base/user_text.hpp"
#include "server/club/clubs/visit.hpp"
#include "server/club/tournaments/rounds.hpp"
#include "server/match/time/clocks.hpp"

namespace bivouac::tournament {
namespace {

constexpr std::chrono::seconds usual_round = std::chrono::days(7);
// A form gives times in whole minutes, so "now" is a little in the past.
constexpr Millis leeway_for_now = std::chrono::minutes(1);

Result<> check_time(std::string_view what, Millis time, Millis earliest, Millis now) {
  if (time < earliest) return problem(Code::bad_request, fmt::format("{} must be in the future.", what));
  if (time > now + furthest_time) return problem(Code::bad_request, fmt::format("{} must be within a year.", what));
  return {};
}

Result<> check_length(Millis length) {
  if (length >= shortest_round && length <= longest_round) return {};
  return problem(Code::bad_request, "A round lasts from 10 seconds to 90 days, from its start to its deadline.");
}

// With every default filled in.
Result<api::TournamentSettings> checked_settings(api::TournamentSettings settings) {
  const auto name = checked_line(settings.name(), "A tournament's name", max_name_characters);
  if (!name) return failure(name);
  settings.set_name(*name);
  if (settings.format() == api::TOURNAMENT_FORMAT_UNSPECIFIED || !api::TournamentFormat_IsValid(settings.format())) {
    return problem(Code::bad_request, "Choose a format: a round robin, a Swiss or your own pairings.");
  }
  if (settings.format() == api::TOURNAMENT_FORMAT_ROUND_ROBIN) {
    settings.clear_rounds();
  } else if (settings.rounds() < 1 || settings.rounds() > max_rounds) {
    return problem(Code::bad_request, fmt::format("A tournament has from 1 to {} rounds.", max_rounds));
  }
  if (!api::RoundPace_IsValid(settings.pace())) return problem(Code::bad_request, "There is no such pace.");
  if (settings.pace() == api::ROUND_PACE_UNSPECIFIED) settings.set_pace(api::ROUND_PACE_AT_ONCE);
  if (!settings.has_bye_points()) {
    settings.set_bye_points(settings.format() == api::TOURNAMENT_FORMAT_SWISS ? games_of_a_pairing : 0);
  }
  if (settings.bye_points() > games_of_a_pairing) return problem(Code::bad_request, "A bye is worth 0, 1 or 2 points.");
  if (settings.round_seconds() == 0) settings.set_round_seconds(usual_round.count());
  if (const auto fits = check_length(std::chrono::seconds(settings.round_seconds())); !fits) return failure(fits);
  if (const auto clock = settings.has_clock() ? check_clock(settings.clock()) : Result<>(); !clock) {
    return failure(clock);
  }
  return settings;
}

Result<Round*> numbered_round(Tournament& tournament, int number) {
  if (const auto on = still_on(tournament); !on) return failure(on);
  if (number >= 1 && number <= tournament.rounds_size()) return tournament.mutable_rounds(number - 1);
  return problem(Code::not_found, fmt::format("There is no round {} yet.", number));
}

Result<> move_start(Tournament& tournament, Round& round, int number, Millis start, const Asker& asker) {
  if (round.started()) return problem(Code::conflict, fmt::format("Round {} has started already.", number));
  round.set_starts_at(start.count());
  if (start == Millis(0)) {
    log_act(tournament, asker.now, fmt::format("{{}} took away the start time of round {}.", number), {asker.user});
    return {};
  }
  if (const auto fits = check_time("The start", start, asker.now - leeway_for_now, asker.now); !fits) return fits;
  log_act(tournament, asker.now, fmt::format("{{}} set the start of round {} to {}.", number, time_in_words(start)),
          {asker.user});
  return {};
}

// Whoever is not seated by the deadline forfeits, so an organiser who plays could win by cutting a round short.
Result<> check_not_cut_short(const Tournament& tournament, Millis length, const Asker& asker) {
  const Millis least =
      std::min<Millis>(std::chrono::seconds(tournament.settings().round_seconds()), std::chrono::days(1));
  if (length >= least || !takes_part(tournament, asker.user)) return {};
  return problem(Code::forbidden,
                 "You play in this tournament, so only another organiser can make a round that short.");
}

bool has_game_left(const Tournament& tournament, const Round& round, UserId user) {
  const auto entrant = entrant_of(tournament, user);
  return entrant && std::ranges::any_of(round.games(),
                                        [&](const Game& game) { return !decided(game) && plays_in(game, *entrant); });
}

Result<> move_deadline(Tournament& tournament, Round& round, int number, Millis deadline, const Asker& asker) {
  if (decided(round)) return problem(Code::conflict, fmt::format("Round {} is over.", number));
  if (round.started() && deadline < Millis(round.deadline()) && has_game_left(tournament, round, asker.user)) {
    return problem(Code::forbidden,
                   "You have a game in this round, so only another organiser can bring its deadline forward.");
  }
  round.set_deadline(deadline.count());
  round.set_overdue(false);
  round.set_reminded(false);
  if (deadline == Millis(0) && !round.started()) return {};
  if (const auto fits = check_time("The deadline", deadline, asker.now + Millis(1), asker.now); !fits) return fits;
  log_act(tournament, asker.now,
          fmt::format("{{}} set the deadline of round {} to {}.", number, time_in_words(deadline)), {asker.user});
  return {};
}

void log_ruling(Tournament& tournament, const Game& game, const api::GameRuling& ruling, const std::string& note,
                const Asker& asker) {
  std::vector<UserId> people{asker.user, user_of(tournament, game.first()), user_of(tournament, game.second())};
  const char* verdict = ruling.result() == api::GAME_RESULT_DRAW ? "a draw" : "both lose";
  if (const auto winner = winner_of(ruling.result())) {
    verdict = "{} wins";
    people.push_back(user_of(tournament, player_of(game, *winner)));
  }
  const std::string wording =
      fmt::format("{{}} {} game {} of {{}} against {{}} in round {}: {}.", decided(game) ? "corrected" : "ruled on",
                  ruling.game(), ruling.round(), verdict);
  log_act(tournament, asker.now, wording, people).set_note(note);
}

}  // namespace

Result<> set_up(Tournament& tournament, const api::TournamentSettings& settings, const Battle& battle, Millis now) {
  if (has_begun(tournament)) return problem(Code::conflict, "The settings cannot change after the first round starts.");
  auto checked = checked_settings(settings);
  if (!checked) return failure(checked);
  if (const auto room = room_for(settings.format(), tournament.entrants_size()); !room) return room;
  const api::ScenarioInfo& scenario = battle.scenario->info();
  const auto options = settle_options(scenario, settings.options());
  if (!options) return problem(Code::bad_request, options.error());

  Round& first = tournament.rounds().empty() ? *tournament.add_rounds() : *tournament.mutable_rounds(0);
  if (settings.starts_at() != first.starts_at()) {
    const auto fits = check_time("The start", Millis(settings.starts_at()), now - leeway_for_now, now);
    if (settings.starts_at() != 0 && !fits) return fits;
    first.set_starts_at(settings.starts_at());
    first.clear_deadline();
  }
  if (settings.format() != api::TOURNAMENT_FORMAT_OWN_PAIRINGS) first.clear_games();
  checked->clear_starts_at();
  *checked->mutable_options() = options_as_json(scenario, *options);
  *tournament.mutable_settings() = *std::move(checked);
  *tournament.mutable_scenario() = info_under(*battle.scenario, *options);
  tournament.mutable_scenario()->clear_briefing();
  return {};
}

Result<> set_times(Tournament& tournament, int number, const api::RoundTimes& times, const Asker& asker) {
  const auto found = numbered_round(tournament, number);
  if (!found) return failure(found);
  Round& round = **found;
  if (times.has_starts_at() && times.starts_at() != round.starts_at()) {
    if (const auto moved = move_start(tournament, round, number, Millis(times.starts_at()), asker); !moved)
      return moved;
  }
  if (times.has_deadline() && times.deadline() != round.deadline()) {
    const auto moved = move_deadline(tournament, round, number, Millis(times.deadline()), asker);
    if (!moved) return moved;
  }
  if (round.started() || round.deadline() == 0) return {};
  const Millis length = Millis(round.deadline()) - planned_start(tournament).value_or(asker.now);
  if (const auto fits = check_length(length); !fits) return fits;
  return check_not_cut_short(tournament, length, asker);
}

Result<> set_pairings(Tournament& tournament, int number, const std::vector<std::pair<Entrant, Entrant>>& pairs) {
  if (!has_format(tournament, api::TOURNAMENT_FORMAT_OWN_PAIRINGS)) {
    return problem(Code::conflict, "This tournament makes its own pairings.");
  }
  const auto found = numbered_round(tournament, number);
  if (!found) return failure(found);
  Round& round = **found;
  if (round.started()) return problem(Code::conflict, fmt::format("Round {} has started already.", number));
  round.clear_games();
  std::set<Entrant> paired;
  for (const auto& [one, other] : pairs) {
    if (!paired.insert(one).second || !paired.insert(other).second) {
      return problem(Code::bad_request, fmt::format("Pairing {} names someone who is paired already.",
                                                    round.games_size() / games_of_a_pairing + 1));
    }
    add_pairing(round, one, other);
  }
  return {};
}

Result<> start_now(Tournament& tournament, int number, const Asker& asker) {
  const auto found = numbered_round(tournament, number);
  if (!found) return failure(found);
  if ((*found)->started()) return {};
  if (const auto ready = may_start_round(tournament); !ready) return ready;
  start_round(tournament, asker.now);
  const Round& round = tournament.rounds(number - 1);
  if (const auto fair = check_not_cut_short(tournament, Millis(round.deadline() - round.starts_at()), asker); !fair)
    return fair;
  log_act(tournament, asker.now, fmt::format("{{}} started round {}.", number), {asker.user});
  return {};
}

Result<> give_ruling(Tournament& tournament, const MatchStatuses& statuses, const api::GameRuling& ruling,
                     const Asker& asker) {
  if (tournament.stage() == api::TOURNAMENT_STAGE_CALLED_OFF) return still_on(tournament);
  if (ruling.result() == api::GAME_RESULT_UNSPECIFIED || !api::GameResult_IsValid(ruling.result())) {
    return problem(Code::bad_request, "Choose a result.");
  }
  const auto note = checked_remark(ruling.note(), "A note", max_note_characters);
  if (!note) return failure(note);
  const auto within = [](std::uint32_t number, int count) { return number >= 1 && std::cmp_less_equal(number, count); };
  if (!within(ruling.round(), rounds_started(tournament))) {
    return problem(Code::not_found, fmt::format("Round {} has not started.", ruling.round()));
  }
  Round& round = *tournament.mutable_rounds(static_cast<int>(ruling.round()) - 1);
  if (!within(ruling.pairing(), round.games_size() / games_of_a_pairing) ||
      !within(ruling.game(), games_of_a_pairing)) {
    return problem(Code::not_found, "That round has no such game. Pairings and their two games count from 1.");
  }
  Game& game = *round.mutable_games(static_cast<int>((ruling.pairing() - 1) * games_of_a_pairing + ruling.game() - 1));
  if (game.result() == ruling.result()) return {};
  const auto winner = winner_of(ruling.result());
  const bool concedes = winner && user_of(tournament, player_of(game, enemy_of(*winner))) == asker.user;
  if (!concedes && is_own_game(tournament, game, statuses, asker.user)) {
    return problem(Code::forbidden, "Nobody rules on their own game, except to concede it. Ask another organiser.");
  }
  log_ruling(tournament, game, ruling, *note, asker);
  decide(game, ruling.result(), api::RESULT_CAUSE_RULING);
  return {};
}

Result<> finish_early(Tournament& tournament, const Asker& asker) {
  if (tournament.stage() == api::TOURNAMENT_STAGE_FINISHED) return {};
  if (const auto on = still_on(tournament); !on) return on;
  if (!has_begun(tournament)) return problem(Code::conflict, "This tournament has not started, but can be called off.");
  if (round_in_play(tournament) == nullptr) {
    close_tournament(tournament, api::TOURNAMENT_STAGE_FINISHED);
    log_act(tournament, asker.now, "{} finished the tournament early.", {asker.user});
  } else if (next_round(tournament) != nullptr) {
    tournament.mutable_rounds()->RemoveLast();
    tournament.mutable_settings()->set_rounds(tournament.rounds_size());
    log_act(tournament, asker.now, fmt::format("{{}} made round {} the last.", tournament.rounds_size()), {asker.user});
  }
  return {};
}

Result<> call_off_tournament(Tournament& tournament, const Asker& asker) {
  if (tournament.stage() == api::TOURNAMENT_STAGE_CALLED_OFF) return {};
  if (const auto on = still_on(tournament); !on) return on;
  close_tournament(tournament, api::TOURNAMENT_STAGE_CALLED_OFF);
  log_act(tournament, asker.now, "{} called the tournament off.", {asker.user});
  return {};
}

}  // namespace bivouac::tournament
