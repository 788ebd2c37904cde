#include "server/club/tournaments/news_wording.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "rules/core/phrases.hpp"
#include "server/club/clubs/tables.hpp"
#include "server/club/tournaments/rounds.hpp"
#include "server/club/tournaments/standings.hpp"

namespace bivouac::tournament {
namespace {

// So that a notice fits a chat message. Its link leads to the rest.
constexpr std::size_t most_items_listed = 8;

template <typename Item>
std::string some_of(const std::vector<Item>& items, const auto& in_words) {
  std::vector<std::string> listed;
  for (const Item& item : items) {
    if (listed.size() < most_items_listed) listed.push_back(in_words(item));
  }
  if (items.size() > listed.size()) listed.push_back(fmt::format("and {} more", items.size() - listed.size()));
  return fmt::format("{}", fmt::join(listed, "; "));
}

std::string points_in_words(double points) { return fmt::format("{} point{}", points, points == 1 ? "" : "s"); }

Announcement announcement_of(const Tournament& tournament, Topic topic, const std::string& headline, std::string text) {
  return {topic, fmt::format("{}: {}", tournament.settings().name(), headline), std::move(text),
          "/t/" + tournament.id()};
}

std::string leaders_in_words(ClubTables& tables, const Tournament& tournament, const std::vector<Line>& lines) {
  const auto in_words = [&](const Line& line) {
    const std::string name = name_of_user(tables, user_of(tournament, entrant_in(line)));
    return fmt::format("{}. {} ({})", line.place(), name, line.points());
  };
  return fmt::format("Standings: {}.", some_of(lines, in_words));
}

class NewsWriter {
 public:
  using Words = std::optional<Announcement>;

  NewsWriter(ClubTables& tables, const LoadedTournament& loaded, const TournamentItem& item, UserId reader)
      : tables_(tables),
        tournament_(loaded.tournament),
        statuses_(loaded.statuses),
        item_(item),
        reader_(reader),
        entrant_(entrant_of(tournament_, reader)) {}

  Words write() {
    using enum TournamentItem::Kind;
    if (item_.kind == withdrawn) return of_withdrawal();
    if (is_over(tournament_)) return std::nullopt;
    if (item_.kind == entries_open) return of_entries();
    if (item_.kind == round_over) return say("round {} is over", leaders());
    if (item_.kind == round_waits) return of_waiting_round();
    const Round* round = round_in_play(tournament_);
    if (round == nullptr || rounds_started(tournament_) != item_.round) return std::nullopt;
    if (item_.kind == ruling_needed) return of_rulings(*round);
    if (round->overdue()) return std::nullopt;
    if (reader_ == 0) return of_all_pairings(*round);
    if (!entrant_ || entrant_at(tournament_, *entrant_).withdrawn()) return std::nullopt;
    if (item_.kind == round_started) return of_own_pairing(*round, *entrant_);
    return item_.kind == new_deadline ? of_new_deadline(*round, *entrant_) : of_empty_seat(*round, *entrant_);
  }

 private:
  [[nodiscard]] Words of_entries() const {
    if (has_begun(tournament_)) return std::nullopt;
    return say("entries are open",
               fmt::format("Members may enter this tournament at {}.", tournament_.scenario().title()));
  }

  [[nodiscard]] Words of_withdrawal() const {
    if (takes_part(tournament_, reader_)) return std::nullopt;
    return say("you are out of the tournament",
               "You will not be paired again. The tournament's log says why, and its rounds show what became of your "
               "games.");
  }

  Words of_all_pairings(const Round& round) {
    std::vector<const Game*> pairings;
    for (int index = 0; index < round.games_size(); index += games_of_a_pairing) {
      if (!decided(round.games(index)) || !decided(round.games(index + 1))) pairings.push_back(&round.games(index));
    }
    const auto in_words = [&](const Game* game) {
      return fmt::format("{} v {}", name(game->first()), name(game->second()));
    };
    return say("round {} has started",
               fmt::format("{}. The deadline is {}.", some_of(pairings, in_words), deadline_of(round)));
  }

  Words of_own_pairing(const Round& round, Entrant entrant) {
    constexpr const char* headline = "round {} has started";
    const auto game = std::ranges::find(round.games(), entrant, &Game::first);
    if (game == round.games().end()) {
      if (std::ranges::count(round.byes(), entrant) == 0) return std::nullopt;
      return say(headline, fmt::format("You have a bye, which is worth {}.",
                                       points_in_words(tournament_.settings().bye_points())));
    }
    if (has_game_open(round, entrant)) {
      return say(headline,
                 fmt::format("You play {} twice, once on each side. Take your seats and finish both games by {}.",
                             name(game->second()), deadline_of(round)));
    }
    const auto forfeited = [&](const Game& one) {
      return plays_in(one, entrant) && one.cause() == api::RESULT_CAUSE_WITHDRAWAL &&
             one.result() == win_for(one.first() == entrant ? Side::first : Side::second);
    };
    if (std::ranges::count_if(round.games(), forfeited) < games_of_a_pairing) return std::nullopt;
    return say(headline, fmt::format("{} has withdrawn, so you win both games.", name(game->second())));
  }

  [[nodiscard]] Words of_new_deadline(const Round& round, Entrant entrant) const {
    if (!has_game_open(round, entrant)) return std::nullopt;
    return say("round {} has a new deadline", fmt::format("Finish your games by {}.", deadline_of(round)));
  }

  [[nodiscard]] Words of_empty_seat(const Round& round, Entrant entrant) const {
    const auto absent = [&](const Game& game) {
      return plays_in(game, entrant) && !decided(game) && !game.closed() &&
             !has_sat_down(game, game.first() == entrant ? Side::first : Side::second, statuses_);
    };
    if (!round.reminded() || std::ranges::none_of(round.games(), absent)) return std::nullopt;
    return say("take your seat in round {}",
               fmt::format("You forfeit each game in which you have not sat down by {}.", deadline_of(round)));
  }

  Words of_rulings(const Round& round) {
    const int games = count_unruled(round);
    if (games == 0 || !reader_organises()) return std::nullopt;
    return say("round {} needs a ruling",
               fmt::format("The round waits for {} with no result.", phrases::counted(games, "game")));
  }

  Words of_waiting_round() {
    if (rounds_started(tournament_) >= item_.round || round_in_play(tournament_) != nullptr || next_due(tournament_) ||
        !reader_organises())
      return std::nullopt;
    return say("round {} waits for you",
               may_start_round(tournament_) ? "An organiser must start it." : "An organiser must pair it.");
  }

  static bool has_game_open(const Round& round, Entrant entrant) {
    return std::ranges::any_of(round.games(),
                               [&](const Game& game) { return plays_in(game, entrant) && !decided(game); });
  }

  static std::string deadline_of(const Round& round) { return time_in_words(Millis(round.deadline())); }

  bool reader_organises() { return tables_.clubs().membership(tournament_.club(), reader_).is_at_least(Role::umpire); }
  std::string name(Entrant entrant) { return name_of_user(tables_, user_of(tournament_, entrant)); }
  std::string leaders() { return leaders_in_words(tables_, tournament_, standings(tournament_)); }

  // A {} in the headline stands for the round's number.
  [[nodiscard]] Announcement say(const char* headline, std::string text) const {
    return announcement_of(tournament_, topic_of_item(item_), fmt::format(fmt::runtime(headline), item_.round),
                           std::move(text));
  }

  ClubTables& tables_;
  const Tournament& tournament_;
  const MatchStatuses& statuses_;
  const TournamentItem& item_;
  UserId reader_;
  std::optional<Entrant> entrant_;
};

}  // namespace

int count_unruled(const Round& round) {
  return static_cast<int>(
      std::ranges::count_if(round.games(), [&](const Game& game) { return needs_ruling(round, game); }));
}

std::optional<Announcement> words_of_news(ClubTables& tables, const LoadedTournament& loaded,
                                          const TournamentItem& item, UserId reader) {
  return NewsWriter(tables, loaded, item, reader).write();
}

Announcement word_of_calling_off(const Tournament& tournament) {
  return announcement_of(tournament, Topic::results, "called off", "An organiser has called the tournament off.");
}

std::vector<std::pair<UserId, Announcement>> final_places(ClubTables& tables, const Tournament& tournament) {
  const std::vector<Line> lines = standings(tournament);
  const std::string table = leaders_in_words(tables, tournament, lines);
  std::vector<std::pair<UserId, Announcement>> places;
  const auto tell = [&](UserId reader, std::string text) {
    places.emplace_back(reader, announcement_of(tournament, Topic::results, "final standings", std::move(text)));
  };
  tell(0, table);
  for (const Line& line : lines) {
    if (entrant_at(tournament, entrant_in(line)).withdrawn()) continue;
    tell(user_of(tournament, entrant_in(line)),
         fmt::format("You finished in place {} of {}, with {}. {}", line.place(), tournament.entrants_size(),
                     points_in_words(line.points()), table));
  }
  return places;
}

}  // namespace bivouac::tournament
