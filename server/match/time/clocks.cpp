#include "server/match/time/clocks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "server/match/model/conduct_log.hpp"
#include "server/match/time/holidays.hpp"
#include "server/match/time/length_in_words.hpp"

namespace bivouac {
namespace {

constexpr std::uint32_t min_bank_seconds = 10;

// A bot waits between its orders for the sake of its watchers, so it is not timed.
bool is_on_the_clock(const Position& position, Side side) {
  const saved::Header& header = *position.header;
  return header.has_clock() && position.progress.awaited(index_of(side)) && !paused(header) &&
         !left_to_bots(header, side);
}

}  // namespace

Result<> check_clock(const api::ClockSettings& clock) {
  const std::string most = length_in_words(max_clock_seconds);
  if (clock.bank_seconds() < min_bank_seconds || clock.bank_seconds() > max_clock_seconds) {
    return problem(Code::bad_request, fmt::format("The time for each side must be from {} to {}.",
                                                  length_in_words(min_bank_seconds), most));
  }
  if (clock.increment_seconds() > max_clock_seconds)
    return problem(Code::bad_request, fmt::format("The time added after each turn can be at most {}.", most));
  if (clock.holiday_seconds() > max_clock_seconds)
    return problem(Code::bad_request, fmt::format("A side can have at most {} of holiday.", most));
  return {};
}

bool by_correspondence(const saved::Header& header) {
  return std::chrono::seconds(header.clock().bank_seconds()) >= std::chrono::days(1);
}

bool clock_runs(const Position& position, Side side) {
  return is_on_the_clock(position, side) && !on_holiday(*position.header, side);
}

Millis time_left(const Position& position, Side side, Millis uptime) {
  const Millis bank(position.progress.banks_ms(index_of(side)));
  if (!clock_runs(position, side)) return bank;
  return bank - std::clamp(uptime - Millis(position.progress.banks_at()), Millis{}, bank);
}

std::optional<Millis> flag_falls_at(const Position& position, Side side, Moment moment) {
  if (!is_on_the_clock(position, side)) return std::nullopt;
  return moment.now + holiday_left(*position.header, side, moment.uptime) + time_left(position, side, moment.uptime);
}

std::optional<Millis> next_flag(const Position& position, Millis uptime) {
  std::optional<Millis> least;
  for (const Side side : both_sides) {
    if (clock_runs(position, side)) least = std::min(time_left(position, side, uptime), least.value_or(Millis::max()));
  }
  return least;
}

std::optional<Side> whose_turn_ended(const Position& before, const Position& after) {
  if (before.state == after.state) return std::nullopt;
  const Status was = before.state->status();
  const Status is = after.state->status();
  return was.turn != is.turn || was.in_turn != is.in_turn ? was.in_turn : std::nullopt;
}

bool same_clocks(const Position& one, const Position& other) {
  return std::ranges::equal(one.progress.banks_ms(), other.progress.banks_ms()) &&
         one.progress.banks_at() == other.progress.banks_at() &&
         std::ranges::all_of(both_sides, [&](Side side) { return clock_runs(one, side) == clock_runs(other, side); });
}

void add_to_bank(Transition& transition, Side side, Millis time) {
  saved::Progress& progress = transition.next.progress;
  progress.set_banks_ms(index_of(side), progress.banks_ms(index_of(side)) + time.count());
}

void keep_time(Transition& transition, const Position& before, Millis uptime) {
  Position& next = transition.next;
  if (!next.header->has_clock()) return;
  if (const auto side = whose_turn_ended(before, next); side && before.progress.turn() > 0)
    add_to_bank(transition, *side, std::chrono::seconds(next.header->clock().increment_seconds()));
  if (same_clocks(before, next)) return;
  for (const Side side : both_sides)
    add_to_bank(transition, side, time_left(before, side, uptime) - Millis(before.progress.banks_ms(index_of(side))));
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
                    fmt::format("The {} ran out of time. The {} won.", name(side), name(enemy_of(side)))};
  }
  return std::nullopt;
}

}  // namespace bivouac
