#include "tests/support/chance.hpp"

#include <gtest/gtest.h>

namespace bivouac::test {
namespace {

TEST(Chance, IsTheUpperTailOfAFairCoin) {
  EXPECT_NEAR(chance_of_at_least(0, 10), 1, 1e-9);
  EXPECT_NEAR(chance_of_at_least(6, 10), 386.0 / 1024, 1e-9);
  EXPECT_NEAR(chance_of_at_least(10, 10), 1.0 / 1024, 1e-9);
  EXPECT_EQ(chance_of_at_least(11, 10), 0);
  EXPECT_NEAR(chance_of_at_least(1001, 2001), 0.5, 1e-9);
}

TEST(Chance, OnlyWinsThatEqualsGetOnceInAHundredAreBeyondIt) {
  EXPECT_FALSE(beyond_chance(11, 14));
  EXPECT_TRUE(beyond_chance(12, 14));
  EXPECT_FALSE(beyond_chance(48, 76));
  EXPECT_TRUE(beyond_chance(49, 76));
  EXPECT_FALSE(beyond_chance(6, 6)) << "so few games can show nothing";
}

}  // namespace
}  // namespace bivouac::test
