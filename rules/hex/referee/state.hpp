#pragma once

#include <memory>

#include "rules/hex/referee/game.hpp"
#include "rules/hex/referee/scenario.hpp"

namespace bivouac::hex {

// The game as the server holds it. Its position must use one of the scenario's set-ups.
std::shared_ptr<const State> state_of(std::shared_ptr<const HexScenario> scenario, Game game);

}  // namespace bivouac::hex
