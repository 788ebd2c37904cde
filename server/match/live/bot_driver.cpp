#include "server/match/live/bot_driver.hpp"

#include "server/match/model/conduct_log.hpp"
#include "server/match/model/play.hpp"
#include "server/match/model/teamwork.hpp"

namespace bivouac {
namespace {

// At the standard pace, this is as fast as a person's rate limit allows.
constexpr int unseen_orders_a_pace = 7;

// Of the seats of this one's side that the game waits for, the next that a bot holds.
std::optional<SeatIndex> next_awaited_bot(const Position& position, SeatIndex seat) {
  for (const SeatIndex other : seats_of(*position.header, position.side(seat))) {
    if (other > seat && position.awaits(other) && !position.header->seats(other).bot().empty()) return other;
  }
  return std::nullopt;
}

}  // namespace

void BotDriver::wake() {
  const Position& position = match_.position;
  if (!plays_here_ || match_.faults.frozen() || paused(*position.header)) return;
  for (SeatIndex seat = 0; seat < position.header->seats_size() && !busy_; ++seat) {
    if (!position.awaits(seat) || position.header->seats(seat).bot().empty()) continue;
    busy_ = true;
    timer_ = match_.context.loop.after(pause_before_order(), [this, seat] { think(seat); });
  }
}

// Nobody is kept waiting for an order that they cannot see. But where no person plays, nothing else holds the game
// back.
Millis BotDriver::pause_before_order() const {
  const BotPace& pace = match_.context.bot_pace;
  const bool watched = presence_.attendance() != Attendance();
  if (!bots_alone(*match_.position.header)) return watched && last_step_was_seen_ ? pace.with_people : Millis{};
  return watched && !last_step_was_seen_ ? pace.alone / unseen_orders_a_pace : pace.alone;
}

void BotDriver::think(SeatIndex seat) {
  if (!bots_alone(*match_.position.header)) return choose(seat, [](const Result<>&) {});
  match_.context.lone_bots.add([this, owner = match_.owner, seat](const Done<>& thought) {
    if (const auto alive = owner.lock()) choose(seat, thought);
  });
}

void BotDriver::choose(SeatIndex seat, const Done<>& thought) {
  const Position& position = match_.position;
  const std::string& level = position.header->seats(seat).bot();
  if (!position.awaits(seat) || level.empty()) return carry_on({});
  advisor_.ask_bot(seat, level,
                   [this, seat, thought, seen = position.seq(position.viewer(seat))](const Result<api::Order>& chosen) {
                     thought({});
                     chosen ? give(seat, seen, *chosen) : carry_on(failure(chosen));
                   });
}

void BotDriver::give(SeatIndex seat, std::uint32_t seen, const api::Order& order) {
  const Result<bool> hinders = advisor_.hinders_teammates(seat, order);
  if (!hinders) return carry_on(failure(hinders));
  // A bot holds back an order that would cut its teammates short. The next change to the match wakes it.
  if (*hinders) {
    if (const auto next = next_awaited_bot(match_.position, seat)) return think(*next);
    busy_ = !awaits_person(match_.position, match_.position.side(seat));
    if (!busy_) return;
  }
  const auto make = [&loop = match_.context.loop, seat, seen, order](const Position& position) -> RulesWork {
    return [&position, seat, seen, order, now = loop.now()]() -> Change {
      // While it thought, a substitute may have taken its seat, or a teammate the ground that it wanted.
      if (position.header->seats(seat).bot().empty()) return std::nullopt;
      auto given = give_order(position, seat, order, "", seen, now);
      if (!given && position.seq(position.viewer(seat)) != seen) return std::nullopt;
      return given;
    };
  };
  commit_(make, [this](const Result<>& result) { carry_on(result); });
}

void BotDriver::carry_on(const Result<>& result) {
  const auto again = [this] {
    busy_ = false;
    wake();
  };
  if (result || result.error().code == Code::stale) return again();
  timer_ = match_.context.loop.after(retry_pause, again);
}

}  // namespace bivouac
