#include "server/club/notices/acts_to_tell.hpp"

#include <algorithm>

#include "server/club/notices/waiting.hpp"

namespace bivouac {

bool act_concerns(const saved::Act& act, const saved::Header& header, UserId user) {
  // Whoever seats a bot in their own place knows that it has happened.
  if (unseats(act, user)) return !act.left_by_choice() || act.successor().user() != 0;
  if (!holds_seat(header, user)) return false;
  if (act.has_umpire()) return act.umpire().user() != user;
  if (asks_for_answer(act)) return !among(players_of(header, static_cast<Side>(act.side())), user);
  return act.kind() == api::ACT_KIND_PAUSED || act.kind() == api::ACT_KIND_RESUMED ||
         act.kind() == api::ACT_KIND_FROZEN;
}

// A notice of database format 2 names no line, and tells of the newest.
const saved::Act* act_told_by(const Notice& notice, const saved::Header& header, UserId reader) {
  if (notice.occasion != Occasion::act) return nullptr;
  const auto& log = header.conduct().log();
  const auto found = std::find_if(log.rbegin(), log.rend(), [&](const saved::Act& act) {
    return (notice.act == 0 || act.number() == notice.act) && act_concerns(act, header, reader);
  });
  return found == log.rend() ? nullptr : &*found;
}

bool asks_for_answer(const saved::Act& act) {
  return act.kind() == api::ACT_KIND_DRAW_OFFERED || act.kind() == api::ACT_KIND_PAUSE_OFFERED ||
         act.kind() == api::ACT_KIND_RESUME_ASKED;
}

bool act_stands(const saved::Act& act, const saved::Header& header) {
  if (!asks_for_answer(act)) return true;
  const saved::Conduct& conduct = header.conduct();
  const auto replaces_it = [&](const saved::Act& other) {
    return other.kind() == act.kind() && other.number() > act.number();
  };
  if (std::ranges::any_of(conduct.log(), replaces_it)) return false;
  if (act.kind() == api::ACT_KIND_RESUME_ASKED) return conduct.pause().has_resume_asked_by();
  return act.kind() == api::ACT_KIND_DRAW_OFFERED ? conduct.has_draw_offer() : conduct.has_pause_offer();
}

}  // namespace bivouac
