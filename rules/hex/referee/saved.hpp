#pragma once

#include <expected>
#include <string>
#include <string_view>

#include "rules/hex/referee/game.hpp"
#include "rules/hex/referee/scenario.hpp"

namespace bivouac::hex {

inline constexpr int saved_format = 1;

std::string save_game(const Game& game);

// Gives only a game that the rules can go on with.
std::expected<Game, std::string> load_game(const HexScenario& scenario, std::string_view bytes);

}  // namespace bivouac::hex
