// Pauses by agreement, and after a fault.
#include "tests/umpire/bench.hpp"

namespace bivouac::test {
namespace {

class Pauses : public AtTable {
 protected:
  Pauses() { table = world.start("picket-line", a_minute); }

  std::string resume(int seat) { return post("/resume", "", table.tokens[seat]); }
};

TEST_F(Pauses, NeedBothSidesAndThenStopClocksAndOrders) {
  auto players = seat_all(world, table);
  ASSERT_EQ(bargain("/pause", 0, "OFFER"), "ok");
  EXPECT_EQ(players[1].sync().match.conduct().pause_offer().side(), "blue");
  EXPECT_EQ(bargain("/pause", 0, "ACCEPT"), "409 conflict");
  world.pass(10s);
  ASSERT_EQ(bargain("/pause", 1, "ACCEPT"), "ok");
  EXPECT_EQ(players[0].sync().presence.clocks(0).remaining_ms(), 50'000);
  EXPECT_FALSE(players[0].presence.clocks(0).running());
  EXPECT_EQ(players[0].submit(ending_the_turn), "conflict");
  EXPECT_THAT(players[0].refusal().message(), HasSubstr("paused"));

  world.pass(1h);
  world.crash_and_restart(1h);
  EXPECT_EQ(left_to(0), 50s);
  ASSERT_EQ(resume(1), "ok");
  ASSERT_EQ(resume(1), "ok");
  EXPECT_EQ(conduct().pause().resume_asked_by(), "red");
  ASSERT_EQ(resume(0), "ok");
  EXPECT_THAT(log(), ElementsAre("The Blue Scouts asked to pause.", "The sides agreed to pause.",
                                 "The Red Pickets asked to play on.", "The pause ended."));
  world.pass(49s);
  EXPECT_EQ(reason(), "");
  world.pass(1s);
  EXPECT_EQ(reason(), "time");
}

TEST_F(Pauses, OfASetLengthEndThenAndNotOnOneSidesWord) {
  agree_to_pause(R"("seconds": 90000)");
  EXPECT_EQ(Millis(conduct().pause().until()), world.now() + 25h);
  ASSERT_EQ(resume(1), "ok");
  world.pass(25h - 1s);
  EXPECT_TRUE(conduct().has_pause());
  world.pass(1s);
  EXPECT_FALSE(conduct().has_pause());
  EXPECT_EQ(order(0, ending_the_turn), "accepted");
}

TEST_F(Pauses, ThatAreOpenEndedEndADayAfterOneSideAsks) {
  agree_to_pause();
  ASSERT_EQ(resume(1), "ok");
  EXPECT_EQ(Millis(conduct().pause().until()), world.now() + 24h);
  world.crash_and_restart(23h);
  world.pass(1h - 1s);
  EXPECT_TRUE(conduct().has_pause());
  world.pass(11s);
  EXPECT_EQ(left_to(0), 50s);
}

TEST_F(Pauses, WithNoClockEndWhenEitherSideAsks) {
  table = world.start("picket-line");
  agree_to_pause();
  EXPECT_EQ(order(0, ending_the_turn), "conflict");
  ASSERT_EQ(resume(0), "ok");
  EXPECT_EQ(order(0, ending_the_turn), "accepted");
}

TEST_F(Pauses, AreAgreedOnlyOnTheTermsThatWereSeen) {
  ASSERT_EQ(bargain("/pause", 0, "OFFER", R"("seconds": 300)"), "ok");
  EXPECT_EQ(bargain("/pause", 1, "ACCEPT", R"("seconds": 60)"), "409 conflict");
  ASSERT_EQ(bargain("/pause", 1, "OFFER", R"("seconds": 60)"), "ok");
  EXPECT_FALSE(conduct().has_pause());
  ASSERT_EQ(bargain("/pause", 0, "OFFER", R"("seconds": 60)"), "ok");
  EXPECT_EQ(log().back(), "The sides agreed to pause for 1 minute.");
}

TEST_F(Pauses, CanBeDeclinedOrWithdrawnOnlyByTheRightSide) {
  for (const auto& [right, action] : {std::pair{1, "DECLINE"}, {0, "WITHDRAW"}}) {
    ASSERT_EQ(bargain("/pause", 0, "OFFER"), "ok");
    ASSERT_EQ(bargain("/pause", 1 - right, action), "ok");
    EXPECT_TRUE(conduct().has_pause_offer());
    ASSERT_EQ(bargain("/pause", right, action), "ok");
    EXPECT_EQ(bargain("/pause", 1, "ACCEPT"), "409 conflict");
  }
}

TEST_F(Pauses, LeaveASideFreeToResign) {
  agree_to_pause();
  EXPECT_EQ(order(1, resigning), "accepted");
  EXPECT_FALSE(conduct().has_pause());
  EXPECT_TRUE(record_verifies());
}

TEST_F(Pauses, RefuseStrangersAndBadRequests) {
  EXPECT_EQ(post("/pause", R"({"action": "OFFER_ACTION_OFFER"})", world.guest()), "403 forbidden");
  EXPECT_EQ(post("/resume", "", world.guest()), "403 forbidden");
  EXPECT_EQ(post("/pause", "{}", table.tokens[0]), "400 bad_request");
  EXPECT_EQ(bargain("/pause", 0, "OFFER", R"("seconds": 9)"), "400 bad_request");
  EXPECT_EQ(bargain("/pause", 0, "OFFER", R"("seconds": 10)"), "ok");
  EXPECT_EQ(bargain("/pause", 0, "OFFER", R"("seconds": 2592000)"), "ok");
  EXPECT_EQ(bargain("/pause", 0, "OFFER", R"("seconds": 2592001)"), "400 bad_request");
}

TEST_F(Pauses, AreForATeamsCaptain) {
  table = world.create("stoney-creek", R"("teams": [{"side": "british", "players": 2}])");
  table.tokens = {world.guest(), world.guest(), world.guest()};
  for (int seat = 0; seat < 3; ++seat) ASSERT_EQ(world.sit(table, seat, table.tokens[seat]).verdict(), "ok");
  EXPECT_EQ(bargain("/pause", 2, "OFFER"), "403 forbidden");
  EXPECT_EQ(bargain("/draw", 2, "OFFER"), "403 forbidden");
  EXPECT_EQ(bargain("/pause", 0, "OFFER"), "ok");
}

TEST_F(Pauses, HoldABotStill) {
  world.settings.bot_pace_ms = 5000;
  world.crash_and_restart();
  table = world.start_against("picket-line", "regular");
  Client ann = Client::player(world, table, 0);
  ASSERT_EQ(ann.submit(ending_the_turn), "accepted");
  ASSERT_EQ(bargain("/pause", 0, "OFFER"), "ok");
  const std::uint32_t seen = ann.sync().seq();
  ASSERT_FALSE(ann.awaited());
  world.pass(1min);
  int commits = 0;
  world.fault = [&] { return ++commits, Fault::none; };
  world.pass(10min);
  EXPECT_EQ(ann.sync().seq(), seen);
  EXPECT_LT(commits, 5) << "nor does its job keep trying";
  ASSERT_EQ(resume(0), "ok");
  world.pass(5min);
  EXPECT_TRUE(ann.sync().awaited());
}

TEST_F(Pauses, KeepOnlyTheLatestFiftyLinesAndAreLimitedForEachUser) {
  world.settings.no_rate_limit = false;
  world.crash_and_restart();
  for (int act = 0; act < 60; ++act) ASSERT_EQ(bargain("/pause", 0, act % 2 == 0 ? "OFFER" : "WITHDRAW"), "ok");
  EXPECT_EQ(bargain("/pause", 0, "OFFER"), "429 rate_limited");
  EXPECT_EQ(conduct().log_size(), 50);
  EXPECT_EQ(conduct().log(49).number(), 60);
  EXPECT_EQ(world.get("/matches").as<api::MatchList>().matches(0).conduct().log_size(), 0);
}

TEST_F(Pauses, AFrozenMatchsClockStandsStillUntilItsPlayersAreBack) {
  auto players = seat_all(world, table);
  world.pass(20s);
  world.sql->execute("UPDATE steps SET place = -place WHERE number = 1", {});
  EXPECT_THROW(Client::player(world, table, 0, 0), std::runtime_error);
  world.settle();
  EXPECT_EQ(players[1].sync().match.conduct().pause().cause(), api::PAUSE_CAUSE_FAULT);
  EXPECT_FALSE(players[1].presence.clocks(0).running());
  world.pass(10min);

  world.sql->execute("UPDATE steps SET place = -place WHERE number = 1", {});
  world.crash_and_restart(days(100));
  world.pass(10min);
  EXPECT_EQ(left_to(0), 40s);
  EXPECT_EQ(conduct().archives_at(), 0);
  ASSERT_EQ(resume(0), "ok");
  ASSERT_EQ(resume(1), "ok");
  EXPECT_EQ(order(0, ending_the_turn), "accepted");
}

TEST_F(Pauses, AMatchThatCannotBeLoadedStopsItsClockToo) {
  world.pass(20s);
  world.sql->execute("UPDATE positions SET state_format = state_format + 99", {});
  world.crash_and_restart();
  EXPECT_THAT(world.get(table.route()).message(), HasSubstr("frozen"));
  world.pass(10min);
  world.sql->execute("UPDATE positions SET state_format = state_format - 99", {});
  EXPECT_THAT(log(), ElementsAre("A fault in the server stopped the game, and its clocks."));
  EXPECT_GE(left_to(0), 40s);
}

TEST(SharedPauses, EndOnceWhenTheServerThatBeganThemHasDied) {
  const auto site = std::make_shared<Site>();
  World one({.no_rate_limit = true}, site);
  World two({.no_rate_limit = true}, site);
  const Table table = one.start("picket-line", a_minute);
  Client bob = Client::player(two, table, 1);
  for (const std::string& token : table.tokens)
    one.post(table.route("/pause"), R"({"action": "OFFER_ACTION_OFFER", "seconds": 7200})", token);
  two.settle();
  EXPECT_TRUE(bob.sync().match.conduct().has_pause());
  one.crash();
  two.pass(2h + 10s);
  EXPECT_FALSE(bob.sync().match.conduct().has_pause());
  EXPECT_EQ(bob.match.conduct().log_size(), 3);
  EXPECT_EQ(bob.presence.clocks(0).remaining_ms(), 60'000);
}

}  // namespace
}  // namespace bivouac::test
