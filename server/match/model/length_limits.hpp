// What keeps a match, and so its journal, from growing for ever. Neither limit can be hurried on an opponent: a turn
// passes only when both sides have played it, and a side's orders are counted against that side alone.
#pragma once

#include <cstdint>
#include <optional>

#include "server/match/model/transition.hpp"

namespace bivouac {

// Above any scenario's own last turn.
inline constexpr std::uint32_t max_turns_of_a_match = 300;
inline constexpr std::uint32_t turns_of_warning = 50;
inline constexpr std::uint32_t max_orders_of_a_side = 20'000;
inline constexpr std::uint32_t orders_of_warning = 2000;

Ending ending_for_length();
Ending ending_for_orders(const Battle& battle, Side loser);

// Counts the order that `transition` carries out, and announces the last turn once that is near.
void count_towards_limits(Transition& transition, const Position& before, Side side);
// How the match must now end, if it has reached a limit.
std::optional<Ending> ending_at_limit(const Position& position);
// For a record, whose match may have begun before it had limits: whether it has gone far enough to end in this way.
bool could_end_at_limit(const Position& position, std::string_view reason, std::optional<Side> winner);

// The side's orders that are left, rounded up to a hundred; 0 until they are few. Hidden orders count too, so only the
// side itself may be told.
std::uint32_t orders_left_warning(const Position& position, Side side);

}  // namespace bivouac
