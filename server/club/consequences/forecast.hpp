// Puts into words how a person's affairs differ after an act.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <vector>

#include "bivouac/v1/consequences.pb.h"
#include "rules/core/phrases.hpp"
#include "server/club/consequences/affairs.hpp"

namespace bivouac {

// Follows a sentence about games that are lost, of which `rated` are rated.
inline std::string rated_losses(int rated) {
  if (rated == 0) return "";
  return rated == 1 ? " That is 1 rated loss." : fmt::format(" That is {} rated losses.", rated);
}

struct Forecast {
  ClubTables& tables;
  UserId reader;
  const Affairs& before;
  const Affairs& after;
  // The subject's, less those whose end has been told.
  std::vector<OpenGame> games;
  api::Consequences told;

  template <typename... Values>
  void say(fmt::format_string<Values...> sentence, Values&&... values) {
    told.add_sentences(fmt::format(sentence, std::forward<Values>(values)...));
  }

  [[nodiscard]] UserId subject() const { return before.person.id; }
  // This and the next begin a sentence about the subject.
  [[nodiscard]] std::string who() const { return subject() == reader ? "You" : before.person.name; }
  // Such as "Your game" and "Bob's 2 games".
  [[nodiscard]] std::string their(int count, const std::string& thing) const {
    return fmt::format("{} {}", subject() == reader ? "Your" : before.person.name + "'s",
                       count == 1 ? thing : phrases::counted(count, thing));
  }

  [[nodiscard]] int count_games(const auto& which) const {
    return static_cast<int>(std::ranges::count_if(games, which));
  }
};

void describe_tournament_changes(Forecast& forecast);
void describe_account_changes(Forecast& forecast);
void describe_club_changes(Forecast& forecast);

}  // namespace bivouac
