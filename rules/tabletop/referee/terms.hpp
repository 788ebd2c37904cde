// A battle's terms in words: what victory.cpp judges by, and what else a rule leaves to the battle.
#pragma once

#include "rules/core/phrases.hpp"
#include "rules/tabletop/open/board.hpp"

namespace bivouac::tabletop {

api::Terms terms_of(const api::ScenarioInfo& info, const Table& table, AlarmOptions alarm);

// A clause for each distance or die that is not the rulebook's.
void add_changed_numbers(const pb::Scenario& scenario, phrases::Clauses& clauses);

}  // namespace bivouac::tabletop
