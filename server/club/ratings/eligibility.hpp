// Which games are rated.
#pragma once

#include <optional>
#include <string_view>

#include "server/club/tables.hpp"
#include "server/match/model/position.hpp"

namespace bivouac {

struct Unrated {
  std::string_view reason;   // for programs
  std::string_view because;  // completes "Unrated: …"
};

inline constexpr Unrated for_want_of_account{"guest", "both players need an account from the start."};

// Nothing if the game is rated or, before its end, would be as things stand.
std::optional<Unrated> why_unrated(ClubTables& tables, const Position& match);
bool has_account(ClubTables& tables, UserId user);

// For a guest who signs up or logs in: the games that they are playing stay unrated, or they could wait to see who
// wins.
void keep_guests_games_unrated(ClubTables& tables, UserId guest);

}  // namespace bivouac
