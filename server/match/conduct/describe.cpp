#include "server/match/conduct/describe.hpp"

#include <fmt/format.h>

#include "server/match/model/conduct_log.hpp"
#include "server/match/time/abandonment.hpp"
#include "server/match/time/holidays.hpp"
#include "server/match/time/length_in_words.hpp"
#include "server/match/time/pauses.hpp"

namespace bivouac {
namespace {

const saved::SideName& side_numbered(const saved::Header& header, std::uint32_t number) {
  return header.sides(number == 0 ? 0 : 1);
}

std::string seat_in_words(const saved::Header& header, std::uint32_t index) {
  if (std::cmp_greater_equal(index, header.seats_size())) return "a seat";
  const saved::Seat& seat = header.seats(static_cast<int>(index));
  const std::string& side = side_numbered(header, seat.side()).name();
  if (seat.commanders().empty()) return fmt::format("the seat of the {}", side);
  return fmt::format("the seat of {} ({})", fmt::join(seat.commanders(), ", "), side);
}

// Older lines name neither player.
std::string successor_in(const saved::Act& act) {
  return act.has_successor() ? act.successor().name() : "A substitute";
}

// T9: only by logging in does a player of the other side lose a seat to a bot, when nobody has passed it on.
bool left_by_logging_in(const saved::Header& header, const saved::Act& act) {
  return !act.has_umpire() && !act.left_by_choice() && act.successor().user() == 0 &&
         plays_for(header, act.leaver().user(), act.side() == 0 ? Side::second : Side::first);
}

std::string from_leaver(const saved::Header& header, const saved::Act& act) {
  if (!act.has_leaver()) return "";
  if (!left_by_logging_in(header, act)) return " from " + act.leaver().name();
  return fmt::format(" from a guest who logged in as {}, a player of the other side", act.leaver().name());
}

const saved::Observer& observer_in(const saved::Header& header, const saved::Act& act) {
  const auto& observers = header.conduct().observers();
  if (std::cmp_greater_equal(act.subject(), observers.size())) return saved::Observer::default_instance();
  return observers[static_cast<int>(act.subject())];
}

std::string verdict_in_words(const saved::Act& act, const std::string& side) {
  if (act.verdict() == api::VERDICT_WIN) return fmt::format("awarded the game to {}", side);
  return act.verdict() == api::VERDICT_DRAW ? "declared the game drawn" : "ended the game with no result";
}

// What follows the umpire's name.
std::string umpires_act_in_words(const saved::Header& header, const saved::Act& act) {
  const std::string side = act.has_side() ? "the " + side_numbered(header, act.side()).name() : "each side";
  const std::string length = length_in_words(act.seconds());
  const saved::Official& observer = observer_in(header, act).who();
  const bool own_sight = observer.user() == act.umpire().user();
  switch (act.kind()) {
    case api::ACT_KIND_PAUSED: return length.empty() ? "paused the game" : "paused the game for " + length;
    case api::ACT_KIND_RESUMED: return "ended the pause";
    case api::ACT_KIND_TIME_ADDED: return fmt::format("gave {} {} more", side, length);
    case api::ACT_KIND_SUBSTITUTE_INVITED: return "invited a substitute to " + seat_in_words(header, act.subject());
    case api::ACT_KIND_SUBSTITUTE_WITHDRAWN:
      return "withdrew the invitation to " + seat_in_words(header, act.subject());
    case api::ACT_KIND_BOT_SEATED:
      return fmt::format("passed {}{} to {}", seat_in_words(header, act.subject()), from_leaver(header, act),
                         act.has_successor() ? act.successor().name() : "a bot");
    case api::ACT_KIND_ADJUDICATED: return verdict_in_words(act, side);
    case api::ACT_KIND_FOG_LIFTED:
      return own_sight ? "can now see through the fog" : fmt::format("let {} see through the fog", observer.name());
    case api::ACT_KIND_FOG_RESTORED:
      return own_sight ? "no longer sees through the fog"
                       : fmt::format("stopped {} seeing through the fog", observer.name());
    default: return "acted";
  }
}

void describe_offer(api::Conduct::Offer& shown, const saved::Header& header, const saved::Offer& offer) {
  shown.set_side(side_numbered(header, offer.side()).id());
  shown.set_seconds(offer.seconds());
}

void describe_pause(api::Conduct::Pause& shown, const saved::Header& header) {
  const saved::Pause& pause = header.conduct().pause();
  shown.set_cause(pause.cause());
  shown.set_since(pause.since());
  shown.set_until(pause_ends_at(header).value_or(Millis{}).count());
  if (pause.has_resume_asked_by()) shown.set_resume_asked_by(side_numbered(header, pause.resume_asked_by()).id());
}

}  // namespace

void describe_conduct(api::MatchInfo& info, const saved::Header& header, const saved::Progress& progress) {
  const saved::Conduct& conduct = header.conduct();
  api::Conduct shown;
  if (conduct.has_pause()) describe_pause(*shown.mutable_pause(), header);
  if (conduct.has_pause_offer()) describe_offer(*shown.mutable_pause_offer(), header, conduct.pause_offer());
  if (conduct.has_draw_offer()) describe_offer(*shown.mutable_draw_offer(), header, conduct.draw_offer());
  if (progress.stage() == api::STAGE_PLAYING && holiday_allowance(header) > Millis{}) {
    for (const Side side : both_sides) *shown.add_holidays() = holiday_of(header, side);
  }
  std::uint32_t number = 0;
  for (const saved::Observer& observer : conduct.observers()) {
    ++number;
    if (!observer.sees()) continue;
    api::Conduct::Observer& named = *shown.add_observers();
    named.set_number(number);
    named.set_name(observer.who().name());
    named.set_umpire(observer.as_umpire());
  }
  shown.set_archives_at(archives_at(header, progress).value_or(Millis{}).count());
  shown.set_last_turn(conduct.last_turn());
  if (shown.ByteSizeLong() > 0) *info.mutable_conduct() = std::move(shown);
}

std::string act_in_words(const saved::Header& header, const saved::Act& act) {
  if (act.has_umpire()) return fmt::format("Umpire {} {}.", act.umpire().name(), umpires_act_in_words(header, act));
  const std::string side = "The " + side_numbered(header, act.side()).name();
  const std::string length = act.seconds() == 0 ? "" : " for " + length_in_words(act.seconds());
  switch (act.kind()) {
    case api::ACT_KIND_PAUSE_OFFERED: return fmt::format("{} asked to pause{}.", side, length);
    case api::ACT_KIND_PAUSE_DECLINED: return side + " declined to pause.";
    case api::ACT_KIND_PAUSE_WITHDRAWN: return side + " took back the request to pause.";
    case api::ACT_KIND_PAUSED: return fmt::format("The sides agreed to pause{}.", length);
    case api::ACT_KIND_RESUME_ASKED: return side + " asked to play on.";
    case api::ACT_KIND_RESUMED: return "The pause ended.";
    case api::ACT_KIND_DRAW_OFFERED: return side + " offered a draw.";
    case api::ACT_KIND_DRAW_DECLINED: return side + " declined a draw.";
    case api::ACT_KIND_DRAW_WITHDRAWN: return side + " took back the offer of a draw.";
    case api::ACT_KIND_DRAW_AGREED: return side + " accepted the draw.";
    case api::ACT_KIND_HOLIDAY_BEGAN: return fmt::format("{} went on holiday{}.", side, length);
    case api::ACT_KIND_HOLIDAY_ENDED: return side + " came back from holiday.";
    case api::ACT_KIND_SEAT_PASSED:
      return fmt::format("{} took {}{}.", successor_in(act), seat_in_words(header, act.subject()),
                         from_leaver(header, act));
    case api::ACT_KIND_KEPT: return "The game was kept from being archived.";
    case api::ACT_KIND_FROZEN: return "A fault in the server stopped the game, and its clocks.";
    default: return {};
  }
}

void describe_log(api::MatchInfo& info, const saved::Header& header) {
  for (const saved::Act& act : header.conduct().log()) {
    api::Act& shown = *info.mutable_conduct()->add_log();
    shown.set_number(act.number());
    shown.set_at(act.at());
    shown.set_kind(act.kind());
    shown.set_text(act_in_words(header, act));
    shown.set_umpire(act.umpire().name());
    if (act.has_side()) shown.set_side(side_numbered(header, act.side()).id());
    shown.set_seconds(act.seconds());
    shown.set_note(act.note());
  }
}

}  // namespace bivouac
