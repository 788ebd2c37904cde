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
Result<> withdraw(Tournament& tournament, UserId user, const Asker& asker);

}  // namespace bivouac::tournament
