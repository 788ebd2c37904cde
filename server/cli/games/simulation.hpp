#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "rules/core/battle.hpp"
#include "rules/core/bot.hpp"
#include "server/cli/games/landmarks.hpp"

namespace bivouac {

struct Trial {
  const Battle& battle;
  Options options;
  PerSide<const Bot*> bots;
};

struct GameResult {
  Ending ending;
  int turns = 0;
  int orders = 0;
  Landmarks landmarks;
};

// Plays one game between bots, each from its own view, within a match's limits. Throws if an order is refused.
GameResult play_out(const Trial& trial, std::uint64_t seed);

// The results do not depend on the number of threads. `progress` is called from one thread at a time.
std::vector<GameResult> play_many(const Trial& trial, int games, std::uint64_t seed, int threads,
                                  const std::function<void(int finished)>& progress);

struct Interval {
  double low;
  double high;
};

// Wilson's 95% interval for a share.
Interval confidence(int successes, int trials);

}  // namespace bivouac
