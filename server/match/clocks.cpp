#include "server/match/clocks.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace bivouac {
namespace {

constexpr std::uint32_t min_bank_seconds = 10;
constexpr std::uint32_t max_clock_seconds = 60 * 24 * 3600;

}  // namespace

Result<> check_clock(const api::ClockSettings& clock) {
  if (clock.bank_seconds() >= min_bank_seconds &&
      std::max(clock.bank_seconds(), clock.increment_seconds()) <= max_clock_seconds)
    return {};
  return problem(Code::bad_request,
                 fmt::format("A clock needs bankSeconds from {0} to {1}, and incrementSeconds from 0 to {1}.",
                             min_bank_seconds, max_clock_seconds));
}

// A bot waits between its orders for the sake of its watchers, so it is not timed.
bool clock_runs(const Position& position, Side side) {
  const auto human = [&](const kept::Seat& seat) {
    return std::cmp_equal(seat.side(), index_of(side)) && seat.bot().empty();
  };
  return position.header->has_clock() && position.progress.awaited(index_of(side)) &&
         std::ranges::any_of(position.header->seats(), human);
}

Millis time_left(const Position& position, Side side, Millis uptime) {
  const Millis bank(position.progress.banks_ms(index_of(side)));
  if (!clock_runs(position, side)) return bank;
  return bank - std::clamp(uptime - Millis(position.progress.banks_at()), Millis{}, bank);
}

std::optional<Millis> next_flag(const Position& position, Millis uptime) {
  std::optional<Millis> least;
  for (const Side side : both_sides) {
    if (clock_runs(position, side)) least = std::min(time_left(position, side, uptime), least.value_or(Millis::max()));
  }
  return least;
}

void keep_time(Transition& transition, const Position& before, Millis uptime) {
  Position& next = transition.next;
  if (!next.header->has_clock()) return;
  const Status was = before.state->status();
  const Status is = next.state->status();
  const bool new_turn = was.turn != is.turn || was.in_turn != is.in_turn;
  if (!new_turn && std::ranges::equal(before.progress.awaited(), next.progress.awaited())) return;
  for (const Side side : both_sides) {
    Millis bank = time_left(before, side, uptime);
    if (new_turn && was.in_turn == side) bank += std::chrono::seconds(next.header->clock().increment_seconds());
    next.progress.set_banks_ms(index_of(side), bank.count());
  }
  next.progress.set_banks_at(uptime.count());
}

std::optional<Ending> loss_on_time(const Position& position, Millis uptime) {
  const auto out = [&](Side side) {
    return clock_runs(position, side) && time_left(position, side, uptime) == Millis{};
  };
  const auto name = [&](Side side) { return position.header->sides(index_of(side)).name(); };
  if (out(Side::first) && out(Side::second)) return Ending{std::nullopt, "time", "Both sides ran out of time."};
  for (const Side side : both_sides) {
    if (out(side))
      return Ending{enemy_of(side), "time",
                    fmt::format("{} ran out of time. {} won.", name(side), name(enemy_of(side)))};
  }
  return std::nullopt;
}

}  // namespace bivouac
