#pragma once

#include <optional>

#include "server/base/loop.hpp"

namespace bivouac {

// A bot's pause after an order that somebody could see.
struct BotPace {
  // A person's client plays the orders at the speed that they like, and cannot play what has not come.
  Millis with_people{20};
  // Where no person plays, nothing else holds the game back.
  Millis alone{700};

  // The host's one figure holds for every match.
  static BotPace of_setting(std::optional<int> ms) { return ms ? BotPace{Millis(*ms), Millis(*ms)} : BotPace{}; }
};

}  // namespace bivouac
