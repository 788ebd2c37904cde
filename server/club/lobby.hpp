#pragma once

#include <string>

#include "server/club/pages/pages.hpp"
#include "server/club/tables.hpp"
#include "server/match/live/matches.hpp"

namespace bivouac {

inline constexpr int matches_a_page = 24;
// The first page of a user's matches has every unfinished one, up to this many.
inline constexpr int max_unfinished_listed = 500;

// Reads a request's `before`, which is the `next` of the page before. Without one, it is above every key.
Result<std::int64_t> page_mark(std::string_view before);

// The pages that list matches.
class Lobby {
 public:
  Lobby(ClubStore& store, ChangeHints& hints, Pages& pages, const Matches& matches);

  // `before` is the `next` of the page before, or empty.
  [[nodiscard]] Result<PageSource> live(const std::string& before) const;
  // Only that user may be given it.
  [[nodiscard]] Result<PageSource> mine(UserId user, const std::string& before) const;

  void changed(const Position& match);

 private:
  [[nodiscard]] PageSource page(std::string key, std::vector<ChangeHint> topics,
                                std::function<api::MatchList(ClubTables&)> list) const;

  ClubStore& store_;
  Pages& pages_;
  const Matches& matches_;
};

}  // namespace bivouac
