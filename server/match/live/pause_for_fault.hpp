#pragma once

#include <string>

#include "server/match/live/context.hpp"

namespace bivouac {

// Pauses a stored match that is frozen or damaged, if its clocks could run, and says whether it did.
// It asks nothing of the rules or of the saved state.
void pause_for_fault(MatchContext& context, const std::string& id, Done<bool> done);

}  // namespace bivouac
