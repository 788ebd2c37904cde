#include "server/match/time/abandonment.hpp"

#include <algorithm>

#include "server/match/model/access.hpp"
#include "server/match/model/conduct_log.hpp"
#include "server/match/model/play.hpp"

namespace bivouac {
namespace {

constexpr Millis patience_in_seating = std::chrono::days(30);
constexpr Millis patience_in_play = std::chrono::days(60);
// A server that comes this late to archive a match was down, and so its players could not have kept it.
constexpr Millis archivists_lateness = std::chrono::hours(1);
constexpr Millis archivists_reprieve = std::chrono::days(7);

Millis last_act_at(const saved::Header& header) {
  const auto& log = header.conduct().log();
  return Millis(log.empty() ? 0 : log.rbegin()->at());
}

}  // namespace

std::optional<Millis> archives_at(const saved::Header& header, const saved::Progress& progress) {
  const saved::Conduct& conduct = header.conduct();
  const bool seating = progress.stage() == api::STAGE_SEATING;
  // A tournament's own deadline decides a game that has not started.
  const bool can_stall = seating ? header.tournament().empty() : !header.has_clock() || paused(header);
  if (progress.stage() == api::STAGE_ENDED || !can_stall || conduct.pause().cause() == api::PAUSE_CAUSE_FAULT)
    return std::nullopt;
  const Millis stirred = std::max({Millis(header.created_at()), Millis(progress.turn_started_at()), last_act_at(header),
                                   Millis(conduct.pause().until())});
  return std::max(stirred + (seating ? patience_in_seating : patience_in_play), Millis(conduct.reprieved_until()));
}

std::optional<Transition> archive_if_abandoned(const Position& position, Millis now) {
  const auto due = archives_at(*position.header, position.progress);
  if (!due || now < *due) return std::nullopt;
  if (now - *due > archivists_lateness && *due != Millis(position.header->conduct().reprieved_until())) {
    Transition transition = begin_transition(position);
    edit_conduct(transition).set_reprieved_until((now + archivists_reprieve).count());
    return transition;
  }
  const char* summary =
      position.playing() ? "The game was abandoned, and has no result." : "The game never started, and was archived.";
  return end_match(position, {std::nullopt, "abandoned", summary}, now);
}

Change keep_from_archive(const Position& position, const Person& caller, Moment moment) {
  const saved::Header& header = *position.header;
  if (const auto allowed = may_watch(header, caller); !allowed) return failure(allowed);
  if (std::ranges::count(users_of(header), caller.id) == 0 && !umpires(header, caller))
    return problem(Code::forbidden, "Only its players, its creator or an umpire may keep a game.");
  if (position.ended()) return failure(in_play(position));
  if (!archives_at(header, position.progress) || moment.now - last_act_at(header) < std::chrono::hours(1))
    return std::nullopt;
  Transition transition = begin_transition(position);
  log_act(edit_conduct(transition), api::ACT_KIND_KEPT, moment.now);
  return transition;
}

}  // namespace bivouac
