// A scenario's terms of victory and its presets, as they reach a player.
#pragma once

#include "rules/core/ruleset.hpp"

namespace bivouac {

// Reads the file's `presets`, once the rule set has declared its options in `info`.
void read_presets(const Field& file, api::ScenarioInfo& info);

// A scenario's last step in making its own `info`: the standard terms, each preset's description, and a goal for a
// side whose file gives none.
void add_terms(api::ScenarioInfo& info, const Scenario& scenario);

// The scenario as a match or a tournament with these options shows it.
api::ScenarioInfo info_under(const Scenario& scenario, const Options& options);

}  // namespace bivouac
