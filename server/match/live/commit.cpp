#include "server/match/live/commit.hpp"

#include <algorithm>

#include "server/match/model/conduct_log.hpp"
#include "server/match/model/teamwork.hpp"
#include "server/match/reports/summary.hpp"

namespace bivouac {
namespace {

// The server that committed last plays the bots. If it is silent for this long, any server may.
constexpr Millis bot_grace{5000};
// Uptime may stand still, so a deadline can be due and not yet have passed.
constexpr Millis least_job_pause{1000};

}  // namespace

std::vector<UserId> users_in(const saved::Header& header, std::uint64_t seats) {
  std::vector<UserId> users;
  for (SeatIndex seat = 0; seat < header.seats_size(); ++seat) {
    if ((seats >> seat & 1) != 0) users.push_back(header.seats(seat).user());
  }
  return users;
}

// A bot may hold its fire for as long as a teammate likes, and the teammate's next order wakes it.
bool awaits_bot(const Position& position) {
  if (paused(*position.header)) return false;
  for (SeatIndex seat = 0; seat < position.header->seats_size(); ++seat) {
    if (position.header->seats(seat).bot().empty() || !position.awaits(seat)) continue;
    if (!position.has_teams() || !awaits_person(position, position.side(seat))) return true;
  }
  return false;
}

std::optional<Millis> match_job_due(const Position& position, Moment moment, Millis bot_pace) {
  auto wait = next_deadline(position, moment);
  if (awaits_bot(position)) wait = std::min(bot_pace + bot_grace, wait.value_or(Millis::max()));
  return wait ? std::optional(moment.now + std::max(*wait, least_job_pause)) : std::nullopt;
}

MatchCommit::MatchCommit(Transition made, const Position* before, const Setting& setting)
    : transition(std::move(made)),
      write_(transition.write(before)),
      shared_(setting.shared),
      news_for_all_(before == nullptr || !same_summary(*before, transition.next)) {
  const Position& next = transition.next;
  if (news_for_all_ || calls_new_seat(*before, next)) {
    write_.event = std::make_shared<const MatchEvent>(
        MatchEvent{before == nullptr ? std::nullopt : std::optional(*before), next, setting.moment,
                   users_in(before == nullptr ? *next.header : *before->header, setting.seats_attentive)});
  }
  if (news_for_all_ || before->progress.question_due() != next.progress.question_due() || awaits_bot(next)) {
    job_due_ = match_job_due(next, setting.moment, setting.bot_pace);
  }
}

bool MatchCommit::create(MatchTables& tables) const {
  const Position& next = transition.next;
  if (!tables.create(next.header->id(), next.header->scenario_hash(), next.battle->text, write_)) return false;
  follow_up(tables);
  return true;
}

bool MatchCommit::commit(MatchTables& tables, MatchKey match) const {
  if (!tables.commit(match, write_)) return false;
  follow_up(tables);
  return true;
}

void MatchCommit::follow_up(MatchTables& tables) const {
  const Position& next = transition.next;
  const std::string& id = next.header->id();
  if (job_due_ && shared_ && awaits_bot(next)) {
    tables.jobs().schedule(match_job, id, *job_due_);
  } else if (job_due_) {
    tables.jobs().schedule_no_later(match_job, id, *job_due_);
  } else if (next.ended()) {
    tables.jobs().cancel(match_job, id);
  }
  if (!shared_) return;
  tables.notify({ChangeHint::Kind::match, id});
  if (!news_for_all_) return;
  for (const UserId user : users_named_in(*next.header)) tables.notify({ChangeHint::Kind::lobby, std::to_string(user)});
}

}  // namespace bivouac
