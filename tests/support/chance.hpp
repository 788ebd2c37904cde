// A one-sided binomial test, for showing that one bot is stronger than another.
#pragma once

#include <gtest/gtest.h>

#include <cmath>

namespace bivouac::test {

inline constexpr double max_chance_for_equals = 0.01;

// The chance that a fair coin wins at least so many of the games.
inline double chance_of_at_least(int wins, int games) {
  double chance = 0;
  double log_of_exactly = games * std::log(0.5);
  for (int won = games; won >= wins; --won) {
    chance += std::exp(log_of_exactly);
    if (won > 0) log_of_exactly += std::log(won) - std::log(games - won + 1);
  }
  return chance;
}

// The bot must have played each side in half of the games, each game with a seed of its own. Draws and a lopsided
// battle then only make it harder for an equal bot to pass.
inline testing::AssertionResult beyond_chance(int wins, int games) {
  const double chance = chance_of_at_least(wins, games);
  return testing::AssertionResult(chance <= max_chance_for_equals)
         << "it won " << wins << " of " << games << ", which an equal bot does with a chance of up to " << chance;
}

}  // namespace bivouac::test
