// T8, T9: nobody takes what one side knows to the other.
#pragma once

#include "server/match/model/position.hpp"

namespace bivouac {

// T9, for a seat that is free.
Result<> check_sides_apart(const saved::Header& header, SeatIndex seat, UserId user);
// T8 and T9, for a substitute.
Result<> check_unspoiled(const saved::Header& header, const saved::Progress& progress, SeatIndex seat, UserId user);
// T9: a seat of the guest's that would put the account which they join on both sides.
std::optional<SeatIndex> crossed_seat(const saved::Header& header, UserId guest, UserId account);

}  // namespace bivouac
