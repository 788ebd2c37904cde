// A person's change to a tournament, as far as one transaction takes it.
#pragma once

#include <functional>
#include <string>

#include "server/club/clubs/visit.hpp"
#include "server/club/tournaments/entries.hpp"
#include "server/club/tournaments/storage.hpp"

namespace bivouac::tournament {

// A tournament, for someone who may know of its club.
struct Visit {
  LoadedTournament loaded;
  ClubVisit at_club;
};

struct Act {
  Role needs;
  // It runs on the store's thread.
  std::function<Result<>(ClubTables&, LoadedTournament&, const Asker&)> change;
};

inline bool organises(const Membership& place) { return place.is_at_least(Role::umpire); }
// 0 if there is none.
UserId account_called(ClubTables& tables, const std::string& name);
Result<Visit> visit_tournament(const ClubTransaction& transaction, const std::string& id);

// Checks that the person may, and stores the change with all that is then due. The matches are left to the caller.
Result<LoadedTournament> carry_out(const ClubTransaction& transaction, const std::string& id, const Act& act);

// With no name, it is the person's own.
Act entry(const std::string& name);
Act withdrawal(const std::string& name);
Act early_finish();
Act calling_off();

}  // namespace bivouac::tournament
