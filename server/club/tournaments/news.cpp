#include "server/club/tournaments/news.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "server/club/clubs/tables.hpp"
#include "server/club/notices/queue.hpp"
#include "server/club/tournaments/rounds.hpp"
#include "server/club/tournaments/standings.hpp"

namespace bivouac::tournament {
namespace {

// So that a notice fits a chat message. Its link leads to the rest.
constexpr std::size_t most_items_listed = 8;

std::string some_of(std::vector<std::string> items) {
  if (items.size() > most_items_listed) {
    const std::size_t more = items.size() - most_items_listed;
    items.resize(most_items_listed);
    items.push_back(fmt::format("and {} more", more));
  }
  return fmt::format("{}", fmt::join(items, "; "));
}

std::string points_in_words(double points) { return fmt::format("{} point{}", points, points == 1 ? "" : "s"); }

class NewsWriter {
 public:
  NewsWriter(ClubTables& tables, const LoadedTournament& loaded, Millis now)
      : tables_(tables), before_(loaded.stored), after_(loaded.tournament), statuses_(loaded.statuses), now_(now) {}

  void tell_all() {
    if (before_.id().empty()) {
      tell_club(Topic::invitations, "entries are open",
                fmt::format("Members may enter this tournament at {}.", after_.scenario().title()));
    }
    for (int index = 0; index < rounds_started(after_); ++index) tell_of_round(index);
    if (has_begun(before_)) tell_those_withdrawn();
    if (before_.stage() == after_.stage()) return;
    if (after_.stage() == api::TOURNAMENT_STAGE_FINISHED) tell_final_places();
    if (after_.stage() != api::TOURNAMENT_STAGE_CALLED_OFF) return;
    const std::string text = "An organiser has called the tournament off.";
    tell_club(Topic::results, "called off", text);
    for (const Entrant entrant : remaining(after_)) tell(user_of(after_, entrant), Topic::results, "called off", text);
  }

 private:
  void tell_of_round(int index) {
    const Round& round = after_.rounds(index);
    const int number = index + 1;
    if (index >= rounds_started(before_)) return tell_pairings(round, number);
    const Round& was = before_.rounds(index);
    if (is_over(after_)) return;
    if (decided(round)) {
      if (!decided(was)) tell_round_over(number);
      return;
    }
    if (round.deadline() != was.deadline()) {
      tell_new_deadline(round, number);
    } else if (round.reminded() && !was.reminded()) {
      remind_absent(round, number);
    }
    if (count_unruled(round) > count_unruled(was)) ask_for_rulings(round, number);
  }

  void tell_those_withdrawn() {
    for (const Entrant entrant : remaining(before_)) {
      if (!entrant_at(after_, entrant).withdrawn()) continue;
      tell(user_of(after_, entrant), Topic::results, "you are out of the tournament",
           "You will not be paired again. The tournament's log says why, and its rounds show what became of your "
           "games.");
    }
  }

  void tell_pairings(const Round& round, int number) {
    if (decided(round)) return;
    const std::string headline = fmt::format("round {} has started", number);
    const std::string deadline = time_in_words(Millis(round.deadline()));
    std::vector<std::string> pairings;
    for (int index = 0; const Game& game : round.games()) {
      const bool leads = index++ % games_of_a_pairing == 0;
      const UserId player = user_of(after_, game.first());
      if (!decided(game)) {
        if (leads) pairings.push_back(fmt::format("{} v {}", name(game.first()), name(game.second())));
        tell(player, Topic::invitations, headline,
             fmt::format("You play {} twice, once on each side. Take your seats and finish both games by {}.",
                         name(game.second()), deadline));
      } else if (game.result() == api::GAME_RESULT_FIRST_WINS) {
        tell(player, Topic::invitations, headline,
             fmt::format("{} has withdrawn, so you win both games.", name(game.second())));
      }
    }
    for (const Entrant bye : round.byes()) {
      tell(user_of(after_, bye), Topic::invitations, headline,
           fmt::format("You have a bye, which is worth {}.", points_in_words(after_.settings().bye_points())));
    }
    tell_club(Topic::invitations, headline, fmt::format("{}. The deadline is {}.", some_of(pairings), deadline));
  }

  void tell_new_deadline(const Round& round, int number) {
    std::set<Entrant> playing;
    for (const Game& game : round.games()) {
      if (!decided(game)) playing.insert({game.first(), game.second()});
    }
    for (const Entrant entrant : playing) {
      tell(user_of(after_, entrant), Topic::reminders, fmt::format("round {} has a new deadline", number),
           fmt::format("Finish your games by {}.", time_in_words(Millis(round.deadline()))));
    }
  }

  void remind_absent(const Round& round, int number) {
    std::set<Entrant> absent;
    for (const Game& game : round.games()) {
      for (const Side side : both_sides) {
        if (decided(game) || game.closed() || has_sat_down(game, side, statuses_)) continue;
        absent.insert(player_of(game, side));
      }
    }
    for (const Entrant entrant : absent) {
      tell(user_of(after_, entrant), Topic::reminders, fmt::format("take your seat in round {}", number),
           fmt::format("You forfeit each game in which you have not sat down by {}.",
                       time_in_words(Millis(round.deadline()))));
    }
  }

  static std::ptrdiff_t count_unruled(const Round& round) {
    return std::ranges::count_if(round.games(), [&](const Game& game) { return needs_ruling(round, game); });
  }

  void ask_for_rulings(const Round& round, int number) {
    const auto games = count_unruled(round);
    tell_organisers(fmt::format("round {} needs a ruling", number),
                    fmt::format("The round waits for {} game{} with no result.", games, games == 1 ? "" : "s"));
  }

  void tell_round_over(int number) {
    tell_club(Topic::results, fmt::format("round {} is over", number), leaders());
    if (round_in_play(after_) != nullptr || next_due(after_)) return;
    tell_organisers(fmt::format("round {} waits for you", number + 1),
                    may_start_round(after_) ? "An organiser must start it." : "An organiser must pair it.");
  }

  void tell_final_places() {
    const std::string table = leaders();
    tell_club(Topic::results, "final standings", table);
    for (const Line& line : standings(after_)) {
      if (entrant_at(after_, entrant_in(line)).withdrawn()) continue;
      tell(user_of(after_, entrant_in(line)), Topic::results, "final standings",
           fmt::format("You finished in place {} of {}, with {}. {}", line.place(), after_.entrants_size(),
                       points_in_words(line.points()), table));
    }
  }

  std::string leaders() {
    std::vector<std::string> lines;
    for (const Line& line : standings(after_)) {
      lines.push_back(fmt::format("{}. {} ({})", line.place(), name(entrant_in(line)), line.points()));
    }
    return fmt::format("Standings: {}.", some_of(lines));
  }

  std::string name(Entrant entrant) { return name_of_user(tables_, user_of(after_, entrant)); }

  [[nodiscard]] Announcement announcement(Topic topic, const std::string& headline, const std::string& text) const {
    return {topic, fmt::format("{}: {}", after_.settings().name(), headline), text, "/t/" + after_.id()};
  }
  void tell(UserId user, Topic topic, const std::string& headline, const std::string& text) {
    queue_person_news(tables_, user, announcement(topic, headline, text), now_);
  }
  void tell_organisers(const std::string& headline, const std::string& text) {
    for (const Membership& member : tables_.clubs().members(after_.club())) {
      if (member.is_at_least(Role::umpire)) tell(member.user, Topic::reminders, headline, text);
    }
  }
  void tell_club(Topic topic, const std::string& headline, const std::string& text) {
    queue_club_news(tables_, after_.club(), announcement(topic, headline, text), now_);
  }

  ClubTables& tables_;
  const Tournament& before_;
  const Tournament& after_;
  const MatchStatuses& statuses_;
  Millis now_;
};

}  // namespace

void queue_tournament_news(ClubTables& tables, const LoadedTournament& loaded, Millis now) {
  NewsWriter(tables, loaded, now).tell_all();
}

}  // namespace bivouac::tournament
