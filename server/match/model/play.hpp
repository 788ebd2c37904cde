#pragma once

#include <string_view>

#include "server/match/model/transition.hpp"

namespace bivouac {

// Why no order can be given in this match now, if that is so.
Result<> in_play(const Position& position);

// An order from a seat that last saw `seen_seq`.
Result<Transition> give_order(const Position& position, SeatIndex seat, const api::Order& order,
                              std::string_view request_id, std::uint32_t seen_seq, Millis now);
// For replaying a record, whose match may have been played before there were limits on its length.
Result<Transition> give_order_without_limits(const Position& position, SeatIndex seat, const api::Order& order,
                                             std::string_view request_id, std::uint32_t seen_seq, Millis now);

// Starts the game in a transition that fills the last seat.
void start_play(Transition& transition, const Position& before, Millis now);

// Ends the match for a reason that is not the rule set's, and lifts the fog.
Transition end_match(const Position& position, const Ending& ending, Millis now);

}  // namespace bivouac
