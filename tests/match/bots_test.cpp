// Bots in seats, and hints.
#include "tests/rig/client.hpp"
#include "tests/rig/world.hpp"

namespace bivouac::test {
namespace {

using namespace std::chrono_literals;

const std::string end_turn = R"({"hex": {"endTurn": {}}})";

TEST(Bots, EveryLevelPlaysEitherSideOfEachRuleSetToTheEnd) {
  World world({.no_rate_limit = true, .dice_seed = 1, .bot_pace_ms = 0});
  const auto site = world.get("/site").as<api::Site>();
  ASSERT_THAT(site.bot_levels(), testing::ElementsAre("random", "recruit", "regular", "veteran"));
  for (const char* scenario : {"picket-line", "the-crossroads"}) {
    for (int level = 0; level < site.bot_levels_size(); ++level) {
      const Table table = world.create(scenario);
      for (const int seat : {0, 1})
        world.sit(table, seat, table.tokens[0], R"("bot": ")" + site.bot_levels((level + seat) % 4) + '"');
      world.settle();
      EXPECT_EQ(world.get(table.route()).as<api::MatchInfo>().stage(), api::STAGE_ENDED) << scenario << level;
    }
  }
}

TEST(Bots, GiveTheirOrdersAtAPaceThatCanBeFollowed) {
  World world({.dice_seed = 1, .bot_pace_ms = 700});
  Client ann = Client::player(world, world.start_against("picket-line", "regular"), 0);
  ann.submit(end_turn);
  const std::uint32_t seq = ann.seq();
  world.pass(699ms);
  EXPECT_EQ(ann.sync().seq(), seq);
  world.pass(1ms);
  EXPECT_EQ(ann.sync().seq(), seq + 1);
  EXPECT_THAT(ann.presence.connected(), testing::Contains("red"));
}

TEST(Bots, LeaveThePaceToAPersonsClientUnlessTheHostSetsOne) {
  World world({.dice_seed = 1});
  Client ann = Client::player(world, world.start_against("picket-line", "regular"), 0);
  ann.submit(end_turn);
  ASSERT_FALSE(ann.awaited());
  world.pass(699ms);
  EXPECT_TRUE(ann.sync().awaited());
}

TEST(Bots, ThatPlayAloneArePacedThoughTheHostSetsNoPace) {
  World world({.dice_seed = 1});
  const Table table = world.create("picket-line");
  for (const int seat : {0, 1}) world.sit(table, seat, table.tokens[0], R"("bot": "regular")");
  Client watcher = Client::spectator(world, table);
  const std::uint32_t seq = watcher.seq();
  for (int tick = 0; tick < 35; ++tick) world.pass(100ms);
  EXPECT_THAT(watcher.sync().seq() - seq, testing::AllOf(testing::Ge(4U), testing::Le(5U)));
}

TEST(Bots, GoOnAfterARestartWithNobodyConnected) {
  World world({.dice_seed = 1, .bot_pace_ms = 700});
  const Table table = world.start_against("picket-line", "regular");
  Client ann = Client::player(world, table, 0);
  ann.submit(end_turn);
  ASSERT_FALSE(ann.awaited());
  world.crash_and_restart();
  world.pass(1min);
  EXPECT_THAT(world.get("/me/matches", table.tokens[0]).as<api::MatchList>().matches(0).awaited(),
              testing::ElementsAre("blue"));
}

TEST(Bots, GoOnOnceTheDatabaseIsBack) {
  World world({.dice_seed = 1, .bot_pace_ms = 700});
  Client ann = Client::player(world, world.start_against("picket-line", "regular"), 0);
  ann.submit(end_turn);
  world.fault = [] { return Fault::commit_fails; };
  world.pass(1min);
  EXPECT_FALSE(ann.sync().awaited());
  world.fault = [] { return Fault::none; };
  world.pass(1min);
  EXPECT_TRUE(ann.sync().awaited());
}

TEST(Hints, AreLegalOrdersAndOnlyForAPlayerFacingABot) {
  World world;
  const std::string ask = R"({"hint": {"requestId": "h"}})";
  Client ann = Client::player(world, world.start_against("stoney-creek", "recruit"), 0);
  const auto hint = ann.ask(ask).hint();
  EXPECT_EQ(hint.request_id(), "h");
  EXPECT_EQ(ann.submit(hint.order()), "accepted");
  EXPECT_EQ(Client::player(world, world.start("stoney-creek"), 0).ask(ask).refused().code(), "forbidden");
}

}  // namespace
}  // namespace bivouac::test
