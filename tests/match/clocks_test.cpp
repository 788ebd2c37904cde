// Banks, increments, flags and outages.
#include "server/match/reports/record.hpp"
#include "tests/rig/client.hpp"
#include "tests/rig/world.hpp"

namespace bivouac::test {
namespace {

using namespace std::chrono_literals;

const std::string minute_clock = R"("clock": {"bankSeconds": 60, "incrementSeconds": 5})";
const std::string ending_the_turn = R"({"hex": {"endTurn": {}}})";

Millis left_to(World& world, const Table& table, int side) {
  return Millis(Client::spectator(world, table).presence.clocks(side).remaining_ms());
}

api::Outcome outcome_of(World& world, const Table& table) {
  return world.get("/me/matches", table.tokens[0]).as<api::MatchList>().matches(0).outcome();
}

TEST(Clocks, RunForTheAwaitedSideWhichGainsTheIncrementAfterItsTurn) {
  World world;
  const Table table = world.start("picket-line", minute_clock);
  auto players = seat_all(world, table);
  world.pass(20s);
  EXPECT_EQ(left_to(world, table, 0), 40s);
  players[0].submit(ending_the_turn);
  EXPECT_FALSE(players[0].presence.clocks(0).running());
  EXPECT_TRUE(players[0].presence.clocks(1).running());
  world.pass(7s);
  EXPECT_EQ(left_to(world, table, 0), 45s);
  EXPECT_EQ(left_to(world, table, 1), 53s);
}

TEST(Clocks, AnOpeningVolleyEarnsNoIncrement) {
  World world;
  const Table table = world.start("tippecanoe", minute_clock);
  Client first = Client::player(world, table, 0);
  ASSERT_EQ(first.match.turn(), 0);
  while (first.awaited()) ASSERT_EQ(first.submit(R"({"endPhase": {}})"), "accepted");
  EXPECT_EQ(left_to(world, table, 0), 65s) << "for turn 1, which follows it";
}

TEST(Clocks, RunningOutLosesWithNobodyConnected) {
  World world;
  const Table table = world.start("picket-line", minute_clock);
  world.pass(60s - 1ms);
  EXPECT_EQ(outcome_of(world, table).reason(), "");
  world.pass(1ms);
  EXPECT_EQ(outcome_of(world, table).reason(), "time");
  EXPECT_EQ(outcome_of(world, table).winner(), "red");
  auto record = world.get(table.route("/record")).as<api::Record>();
  EXPECT_TRUE(verify_record(record, world.catalog));
  record.mutable_match()->mutable_outcome()->set_winner("blue");
  EXPECT_FALSE(verify_record(record, world.catalog));
}

TEST(Clocks, BothRunningOutAtSetUpIsADraw) {
  World world;
  const Table table = world.start("stoney-creek", minute_clock);
  world.pass(61s);
  EXPECT_EQ(outcome_of(world, table).reason(), "time");
  EXPECT_EQ(outcome_of(world, table).winner(), "");
}

TEST(Clocks, AnOutageOfTheServerIsNotCharged) {
  World world;
  const Table table = world.start("picket-line", minute_clock);
  world.pass(30s);
  world.crash_and_restart(60s);
  world.pass(29s);
  EXPECT_EQ(outcome_of(world, table).reason(), "");
  world.pass(1s + Uptime::beat);
  EXPECT_EQ(outcome_of(world, table).reason(), "time") << "the clock goes on by itself after the restart";
}

TEST(Clocks, AnOutageOfTheDatabaseCostsAtMostTwoBeats) {
  World world;
  const Table table = world.start("picket-line", minute_clock);
  world.pass(30s);
  world.fault = [] { return Fault::commit_fails; };
  world.pass(10min);
  world.fault = [] { return Fault::none; };
  EXPECT_GE(left_to(world, table, 0), 30s - 2 * Uptime::beat);
  EXPECT_EQ(Client::player(world, table, 0).submit(ending_the_turn), "accepted");
}

TEST(Clocks, K6_AHiddenOrderSendsNoClock) {
  World world({.no_rate_limit = true, .dice_seed = 1});
  auto players = seat_all(world, world.start("stoney-creek", minute_clock));
  for (Client& player : players) player.sync().submit(player.suggest().front());
  const std::string before = players[1].sync().bytes;
  world.pass(10s);
  ASSERT_EQ(players[0].submit(step_back(players[0].sync().view, 1)), "accepted");
  world.pass(10s);
  EXPECT_EQ(players[1].sync().bytes, before);
}

TEST(Clocks, ABotIsNotTimedAndAServerWithNoRunningClockWritesNothing) {
  World world({.bot_pace_ms = 60'000});
  const Table table = world.create("picket-line", minute_clock);
  world.sit(table, 0, table.tokens[0]);
  world.sit(table, 1, table.tokens[0], R"("bot": "regular")");
  Client ann = Client::player(world, table, 0);
  ann.submit(ending_the_turn);
  int commits = 0;
  world.pass(5s);
  world.fault = [&] { return ++commits, Fault::none; };
  world.pass(50s);
  EXPECT_EQ(commits, 0);
  EXPECT_EQ(left_to(world, table, 1), 60s);
}

TEST(Clocks, HaveBounds) {
  World world;
  const std::string token = world.guest();
  const auto verdict = [&](const std::string& clock) {
    return world.post("/matches", R"({"scenario": "picket-line", "clock": {)" + clock + "}}", token).verdict();
  };
  EXPECT_EQ(verdict(R"("bankSeconds": 10)"), "ok");
  EXPECT_EQ(verdict(R"("bankSeconds": 9)"), "400 bad_request");
  EXPECT_EQ(verdict(R"("bankSeconds": 5184000, "incrementSeconds": 5184000)"), "ok");
  EXPECT_EQ(verdict(R"("bankSeconds": 5184001)"), "400 bad_request");
  EXPECT_EQ(verdict(R"("bankSeconds": 60, "incrementSeconds": 5184001)"), "400 bad_request");
}

}  // namespace
}  // namespace bivouac::test
