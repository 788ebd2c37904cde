#include "server/match/live/deadline_timer.hpp"

#include "server/match/live/pause_for_fault.hpp"

namespace bivouac {
namespace {

// A deadline further off is left to its job, so that the match can leave memory.
constexpr Millis near_deadline = std::chrono::hours(1);

}  // namespace

void DeadlineTimer::set() {
  if (match_.faults.frozen()) return;
  MatchContext& context = match_.context;
  const auto wait = time_to_deadline();
  if (match_.position.playing() && match_.position.header->has_clock()) context.uptime.wake();
  if (!wait || *wait > near_deadline) return clear();
  if (!uptime_held_) uptime_held_ = context.uptime.keep_close();
  // Uptime may stand still in the meantime, so the timer only says when to look.
  timer_ =
      context.loop.after(*wait > Millis{} ? *wait : retry_pause, [this] { meet([this](const Result<>&) { set(); }); });
}

// It asks the rules whether a question is open.
std::optional<Millis> DeadlineTimer::time_to_deadline() {
  const auto ask = [this]() -> Result<std::optional<Millis>> {
    return next_deadline(match_.position, match_.context.moment());
  };
  return match_.faults.run(ask).value_or(std::nullopt);
}

void DeadlineTimer::clear() {
  timer_.reset();
  uptime_held_.reset();
}

void DeadlineTimer::meet(Done<> done) {
  commit_([this](const Position& position) { return act_on_deadline(position, match_.context.moment()); },
          std::move(done));
}

void DeadlineTimer::meet_if_due() {
  if (timer_ && time_to_deadline() == Millis{}) meet(nullptr);
}

// A frozen match commits nothing itself, so it reads the pause back to tell its audience.
void DeadlineTimer::stop_clocks() {
  clear();
  if (!match_.position.playing() || !match_.position.header->has_clock()) return;
  pause_for_fault(match_.context, match_.position.header->id(),
                  [this, alive = match_.owner.lock()](const Result<bool>& stopped) {
                    timer_ = stopped ? Timer() : match_.context.loop.after(retry_pause, [this] { stop_clocks(); });
                    if (stopped.value_or(false)) replica_.refresh();
                  });
}

}  // namespace bivouac
