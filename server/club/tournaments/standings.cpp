#include "server/club/tournaments/standings.hpp"

#include <algorithm>
#include <functional>
#include <span>

namespace bivouac::tournament {
namespace {

using Meeting = api::Tournament::Meeting;

double points_for(api::GameResult result, Side side) {
  if (result == api::GAME_RESULT_DRAW) return 0.5;
  return result == win_for(side) ? 1 : 0;
}

const Meeting* meeting_with(const Line& line, std::uint32_t opponent) {
  const auto found = std::ranges::find(line.meetings(), opponent, &Meeting::opponent);
  return found == line.meetings().end() ? nullptr : &*found;
}

void count_game(Line& line, Entrant opponent, double points) {
  line.set_points(line.points() + points);
  if (points == 1) {
    line.set_wins(line.wins() + 1);
  } else if (points > 0) {
    line.set_draws(line.draws() + 1);
  } else {
    line.set_losses(line.losses() + 1);
  }
  const auto found = std::ranges::find(*line.mutable_meetings(), number_of(opponent), &Meeting::opponent);
  Meeting& meeting = found == line.mutable_meetings()->end() ? *line.add_meetings() : *found;
  meeting.set_opponent(number_of(opponent));
  meeting.set_points(meeting.points() + points);
  meeting.set_games(meeting.games() + 1);
}

// In the order of entry, without places or tie-breaks.
std::vector<Line> scores(const Tournament& tournament) {
  std::vector<Line> lines(tournament.entrants_size());
  for (Entrant entrant = 0; entrant < lines.size(); ++entrant) lines[entrant].set_entrant(number_of(entrant));
  for (const Round& round : tournament.rounds()) {
    for (const Game& game : round.games()) {
      if (!decided(game)) continue;
      for (const Side side : both_sides) {
        count_game(lines[player_of(game, side)], player_of(game, enemy_of(side)), points_for(game.result(), side));
      }
    }
    for (const Entrant entrant : round.byes()) {
      lines[entrant].set_byes(lines[entrant].byes() + 1);
      lines[entrant].set_points(lines[entrant].points() + tournament.settings().bye_points());
    }
  }
  return lines;
}

// It parts only a group in which everyone has met everyone else.
double head_to_head(const Line& line, std::span<const Line> tied) {
  double points = 0;
  for (const Line& one : tied) {
    for (const Line& other : tied) {
      if (&one == &other) continue;
      const Meeting* meeting = meeting_with(one, other.entrant());
      if (meeting == nullptr) return 0;
      if (&one == &line) points += meeting->points();
    }
  }
  return points;
}

class Ranking {
 public:
  explicit Ranking(const Tournament& tournament) : tournament_(tournament), scores_(scores(tournament)) {}

  [[nodiscard]] std::vector<Line> by(const std::vector<api::TieBreak>& tie_breaks) const {
    std::vector<Line> lines = scores_;
    const auto unplaced = std::ranges::stable_partition(
        lines, [this](const Line& line) { return !entrant_at(tournament_, entrant_in(line)).unplaced(); });
    const std::size_t placed = lines.size() - unplaced.size();
    part(std::span(lines).first(placed), 1, &Line::points, tie_breaks);
    part(std::span(lines).subspan(placed), placed + 1, &Line::points, tie_breaks);
    return lines;
  }

 private:
  // Sorts a group whose best has `place`, and hands each run of equals to the next tie-break.
  void part(std::span<Line> group, std::uint32_t place, const std::function<double(const Line&)>& figure,
            std::span<const api::TieBreak> tie_breaks) const {
    std::ranges::stable_sort(group, std::greater(), figure);
    while (!group.empty()) {
      const auto equals = std::ranges::count(group, figure(group.front()), figure);
      const std::span<Line> tied = group.first(equals);
      for (Line& line : tied) line.set_place(place);
      if (!tie_breaks.empty()) {
        for (Line& line : tied) line.add_tie_breaks(value_of(tie_breaks.front(), line, tied));
        part(tied, place, [](const Line& line) { return *line.tie_breaks().rbegin(); }, tie_breaks.subspan(1));
      }
      place += equals;
      group = group.subspan(equals);
    }
  }

  // In Buchholz and Sonneborn-Berger, a bye counts as a pairing with an opponent who has one's own points.
  [[nodiscard]] double value_of(api::TieBreak tie_break, const Line& line, std::span<const Line> tied) const {
    if (tie_break == api::TIE_BREAK_HEAD_TO_HEAD) return head_to_head(line, tied);
    if (tie_break == api::TIE_BREAK_WINS) return line.wins();
    const bool buchholz = tie_break == api::TIE_BREAK_BUCHHOLZ;
    double sum = line.points() * line.byes() * (buchholz ? 1 : tournament_.settings().bye_points());
    for (const Meeting& meeting : line.meetings()) {
      const std::uint32_t pairings = (meeting.games() + 1) / games_of_a_pairing;
      sum += scores_[meeting.opponent() - 1].points() * (buchholz ? pairings : meeting.points());
    }
    return sum;
  }

  const Tournament& tournament_;
  std::vector<Line> scores_;
};

}  // namespace

// In a round robin, those with equal points have equal Buchholz.
std::vector<api::TieBreak> tie_breaks_of(api::TournamentFormat format) {
  if (format == api::TOURNAMENT_FORMAT_ROUND_ROBIN) {
    return {api::TIE_BREAK_HEAD_TO_HEAD, api::TIE_BREAK_SONNEBORN_BERGER, api::TIE_BREAK_WINS};
  }
  return {api::TIE_BREAK_BUCHHOLZ, api::TIE_BREAK_SONNEBORN_BERGER, api::TIE_BREAK_HEAD_TO_HEAD, api::TIE_BREAK_WINS};
}

std::vector<Line> standings(const Tournament& tournament) {
  return Ranking(tournament).by(tie_breaks_of(tournament.settings().format()));
}

}  // namespace bivouac::tournament
