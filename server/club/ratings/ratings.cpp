#include "server/club/ratings/ratings.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

#include "server/base/job_runner.hpp"
#include "server/club/ratings/eligibility.hpp"
#include "server/match/model/conduct_log.hpp"
#include "server/match/time/abandonment.hpp"

namespace bivouac {
namespace {

constexpr std::string_view rating_job = "rating";
constexpr int games_rated_at_once = 50;
constexpr std::chrono::duration<double> idle_period = std::chrono::weeks(1);

GameScore opposite(GameScore score) { return static_cast<GameScore>(2 - std::to_underlying(score)); }

// The first side's. Walking away is no way out of a loss: a game that is archived is lost by the side that it waited
// for.
std::optional<GameScore> score_at_end(const MatchEvent& event) {
  const saved::Header& header = *event.before->header;
  if (ending_counts(event.after.progress)) {
    const std::string& winner = event.after.progress.outcome().winner();
    if (winner.empty()) return GameScore::draw;
    return winner == header.sides(0).id() ? GameScore::win : GameScore::loss;
  }
  const saved::Progress& before = event.before->progress;
  const bool archived = archives_at(header, before).value_or(Millis::max()) <= event.moment.now;
  if (!archived || paused(header) || before.awaited(0) == before.awaited(1)) return std::nullopt;
  return before.awaited(0) ? GameScore::loss : GameScore::win;
}

void rate_player(ClubTables& tables, const GameToRate& game, StoredRating player, const StoredRating& opponent,
                 GameScore score) {
  // The account may have been deleted since the game ended.
  if (!has_account(tables, player.user)) return;
  const glicko::Strength before = strength_at(player, game.ended_at);
  const glicko::Game played{strength_at(opponent, game.ended_at), std::to_underlying(score) / 2.0};
  player.strength = glicko::after_games(before, {&played, 1});
  player.title = game.title;
  player.played_at = game.ended_at;
  ++player.games.at(std::to_underlying(score));
  tables.ratings().save(player);
  tables.ratings().add_result({player.user, opponent.user, game.match, score, whole_points(before.rating),
                               whole_points(player.strength.rating), game.ended_at});
}

void rate_game(ClubTables& tables, const GameToRate& game) {
  const auto rating_of = [&](UserId user) {
    return tables.ratings().rating(user, game.battle).value_or(StoredRating{.user = user, .battle = game.battle});
  };
  const StoredRating first = rating_of(game.players[0]);
  const StoredRating second = rating_of(game.players[1]);
  rate_player(tables, game, first, second, game.score);
  rate_player(tables, game, second, first, opposite(game.score));
}

JobRunner::Again rate_queued_games(ClubTables& tables, Millis now) {
  for (int rated = 0; rated < games_rated_at_once; ++rated) {
    const auto game = tables.ratings().dequeue();
    if (!game) return std::nullopt;
    rate_game(tables, *game);
  }
  return now;
}

}  // namespace

Ratings::Ratings(const ClubContext& context) {
  context.jobs.handle(rating_job, [&store = context.store](const Job& job, Done<JobRunner::Again> done) {
    store.transact<JobRunner::Again>([due = job.due](ClubTables& tables) { return rate_queued_games(tables, due); },
                                     std::move(done));
  });
}

void update_ratings(ClubTables& tables, MatchKey key, const MatchEvent& event) {
  if (!event.before || !event.before->playing()) return;
  const saved::Header& header = *event.after.header;
  const bool first_handover = has_changed_hands(header) && !has_changed_hands(*event.before->header);
  const auto score = event.after.ended() ? score_at_end(event) : std::nullopt;
  if (!first_handover && !score) return;
  const auto players = rated_players(tables, *event.before);
  if (!players) return;
  if (first_handover) tables.ratings().note_first_players(key, *players);
  if (!score) return;
  tables.ratings().enqueue({.match = key,
                            .battle = header.scenario_id(),
                            .title = header.title(),
                            .players = *players,
                            .score = *score,
                            .ended_at = event.moment.now});
  // One for each match, so that two matches which end together wait for no common row.
  tables.jobs().schedule(rating_job, header.id(), event.moment.now);
}

void forget_ratings(ClubTables& tables, UserId user) {
  while (const auto game = tables.ratings().dequeue()) rate_game(tables, *game);
  tables.ratings().forget(user);
}

glicko::Strength strength_at(const StoredRating& rating, Millis time) {
  return glicko::after_rest(rating.strength, std::max(time - rating.played_at, Millis()) / idle_period);
}

int whole_points(double points) { return static_cast<int>(std::lround(points)); }

}  // namespace bivouac
