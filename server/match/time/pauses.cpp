#include "server/match/time/pauses.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "server/match/model/conduct_log.hpp"
#include "server/match/model/play.hpp"
#include "server/match/time/length_in_words.hpp"

namespace bivouac {
namespace {

constexpr std::uint32_t min_pause_seconds = 10;
constexpr std::uint32_t max_pause_seconds = 30 * 24 * 3600;

}  // namespace

Result<> check_pause_length(std::uint32_t seconds) {
  if (seconds == 0 || (seconds >= min_pause_seconds && seconds <= max_pause_seconds)) return {};
  return problem(Code::bad_request,
                 fmt::format("A pause for a set time lasts from {} to {}.", length_in_words(min_pause_seconds),
                             length_in_words(max_pause_seconds)));
}

saved::Act& begin_pause(saved::Conduct& conduct, api::PauseCause cause, std::uint32_t seconds, Moment moment) {
  saved::Pause pause;
  pause.set_cause(cause);
  pause.set_since(conduct.has_pause() ? conduct.pause().since() : moment.now.count());
  pause.set_since_uptime(conduct.has_pause() ? conduct.pause().since_uptime() : moment.uptime.count());
  if (seconds > 0) pause.set_until((moment.now + std::chrono::seconds(seconds)).count());
  *conduct.mutable_pause() = std::move(pause);
  conduct.clear_pause_offer();
  saved::Act& act =
      log_act(conduct, cause == api::PAUSE_CAUSE_FAULT ? api::ACT_KIND_FROZEN : api::ACT_KIND_PAUSED, moment.now);
  act.set_seconds(seconds);
  return act;
}

saved::Act& end_pause(Transition& transition, Moment moment) {
  saved::Conduct& conduct = edit_conduct(transition);
  saved::Progress& progress = transition.next.progress;
  if (progress.question_due() != 0)
    progress.set_question_due(progress.question_due() + moment.uptime.count() - conduct.pause().since_uptime());
  conduct.clear_pause();
  return log_act(conduct, api::ACT_KIND_RESUMED, moment.now);
}

std::optional<Millis> pause_ends_at(const saved::Header& header) {
  const saved::Pause& pause = header.conduct().pause();
  const Millis end(std::max(pause.until(), pause.notice_ends()));
  return end == Millis{} ? std::nullopt : std::optional(end);
}

Change ask_to_resume(const Position& position, const Person& caller, Moment moment) {
  const saved::Header& header = *position.header;
  const auto sides = sides_led_by(header, caller.id);
  if (!sides) return failure(sides);
  if (const auto open = in_play(position); !open) return failure(open);
  if (!paused(header)) return std::nullopt;
  const saved::Pause& pause = header.conduct().pause();
  if (pause.cause() == api::PAUSE_CAUSE_UMPIRE)
    return problem(Code::forbidden, "An umpire paused this game, and only an umpire may end the pause.");

  const Side side = sides->front();
  const auto has_asked = [&](Side asker) {
    return pause.has_resume_asked_by() && std::cmp_equal(pause.resume_asked_by(), index_of(asker));
  };
  const bool open_ended = pause.until() == 0;
  Transition transition = begin_transition(position);
  if (sides->size() == both_sides.size() || has_asked(enemy_of(side)) || left_to_bots(header, enemy_of(side)) ||
      (open_ended && !header.has_clock())) {
    end_pause(transition, moment);
    return transition;
  }
  if (has_asked(side)) return std::nullopt;
  saved::Conduct& conduct = edit_conduct(transition);
  conduct.mutable_pause()->set_resume_asked_by(index_of(side));
  if (open_ended) conduct.mutable_pause()->set_notice_ends((moment.now + notice_to_resume).count());
  log_act(conduct, api::ACT_KIND_RESUME_ASKED, moment.now, side);
  return transition;
}

}  // namespace bivouac
