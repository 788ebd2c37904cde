// Dice that can be checked, and records that cannot be altered unseen.
#include "server/base/secrets.hpp"
#include "server/match/reports/record.hpp"
#include "tests/rig/client.hpp"
#include "tests/rig/world.hpp"

namespace bivouac::test {
namespace {

using testing::HasSubstr;

std::vector<int> rolls(FairDice& dice, int sides, int count) {
  std::vector<int> values(count);
  for (int& value : values) value = dice.roll(sides);
  return values;
}

// The vector of docs/api/README.md, worked out with OpenSSL.
TEST(FairDice, GiveTheTestVector) {
  const std::string secret = *from_hex("000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f");
  const DiceKey key = dice_key(secret, {"north", "south"});
  EXPECT_EQ(to_hex(sha256(secret)), "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd");
  EXPECT_EQ(to_hex(std::string(key.begin(), key.end())),
            "55e3a6400f2bad54e4cf373faa66f0a2e134907c0b776dccf694dfc7a8298b9b");
  FairDice dice(key, 0);
  EXPECT_THAT(rolls(dice, 20, 12), testing::ElementsAre(8, 9, 5, 15, 5, 6, 13, 14, 11, 15, 16, 9));
  EXPECT_THAT(rolls(dice, 6, 8), testing::ElementsAre(6, 5, 1, 5, 6, 3, 3, 3));
  EXPECT_EQ(dice.bytes_spent(), 21);
}

TEST(FairDice, GoOnFromAnyPlaceInTheStream) {
  const DiceKey key = dice_key(std::string(32, 's'), {});
  FairDice whole(key, 0);
  for (int die = 0; die < 300; ++die) {
    FairDice resumed(key, whole.bytes_spent());
    ASSERT_EQ(resumed.roll(20), whole.roll(20));
  }
  EXPECT_GT(whole.bytes_spent(), 300) << "some bytes are passed over";
}

TEST(FairDice, NoncesCannotBeShiftedBetweenSeats) {
  const std::string secret(32, 's');
  EXPECT_NE(dice_key(secret, {"ab", "c"}), dice_key(secret, {"a", "bc"}));
}

api::Record finished_game(World& world, const std::string& scenario = "picket-line") {
  const Table table = world.start(scenario);
  auto players = seat_all(world, table);
  play_on(players);
  return world.get(table.route("/record")).as<api::Record>();
}

std::string dice_of(const api::Record& record) {
  std::string all;
  for (const auto& step : record.steps()) {
    for (const auto& die : step.dice()) all += die.ShortDebugString();
  }
  return all;
}

TEST(FairDice, WithASeedEveryMatchRollsTheSameAndSaysSo) {
  World world({.no_rate_limit = true, .dice_seed = 3});
  const api::Record first = finished_game(world, "tippecanoe");
  EXPECT_FALSE(dice_of(first).empty());
  EXPECT_EQ(dice_of(first), dice_of(finished_game(world, "tippecanoe")));
  EXPECT_TRUE(first.match().fixed_dice());
  EXPECT_EQ(first.match().seats(0).nonce(), "");
}

TEST(Records, AnAlteredOneFailsVerification) {
  World world({.no_rate_limit = true, .dice_seed = 3});
  const api::Record record = finished_game(world, "tippecanoe");
  ASSERT_TRUE(verify_record(record, world.catalog)) << verify_record(record, world.catalog).error();
  const auto shot =
      static_cast<int>(std::ranges::find_if(record.steps(), [](const auto& step) { return step.dice_size() > 0; }) -
                       record.steps().begin());

  const auto fault_after = [&](const std::function<void(api::Record&)>& alter) {
    api::Record altered = record;
    alter(altered);
    const auto verdict = verify_record(altered, world.catalog);
    return verdict ? "it passed" : verdict.error();
  };
  EXPECT_THAT(fault_after([](auto& it) { it.set_dice_secret(std::string(64, '0')); }), HasSubstr("hash"));
  EXPECT_THAT(fault_after([](auto& it) { it.mutable_match()->mutable_seats(0)->set_nonce("x"); }),
              HasSubstr("does not give"));
  EXPECT_THAT(fault_after([&](auto& it) { it.mutable_steps(shot)->mutable_dice(0)->set_value(0); }),
              HasSubstr("does not give"));
  EXPECT_THAT(fault_after([&](auto& it) { it.mutable_steps(shot)->mutable_order()->mutable_end_phase(); }),
              HasSubstr("step"));
  EXPECT_THAT(fault_after([&](auto& it) { it.mutable_steps(shot)->mutable_told(0)->mutable_update()->clear_events(); }),
              HasSubstr("step"));
  EXPECT_THAT(fault_after([&](auto& it) { it.mutable_steps(shot)->set_rules_revision(99); }), HasSubstr("revision"));
  EXPECT_THAT(fault_after([](auto& it) { it.mutable_steps()->RemoveLast(); }), HasSubstr("outcome"));
  EXPECT_THAT(fault_after([](auto& it) { it.mutable_match()->mutable_outcome()->set_winner("nobody"); }),
              HasSubstr("outcome"));
}

TEST(Records, OfAResignedOrCalledOffMatchHoldToo) {
  World world;
  const Table resigned = world.start("stoney-creek");
  Client::player(world, resigned, 1).submit(R"({"resign": {}})");
  const Table called_off = world.create("tippecanoe");
  world.call("DELETE", called_off.route(), "", called_off.tokens[0]);
  for (const Table& table : {resigned, called_off}) {
    const auto verdict = verify_record(world.get(table.route("/record")).as<api::Record>(), world.catalog);
    EXPECT_TRUE(verdict) << verdict.error();
  }
}

}  // namespace
}  // namespace bivouac::test
