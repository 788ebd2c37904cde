#pragma once

#include "server/base/problem.hpp"
#include "server/club/tournaments/tournament.hpp"

// Coming and going. A request that has been met already changes nothing.
namespace bivouac::tournament {

// Who asks for a change, and when.
struct Asker {
  UserId user;
  bool organises;
  Millis now;
};

Result<> still_on(const Tournament& tournament);
Result<> room_for(api::TournamentFormat format, int entrants);

Result<> enter(Tournament& tournament, UserId user, const Asker& asker);
// All their unfinished games are lost.
Result<> withdraw(Tournament& tournament, const MatchStatuses& statuses, UserId user, const Asker& asker);
// For one who leaves the club, or whom `asker` puts out. They keep their seats, so a game in play goes on, and so that
// putting somebody out is no ruling on one's own game, a game against `asker` stays open. The others are lost.
void withdraw_leaver(Tournament& tournament, const MatchStatuses& statuses, UserId user, const Asker& asker);

}  // namespace bivouac::tournament
