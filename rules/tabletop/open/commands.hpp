// The commands into which an army can be divided among a team's seats.
#pragma once

#include "bivouac/v1/scenario.pb.h"
#include "rules/core/team_rules.hpp"
#include "rules/tabletop/open/ground/table.hpp"

namespace bivouac::tabletop {

// Each commander with his own units; and under its heading, what starts on the table with no commander.
void list_commands(const pb::Scenario& scenario, api::ScenarioInfo& info);

// T2. It reads only the order of battle, so an enemy's id, seen or not, is left for the rules to refuse (K4).
Ruled<> check_piece_commanded(const pb::Scenario& scenario, Seat seat, PieceId id);

const TeamRules& team_rules();

}  // namespace bivouac::tabletop
