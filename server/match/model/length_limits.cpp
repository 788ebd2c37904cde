#include "server/match/model/length_limits.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "server/match/model/conduct_log.hpp"

namespace bivouac {
namespace {

constexpr const char* length_reason = "too_long";
constexpr const char* orders_reason = "too_many_orders";

std::uint32_t orders_left(const Position& position, Side side) {
  const auto& given = position.progress.orders_given();
  return max_orders_of_a_side -
         std::min(index_of(side) < given.size() ? given[index_of(side)] : 0, max_orders_of_a_side);
}

}  // namespace

Ending ending_for_length() {
  return {std::nullopt, length_reason,
          "The game reached the limit on its turns with neither side beaten, and is drawn."};
}

Ending ending_for_orders(const Battle& battle, Side loser) {
  const auto name = [&](Side side) { return battle.scenario->info().sides(index_of(side)).name(); };
  return {enemy_of(loser), orders_reason,
          fmt::format("The {} used up all the orders that a side may give in one game. The {} won.", name(loser),
                      name(enemy_of(loser)))};
}

void count_towards_limits(Transition& transition, const Position& before, Side side) {
  Position& next = transition.next;
  if (!next.playing()) return;
  // The enemy's order asked for an answer, and has paid for it.
  if (!before.question() || next.question()) {
    auto& given = *next.progress.mutable_orders_given();
    given.Resize(both_sides.size(), 0);
    ++given[index_of(side)];
  }
  // A match that was past this point before there were limits gets the whole warning too.
  const std::uint32_t turn = next.progress.turn();
  if (turn != before.progress.turn() && turn + turns_of_warning > max_turns_of_a_match &&
      next.header->conduct().last_turn() == 0) {
    edit_conduct(transition).set_last_turn(turn + turns_of_warning - 1);
  }
}

std::optional<Ending> ending_at_limit(const Position& position) {
  if (!position.playing()) return std::nullopt;
  for (const Side side : both_sides) {
    if (orders_left(position, side) == 0) return ending_for_orders(*position.battle, side);
  }
  const std::uint32_t last_turn = position.header->conduct().last_turn();
  return last_turn != 0 && position.progress.turn() > last_turn ? std::optional(ending_for_length()) : std::nullopt;
}

bool could_end_at_limit(const Position& position, std::string_view reason, std::optional<Side> winner) {
  if (winner) return reason == orders_reason && orders_left(position, enemy_of(*winner)) == 0;
  return reason == length_reason && position.progress.turn() > max_turns_of_a_match;
}

std::uint32_t orders_left_warning(const Position& position, Side side) {
  const std::uint32_t left = orders_left(position, side);
  return position.playing() && left <= orders_of_warning ? (left + 99) / 100 * 100 : 0;
}

}  // namespace bivouac
