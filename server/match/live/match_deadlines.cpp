// Waiting for a match's next deadline.
#include "server/match/live/commit.hpp"
#include "server/match/live/match.hpp"
#include "server/match/live/pause_for_fault.hpp"
#include "server/match/model/conduct_log.hpp"

namespace bivouac {
namespace {

// A deadline further off is left to its job, so that the match can leave memory.
constexpr Millis near_deadline = std::chrono::hours(1);

}  // namespace

void Match::attend() {
  if (frozen_) return;
  attend_to_deadline();
  if (on_duty_ && !paused(*position_.header)) attend_to_bots();
}

void Match::attend_to_deadline() {
  const auto wait = next_deadline(position_, context_.moment());
  if (position_.playing() && position_.header->has_clock()) context_.uptime.wake();
  if (!wait || *wait > near_deadline) {
    uptime_held_.reset();
    return deadline_timer_.reset();
  }
  if (!uptime_held_) uptime_held_ = context_.uptime.keep_close();
  // Uptime may stand still in the meantime, so the timer only says when to look.
  deadline_timer_ = context_.loop.after(*wait > Millis{} ? *wait : retry_pause,
                                        [this] { meet_deadline([this](const Result<>&) { attend(); }); });
}

void Match::tell_time() {
  if (audience_.size() == 0 || !position_.playing()) return;
  if (position_.header->has_clock() || position_.progress.question_due() != 0) audience_.send_all(presence_frame(true));
}

void Match::meet_deadline(Done<> done) {
  change([this](const Position& position) { return act_on_deadline(position, context_.moment()); }, std::move(done));
}

// A frozen match commits nothing itself, so it reads the pause back to tell its audience.
void Match::stop_clocks() {
  if (!position_.playing() || !position_.header->has_clock()) return;
  pause_for_fault(context_, position_.header->id(), [this, self = shared_from_this()](const Result<bool>& stopped) {
    deadline_timer_ = stopped ? Timer() : context_.loop.after(retry_pause, [this] { stop_clocks(); });
    if (stopped.value_or(false)) enqueue([this] { reload([this] { finish({}); }); }, [](const Result<>&) {});
  });
}

void Match::run_job(Done<std::optional<Millis>> done) {
  meet_deadline([this, done = std::move(done)](const Result<>& met) {
    if (!met) return done(failure(met));
    on_duty_ = true;
    done(guarded([&]() -> Result<std::optional<Millis>> {
      attend();
      return match_job_due(position_, context_.moment(), context_.bot_pace);
    }));
  });
}

}  // namespace bivouac
