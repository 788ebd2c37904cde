#include "server/match/time/holidays.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "server/match/model/conduct_log.hpp"
#include "server/match/model/play.hpp"
#include "server/match/time/length_in_words.hpp"

namespace bivouac {
namespace {

constexpr Millis standard_holidays = std::chrono::days(14);
constexpr std::uint32_t min_holiday_seconds = 3600;

std::uint32_t whole_seconds(Millis time) {
  return static_cast<std::uint32_t>(std::chrono::floor<std::chrono::seconds>(time).count());
}

Change begin_holiday(const Position& position, const std::vector<Side>& sides, Millis wanted, Moment moment) {
  const saved::Header& header = *position.header;
  if (const auto open = in_play(position); !open) return failure(open);
  const Millis allowance = holiday_allowance(header);
  if (allowance == Millis{}) return problem(Code::conflict, "This game has no holidays. You may ask for a pause.");

  Transition transition = begin_transition(position);
  saved::Conduct& conduct = edit_conduct(transition);
  for (const Side side : sides) {
    saved::SideConduct& own = conduct_of(conduct, side);
    const Millis spent = Millis(own.holiday_spent_ms()) - holiday_left(header, side, moment.uptime);
    const Millis length = std::min(wanted, allowance - spent);
    if (whole_seconds(length) == 0) return problem(Code::conflict, "Your side has used all its holidays in this game.");
    own.set_holiday_spent_ms((spent + length).count());
    own.set_holiday_until_uptime((moment.uptime + length).count());
    own.set_holiday_until((moment.now + length).count());
    log_act(conduct, api::ACT_KIND_HOLIDAY_BEGAN, moment.now, side).set_seconds(whole_seconds(length));
  }
  return transition;
}

}  // namespace

Millis holiday_allowance(const saved::Header& header) {
  const api::ClockSettings& clock = header.clock();
  if (clock.has_holiday_seconds()) return std::chrono::seconds(clock.holiday_seconds());
  return by_correspondence(header) ? standard_holidays : Millis{};
}

bool on_holiday(const saved::Header& header, Side side) { return conduct_of(header, side).holiday_until() != 0; }

Millis holiday_left(const saved::Header& header, Side side, Millis uptime) {
  return std::max(Millis(conduct_of(header, side).holiday_until_uptime()) - uptime, Millis{});
}

api::Conduct::Holiday holiday_of(const saved::Header& header, Side side) {
  const saved::SideConduct& own = conduct_of(header, side);
  api::Conduct::Holiday holiday;
  holiday.set_side(header.sides(index_of(side)).id());
  holiday.set_allowance_seconds(whole_seconds(holiday_allowance(header) - Millis(own.holiday_spent_ms())));
  holiday.set_until(own.holiday_until());
  return holiday;
}

Result<> check_holiday(const api::HolidayRequest& request) {
  if (request.seconds() >= min_holiday_seconds) return {};
  return problem(Code::bad_request, fmt::format("A holiday lasts at least {}.", length_in_words(min_holiday_seconds)));
}

Change go_on_holiday(const Position& position, const Person& caller, const api::HolidayRequest& request,
                     Moment moment) {
  const auto sides = sides_led_by(*position.header, caller.id);
  if (!sides) return failure(sides);
  if (const auto fits = check_holiday(request); !fits) return failure(fits);
  return begin_holiday(position, *sides, std::chrono::seconds(request.seconds()), moment);
}

Change join_holiday(const Position& position, UserId user, Millis end, Moment moment) {
  auto sides = sides_led_by(*position.header, user);
  if (!sides) return failure(sides);
  std::erase_if(*sides, [&](Side side) { return conduct_of(*position.header, side).holiday_spent_ms() > 0; });
  if (sides->empty() || end <= moment.now) return std::nullopt;
  return begin_holiday(position, *sides, end - moment.now, moment);
}

Change come_back(const Position& position, const Person& caller, Moment moment) {
  auto sides = sides_led_by(*position.header, caller.id);
  if (!sides) return failure(sides);
  if (const auto open = in_play(position); !open) return failure(open);
  std::erase_if(*sides, [&](Side side) { return !on_holiday(*position.header, side); });
  if (sides->empty()) return std::nullopt;
  Transition transition = begin_transition(position);
  for (const Side side : *sides) end_holiday(transition, side, moment);
  return transition;
}

void end_holiday(Transition& transition, Side side, Moment moment) {
  const Millis unused = holiday_left(*transition.next.header, side, moment.uptime);
  saved::Conduct& conduct = edit_conduct(transition);
  saved::SideConduct& own = conduct_of(conduct, side);
  own.set_holiday_spent_ms(std::max<std::int64_t>(own.holiday_spent_ms() - unused.count(), 0));
  own.clear_holiday_until_uptime();
  own.clear_holiday_until();
  log_act(conduct, api::ACT_KIND_HOLIDAY_ENDED, moment.now, side);
}

}  // namespace bivouac
