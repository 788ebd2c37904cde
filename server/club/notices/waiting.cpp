#include "server/club/notices/waiting.hpp"

#include <algorithm>
#include <array>

#include "server/match/conduct/describe.hpp"
#include "server/match/model/conduct_log.hpp"
#include "server/match/time/abandonment.hpp"

namespace bivouac {
namespace {

bool act_concerns(const api::Act& act, const saved::Header& header, UserId player) {
  constexpr std::array pressing{api::ACT_KIND_DRAW_OFFERED, api::ACT_KIND_PAUSE_OFFERED, api::ACT_KIND_PAUSED,
                                api::ACT_KIND_RESUME_ASKED, api::ACT_KIND_RESUMED,       api::ACT_KIND_FROZEN};
  const auto did_it = [&](Side side) {
    return header.sides(index_of(side)).id() == act.side() && among(players_of(header, side), player);
  };
  return !act.umpire().empty() ||
         (std::ranges::count(pressing, act.kind()) > 0 && std::ranges::none_of(both_sides, did_it));
}

}  // namespace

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

std::optional<api::Act> act_to_tell(const saved::Header& header, UserId player, std::uint32_t after) {
  std::optional<api::Act> newest;
  for (api::Act& act : acts_after(header, after)) {
    if (act_concerns(act, header, player)) newest = std::move(act);
  }
  return newest;
}

}  // namespace bivouac
