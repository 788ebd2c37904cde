// What the clubs note of a match, inside its own transaction.
#include <algorithm>

#include "server/club/clubs/privacy.hpp"
#include "server/club/clubs/tables.hpp"
#include "server/club/match_events.hpp"
#include "server/club/pages/topics.hpp"
#include "server/club/ratings/ratings.hpp"
#include "server/match/model/conduct_log.hpp"

namespace bivouac {
namespace {

BoardPart part_for(const MatchEvent& event) {
  if (!event.after.ended()) return event.after.playing() ? BoardPart::running : BoardPart::waiting;
  const bool was_played = event.before && event.before->playing();
  return was_played || !event.after.progress.outcome().winner().empty() ? BoardPart::finished : BoardPart::called_off;
}

bool wait_goes_on(const MatchEvent& event, int side) {
  if (!event.before) return false;
  const saved::Progress& before = event.before->progress;
  const saved::Progress& after = event.after.progress;
  return before.stage() == after.stage() && before.turn() == after.turn() &&
         before.awaited(side) == after.awaited(side) && paused(*event.before->header) == paused(*event.after.header);
}

// The longest wait comes first and paused games last; of finished games, the latest comes first.
void place_on_board(BoardEntry& entry, const MatchEvent& event) {
  const Position& match = event.after;
  Millis oldest_wait = event.moment.now;
  for (const Side each : both_sides) {
    const int side = index_of(each);
    if (!wait_goes_on(event, side)) entry.since.at(side) = event.moment.now;
    if (!match.playing() || match.progress.awaited(side)) oldest_wait = std::min(oldest_wait, entry.since.at(side));
  }
  entry.part = part_for(event);
  if (match.playing() && paused(*match.header)) oldest_wait = Millis::max();
  entry.rank = match.ended() ? -oldest_wait.count() : oldest_wait.count();
}

}  // namespace

void update_club_board(ClubTables& tables, MatchKey match, const MatchEvent& event) {
  update_ratings(tables, match, event);
  const saved::Header& header = *event.after.header;
  if (!header.has_club()) return;

  MembershipTables& clubs = tables.clubs();
  BoardEntry entry = clubs.board_entry(match).value_or(BoardEntry());
  // The match may have been planned, or changed, on word of the club that is now out of date.
  const bool privacy_is_new = !event.before || entry.members_only != header.club().private_();
  if (privacy_is_new && clubs.is_private(header.club().id()) != header.club().private_()) {
    note_new_privacy(tables, header.club().id(), event.moment.now);
  }
  entry.players_only = header.private_();
  entry.members_only = header.club().private_();
  if (!event.before || !event.before->ended()) place_on_board(entry, event);
  clubs.save_board_entry(header.club().id(), match, entry);
  tables.page_changed(topic::games_of_club(header.club().id()));
}

}  // namespace bivouac
