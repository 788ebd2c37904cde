#pragma once

#include <string>
#include <vector>

#include "server/club/context.hpp"
#include "server/club/tournaments/storage.hpp"
#include "server/match/seats/plan.hpp"

// What it takes for a tournament's matches to agree with what is stored of it. It is worked out afresh each time, and
// each change may be done twice, so nothing is lost if a server stops half-way.
namespace bivouac::tournament {

struct MatchChanges {
  // They lack the battle and the options, which are read on the loop.
  std::vector<MatchPlan> openings;
  std::string scenario_id;
  std::string scenario_text;
  google::protobuf::Struct options;
  // One with no result is of a tournament that was called off.
  std::vector<Game> closings;
};

bool needs_match_changes(const LoadedTournament& loaded);
MatchChanges match_changes_of(ClubTables& tables, const LoadedTournament& loaded);
// Tries them all, and gives the last problem, if there was any.
void apply_match_changes(const ClubContext& context, MatchChanges changes, Done<> done);

}  // namespace bivouac::tournament
