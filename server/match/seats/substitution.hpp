// T7, T8: a seat changes hands.
#pragma once

#include <string>

#include "server/match/model/transition.hpp"

namespace bivouac {

inline constexpr std::uint32_t max_handovers = 100;

// Invites a substitute, withdraws the invite, or seats a bot, whose level has been checked.
Change pass_on_seat(const Position& position, const Person& caller, const api::SubstitutionRequest& request,
                    Millis now);
// The same on the server's own word.
Change pass_to_bot(const Position& position, SeatIndex seat, const std::string& level, Millis now);
// T9: a guest who joins an account that plays for the other side gives up one such seat, to a bot if play has begun.
Change leave_crossed_seat(const Position& position, UserId guest, UserId account, const std::string& level, Millis now);

bool invites_substitute(const saved::Seat& seat, const std::string& invite);
void withdraw_substitute_invite(saved::Seat& seat);
// For one who brings the seat's invite for a substitute.
Change take_over(const Position& position, SeatIndex seat, const Person& caller, const api::TakeSeatRequest& request,
                 Millis now);

}  // namespace bivouac
