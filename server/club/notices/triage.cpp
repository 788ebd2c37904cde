#include "server/club/notices/triage.hpp"

#include <algorithm>

#include "server/club/notices/rights.hpp"
#include "server/club/notices/waiting.hpp"
#include "server/club/notices/wording.hpp"
#include "server/match/model/access.hpp"
#include "server/match/time/clocks.hpp"

namespace bivouac {
namespace {

constexpr Millis last_reminder = std::chrono::minutes(2);

bool seat_is_kept_for(const saved::Header& header, UserId user) {
  return std::ranges::any_of(header.seats(), [user](const saved::Seat& seat) { return is_reserved_for(seat, user); });
}

bool act_stands(const saved::Header& header, UserId player) {
  const auto act = act_to_tell(header, player);
  if (!act) return false;
  if (act->kind() == api::ACT_KIND_DRAW_OFFERED) return header.conduct().has_draw_offer();
  return act->kind() != api::ACT_KIND_PAUSE_OFFERED || header.conduct().has_pause_offer();
}

bool is_a_call(const Notice& notice) {
  return notice.occasion == Occasion::turn || notice.occasion == Occasion::reminder;
}

bool still_holds(const Notice& notice, const Channel& channel, const MatchNow& match) {
  const Position& position = match.position;
  if (notice.occasion == Occasion::result) return true;
  if (position.ended()) return false;
  if (notice.occasion == Occasion::invitation) return seat_is_kept_for(*position.header, channel.owner);
  if (notice.occasion == Occasion::act) return act_stands(*position.header, channel.owner);
  if (notice.occasion == Occasion::archiving) return among(users_of(*position.header), channel.owner);
  if (!is_a_call(notice)) return true;
  const auto side = static_cast<Side>(notice.side);
  if (!channel.is_personal()) return worth_calling(position, side, match.moment);
  return among(players_to_call(position, side, match.moment), channel.owner);
}

bool reader_is_at_table(const Notice& notice, const Channel& channel, const MatchNow& match) {
  const auto is_there = [&](UserId user) { return among(match.at_table, user); };
  if ((channel.is_personal() || channel.medium == Medium::mail) && is_there(channel.owner)) return true;
  return is_a_call(notice) &&
         std::ranges::all_of(players_of(*match.position.header, static_cast<Side>(notice.side)), is_there);
}

// How long the notice must still wait; nothing if it is stale.
std::optional<Millis> wait_for_notice(const Notice& notice, const NoticeBatch& batch, const MatchNow& match) {
  if (!may_watch(*match.position.header, batch.owner) || !still_holds(notice, batch.channel, match))
    return std::nullopt;
  const bool at_table = reader_is_at_table(notice, batch.channel, match);
  if (notice.occasion == Occasion::archiving) {
    if (const auto wait = until_warning(match.position, match.moment); wait != Millis{}) return wait;
  }
  if (notice.occasion != Occasion::reminder) return at_table ? std::nullopt : std::optional(Millis{});
  const auto side = static_cast<Side>(notice.side);
  // An outage moves the deadline, and so the reminder.
  const auto wait = until_reminder(match.position, side, match.moment);
  if (wait != Millis{} || !at_table) return wait;
  // They may yet leave without having played.
  const Millis half = time_left(match.position, side, match.moment.uptime) / 2;
  return half >= last_reminder ? std::optional(half) : std::nullopt;
}

void sort_notice(Notice notice, const NoticeBatch& batch, Triage& triage) {
  if (triage.owner_barred || (notice.occasion != Occasion::test && !batch.channel.wants(notice.news.topic)))
    return triage.stale.push_back(std::move(notice));
  if (notice.match.empty()) return triage.to_send.push_back(std::move(notice));
  const auto& match = batch.matches.at(notice.match);
  const auto wait = match ? wait_for_notice(notice, batch, *match) : std::nullopt;
  if (!wait) return triage.stale.push_back(std::move(notice));
  if (*wait > Millis{}) {
    notice.due = match->moment.now + *wait;
    return triage.put_off.push_back(std::move(notice));
  }
  notice.news = words_for(notice, match->position, match->moment, batch.channel.is_personal() ? batch.owner.id : 0);
  triage.to_send.push_back(std::move(notice));
}

}  // namespace

Triage triage_batch(const NoticeBatch& batch) {
  const Scope& scope = batch.channel.scope;
  Triage triage;
  if (scope.kind == Scope::Kind::club)
    triage.owner_barred = !may_hear_club(batch.owner, scope.id, batch.channel.medium);
  if (scope.kind == Scope::Kind::match) {
    const auto& match = batch.matches.at(scope.id);
    triage.owner_barred = match && !may_hear_match(batch.owner, *match->position.header);
    triage.match_over = match && match->position.ended();
  }
  for (const Notice& notice : batch.notices) sort_notice(notice, batch, triage);
  return triage;
}

}  // namespace bivouac
