// How the seats of a side share its phases: who is ready, and whose step can be taken back. The rules know only sides.
#pragma once

#include <optional>

#include "server/match/model/position.hpp"

namespace bivouac {

// What a seat's order comes to in a match with teams.
struct TeamOrder {
  // Absent if nothing changes but the seat's readiness.
  std::optional<api::Order> for_rules;
  // Absent for a standing order.
  std::optional<saved::Readiness> readiness;
};

// Refuses what the seat may not order although its side might. It reads the side's view and what that side is told
// beside it, and no more. What it passes on to the rules is still theirs to refuse.
Ruled<TeamOrder> read_team_order(const Position& position, SeatIndex seat, const api::View& view,
                                 const api::Order& order);

// T3: why a match without teams has no use for `notReady`.
Refusal nobody_to_wait_for();

// For any match, with teams or without.
Ruled<api::Preview> preview_order(const Position& position, SeatIndex seat, const api::View& view,
                                  const api::Order& draft);

// T6.
Ruled<> check_captain(const Position& position, SeatIndex seat, std::string_view to_do_what);

bool awaits_person(const Position& position, Side side);
// Whether a team's seat is awaited that was not.
bool calls_new_seat(const Position& before, const Position& next);

// Decides which seats are awaited as the game starts.
void start_teamwork(Position& position);
// Brings `next` up to date with an order that has been carried out.
void follow_teamwork(Position& next, const Position& before, SeatIndex seat, const TeamOrder& order);

}  // namespace bivouac
