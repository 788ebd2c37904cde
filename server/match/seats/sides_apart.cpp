#include "server/match/seats/sides_apart.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace bivouac {
namespace {

Side side_of_seat(const saved::Header& header, SeatIndex seat) { return static_cast<Side>(header.seats(seat).side()); }

// Somebody who plays a team game alone has no secret to keep from themselves.
bool is_shared_team_game(const saved::Header& header, std::initializer_list<UserId> one_person) {
  const auto is_another = [&](UserId user) { return std::ranges::count(one_person, user) == 0; };
  return header.seats_size() > header.sides_size() && std::ranges::any_of(users_of(header), is_another);
}

// One of the seats of somebody else who would still be on both sides once this one had been taken.
const saved::Seat* held_on_both_sides(const saved::Header& header, SeatIndex taking) {
  const auto stays = [&](const saved::Seat& seat) {
    return &seat != &header.seats(taking) && holder_or_reserved(seat) != 0;
  };
  for (const saved::Seat& seat : header.seats()) {
    const auto faces_it = [&](const saved::Seat& other) {
      return stays(other) && other.side() != seat.side() && holder_or_reserved(other) == holder_or_reserved(seat);
    };
    if (stays(seat) && std::ranges::any_of(header.seats(), faces_it)) return &seat;
  }
  return nullptr;
}

}  // namespace

Result<> check_sides_apart(const saved::Header& header, SeatIndex seat, UserId user) {
  if (!is_shared_team_game(header, {user})) return {};
  const Side enemy = enemy_of(side_of_seat(header, seat));
  if (plays_for(header, user, enemy)) {
    return problem(Code::forbidden,
                   fmt::format("You have sat with the {}, and nobody may play on both sides of a team game.",
                               header.sides(index_of(enemy)).name()));
  }
  if (const saved::Seat* both = held_on_both_sides(header, seat)) {
    return problem(Code::conflict,
                   fmt::format("{} sits on both sides of this team game, so nobody else can join it.", both->name()));
  }
  return {};
}

// Anybody may have watched a broadcast with no name, so only those who have played on this side are known to be safe.
Result<> check_unspoiled(const saved::Header& header, const saved::Progress& progress, SeatIndex seat, UserId user) {
  const Side side = side_of_seat(header, seat);
  if (plays_for(header, user, enemy_of(side))) {
    return problem(Code::forbidden, "You have seen the other side's view of this game, so you cannot take this seat.");
  }
  if (header.has_broadcast() && progress.stage() == api::STAGE_PLAYING && !plays_for(header, user, side)) {
    return problem(Code::forbidden,
                   "This game is broadcast with nothing hidden, so a seat can pass only to a teammate or a bot.");
  }
  return check_sides_apart(header, seat, user);
}

std::optional<SeatIndex> crossed_seat(const saved::Header& header, UserId guest, UserId account) {
  if (guest == account) return std::nullopt;
  const bool shared = is_shared_team_game(header, {guest, account});
  for (SeatIndex seat = 0; seat < header.seats_size(); ++seat) {
    // T8 bars a substitute from the other side in any game.
    if (!shared && header.seats(seat).handovers() == 0) continue;
    const Side side = side_of_seat(header, seat);
    const auto is_the_accounts = [&](SeatIndex own) { return header.seats(own).user() == account; };
    if (holder_or_reserved(header.seats(seat)) == guest && plays_for(header, account, enemy_of(side)) &&
        std::ranges::none_of(seats_of(header, side), is_the_accounts))
      return seat;
  }
  return std::nullopt;
}

}  // namespace bivouac
