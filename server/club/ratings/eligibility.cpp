#include "server/club/ratings/eligibility.hpp"

#include <algorithm>

#include "server/club/match_pages.hpp"
#include "server/club/people_tables.hpp"
#include "server/club/ratings/tables.hpp"
#include "server/match/model/conduct_log.hpp"

namespace bivouac {

bool has_account(ClubTables& tables, UserId user) {
  const auto person = tables.people().person(user);
  return person && person->account;
}

void keep_guests_games_unrated(ClubTables& tables, UserId guest) {
  constexpr int matches_at_once = 100;
  for (std::optional before = above_every_key; before;) {
    const MatchPage page = matches_of_user(tables, guest, false, matches_at_once, *before);
    for (const auto& [key, header, progress] : page.matches) {
      if (progress.stage() == api::STAGE_PLAYING && holds_seat(header, guest))
        tables.ratings().note_begun_by_guest(key);
    }
    before = page.next;
  }
}

std::optional<Unrated> why_unrated(ClubTables& tables, const Position& match) {
  const saved::Header& header = *match.header;
  const auto any_seat = [&](auto holds) { return std::ranges::any_of(header.seats(), holds); };
  if (any_seat([](const saved::Seat& seat) { return !seat.bot().empty(); }))
    return Unrated{"bot", "a bot plays in it."};
  if (header.fixed_dice()) return Unrated{"fixed_dice", "its dice are fixed."};
  if (header.has_broadcast() && header.broadcast().delay_turns() == 0) {
    return Unrated{"broadcast", "it is broadcast live."};
  }
  if (header.seats_size() > header.sides_size()) return Unrated{"team", "it is played in teams."};
  if (any_seat([](const saved::Seat& seat) { return seat.handovers() > 0; })) {
    return Unrated{"substitute", "a seat has changed hands."};
  }
  if (header.seats(0).user() != 0 && header.seats(0).user() == header.seats(1).user()) {
    return Unrated{"one_person", "one person plays both sides."};
  }
  if (match.ended() && !ending_counts(match.progress)) {
    return Unrated{"not_played", "it was not played to a result."};
  }
  if (any_seat([&](const saved::Seat& seat) { return taken(seat) && !has_account(tables, seat.user()); }) ||
      tables.ratings().begun_by_guest(header.id())) {
    return for_want_of_account;
  }
  return std::nullopt;
}

}  // namespace bivouac
