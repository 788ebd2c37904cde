#include "server/club/notices/waiting.hpp"

#include <algorithm>

#include "server/match/model/conduct_log.hpp"
#include "server/match/time/abandonment.hpp"

namespace bivouac {

std::vector<UserId> players_of(const saved::Header& header, Side side) {
  std::vector<UserId> players;
  for (const saved::Seat& seat : header.seats()) {
    if (std::cmp_equal(seat.side(), index_of(side)) && seat.user() != 0 && seat.bot().empty())
      players.push_back(seat.user());
  }
  return players;
}

bool worth_calling(const Position& position, Side side, Moment moment) {
  if (!position.playing() || !position.progress.awaited(index_of(side)) || paused(*position.header)) return false;
  const Millis question_due(position.progress.question_due());
  if (question_due != Millis{} && question_due - moment.uptime < least_time_to_come) return false;
  return !position.header->has_clock() || clock_runs(position, side);
}

std::vector<UserId> players_to_call(const Position& position, Side side, Moment moment) {
  std::vector<UserId> players;
  if (!worth_calling(position, side, moment)) return players;
  for (const SeatIndex index : seats_of(*position.header, side)) {
    const saved::Seat& seat = position.header->seats(index);
    if (seat.bot().empty() && position.awaits(index)) players.push_back(seat.user());
  }
  return players;
}

std::optional<Millis> until_reminder(const Position& position, Side side, Moment moment) {
  if (!position.header->has_clock() || !worth_calling(position, side, moment)) return std::nullopt;
  const Millis bank(position.progress.banks_ms(index_of(side)));
  if (bank < least_time_to_come) return std::nullopt;
  return std::max(time_left(position, side, moment.uptime) - std::min(bank / 4, earliest_reminder), Millis{});
}

std::optional<Millis> until_warning(const Position& position, Moment moment) {
  const auto due = archives_at(*position.header, position.progress);
  return due ? std::optional(std::max(*due - warning_of_archiving - moment.now, Millis{})) : std::nullopt;
}

}  // namespace bivouac
