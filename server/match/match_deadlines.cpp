// What happens when a player does not answer in time: to a question, or on the clock.
#include <algorithm>

#include "server/match/clocks.hpp"
#include "server/match/match.hpp"
#include "server/match/play.hpp"

namespace bivouac {

// The deadline is not stored: after a restart it runs again in full, so that an outage costs the player nothing.
void Match::attend_to_question() {
  const auto question = position_.question();
  if (!question) {
    question_timer_.reset();
    question_deadline_ = {};
    return;
  }
  if (question_timer_) return;
  const Millis now = venue_.loop.now();
  if (question_deadline_ == Millis{}) question_deadline_ = now + std::chrono::seconds(question->seconds);

  const auto answer = [this, deadline = question_deadline_](const Position& position) -> Change {
    const auto open = position.question();
    if (!open || deadline != question_deadline_) return std::nullopt;
    SeatIndex seat = 0;
    while (position.seat(seat).side != open->asked) ++seat;
    auto answered =
        give_order(position, seat, open->if_unanswered, "", position.seq(position.viewer(seat)), venue_.loop.now());
    ensure(answered.has_value(), "the answer to an unanswered question is legal");
    return answered;
  };
  question_timer_ = venue_.loop.after(std::max(question_deadline_ - now, retry_pause), [this, answer] {
    change(answer, [this](const Result<>& result) {
      if (result) return;
      question_timer_.reset();
      attend();
    });
  });
}

void Match::attend_to_clocks() {
  const auto left = next_flag(position_, venue_.uptime.now());
  uptime_running_ = left ? venue_.uptime.keep_running() : nullptr;
  if (!left) return clock_timer_.reset();
  // Uptime may have stood still in the meantime, so the timer only says when to look.
  clock_timer_ = venue_.loop.after(*left > Millis{} ? *left : retry_pause, [this] {
    end_if_out_of_time();
    attend();
  });
}

void Match::end_if_out_of_time() {
  if (!loss_on_time(position_, venue_.uptime.now())) return;
  const auto end = [this](const Position& position) -> Change {
    const auto ending = loss_on_time(position, venue_.uptime.now());
    if (!ending) return std::nullopt;
    return end_match(position, *ending, venue_.loop.now());
  };
  change(end, [](const Result<>&) {});
}

}  // namespace bivouac
