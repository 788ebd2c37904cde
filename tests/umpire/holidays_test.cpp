// Holidays and their allowance.
#include "tests/umpire/bench.hpp"

namespace bivouac::test {
namespace {

class Holidays : public AtTable {
 protected:
  Holidays() { table = world.start("picket-line", R"("clock": {"bankSeconds": 7200, "holidaySeconds": 18000})"); }

  std::string leave(int seat, std::chrono::seconds length) {
    return post("/holiday", R"({"seconds": )" + std::to_string(length.count()) + "}", table.tokens[seat]);
  }
  std::chrono::seconds allowance(int side) {
    return std::chrono::seconds(conduct().holidays(side).allowance_seconds());
  }
};

TEST_F(Holidays, StopOneClockUntilTheyEndWithNobodyConnected) {
  world.pass(30min);
  ASSERT_EQ(leave(0, 3h), "ok");
  EXPECT_EQ(Millis(conduct().holidays(0).until()), world.now() + 3h);
  EXPECT_EQ(allowance(0), 2h);
  EXPECT_EQ(allowance(1), 5h);
  world.pass(3h + 90min - 1s);
  EXPECT_EQ(reason(), "");
  EXPECT_THAT(log(),
              ElementsAre("The Blue Scouts went on holiday for 3 hours.", "The Blue Scouts came back from holiday."));
  world.pass(1s);
  EXPECT_EQ(reason(), "time");
}

TEST_F(Holidays, LetPlayGoOnAndLeaveTheOtherClockRunning) {
  ASSERT_EQ(leave(0, 3h), "ok");
  ASSERT_EQ(order(0, ending_the_turn), "accepted");
  world.pass(1h);
  EXPECT_EQ(left_to(1), 1h);
  ASSERT_EQ(order(1, ending_the_turn), "accepted");
  world.pass(1h);
  EXPECT_EQ(left_to(0), 2h);
}

TEST_F(Holidays, GiveBackWhatIsNotUsedAndNeverExceedTheAllowance) {
  ASSERT_EQ(leave(0, 3h), "ok");
  ASSERT_EQ(leave(0, 3h), "ok");
  EXPECT_EQ(allowance(0), 2h) << "a repeat takes no more";
  world.pass(1h);
  ASSERT_EQ(remove("/holiday", table.tokens[0]), "ok");
  ASSERT_EQ(remove("/holiday", table.tokens[0]), "ok");
  EXPECT_EQ(allowance(0), 4h);
  ASSERT_EQ(leave(0, days(400)), "ok");
  EXPECT_EQ(Millis(conduct().holidays(0).until()), world.now() + 4h);
  world.pass(4h + 1min);
  EXPECT_EQ(left_to(0), 119min);
  EXPECT_EQ(leave(0, 1h), "409 conflict");
}

TEST_F(Holidays, AreNotUsedUpByAnOutage) {
  ASSERT_EQ(leave(0, 3h), "ok");
  world.crash_and_restart(days(2));
  world.pass(3h - 1s);
  EXPECT_NE(conduct().holidays(0).until(), 0);
  world.pass(1s + 1min);
  EXPECT_EQ(left_to(0), 119min);
}

TEST_F(Holidays, ComeWithACorrespondenceClockUnlessItSaysOtherwise) {
  EXPECT_EQ(leave(0, 3599s), "400 bad_request");
  EXPECT_EQ(post("/holiday", R"({"seconds": 3600})", world.guest()), "403 forbidden");
  table = world.start("picket-line", a_day);
  EXPECT_EQ(allowance(0), days(14));
  table = world.start("picket-line", R"("clock": {"bankSeconds": 60, "holidaySeconds": 5184000})");
  EXPECT_EQ(allowance(0), days(60));
  EXPECT_THROW(world.create("picket-line", R"("clock": {"bankSeconds": 60, "holidaySeconds": 5184001})"),
               std::runtime_error);
  for (const char* none :
       {"", R"("clock": {"bankSeconds": 86399})", R"("clock": {"bankSeconds": 86400, "holidaySeconds": 0})"}) {
    table = world.start("picket-line", none);
    EXPECT_EQ(leave(0, 1h), "409 conflict") << none;
  }
}

TEST_F(Holidays, CanBeTakenFromAllOnesMatchesAtOnce) {
  const std::string ann = table.tokens[0];
  ASSERT_EQ(leave(0, 5h), "ok");
  ASSERT_EQ(order(0, ending_the_turn), "accepted");
  ASSERT_EQ(post("/holiday", R"({"seconds": 18000})", table.tokens[1]), "ok");
  world.pass(5h);
  for (const std::string& clock : {a_day, a_minute, a_day}) {
    const Table other = world.create("picket-line", clock);
    world.sit(other, 0, other.tokens[0]);
    world.sit(other, 1, ann);
  }
  const auto begun = world.post("/me/holiday", R"({"seconds": 7200})", ann).as<api::HolidayReport>();
  ASSERT_EQ(begun.matches_size(), 3);
  for (const int row : {0, 1}) {
    EXPECT_EQ(begun.matches(row).holiday().side(), "red");
    EXPECT_EQ(Millis(begun.matches(row).holiday().until()), world.now() + 2h);
  }
  EXPECT_THAT(begun.matches(2).refusal(), HasSubstr("used all its holidays"));
  ASSERT_EQ(world.call("DELETE", "/me/holiday", "", ann).verdict(), "ok");
  const auto after = world.get("/me/holiday", ann).as<api::HolidayReport>();
  EXPECT_EQ(after.matches(0).holiday().until(), 0);
  EXPECT_EQ(std::chrono::seconds(after.matches(0).holiday().allowance_seconds()), days(14));
}

TEST_F(Holidays, FromAllMatchesTakeInOneThatStartsMeanwhile) {
  const std::string ann = table.tokens[0];
  const auto waiting_game = [&](const std::string& clock) {
    const Table other = world.create("picket-line", clock);
    world.sit(other, 0, ann);
    return other;
  };
  const Table early = waiting_game(a_day);
  const Table live = waiting_game(a_minute);
  world.sit(live, 1, world.guest("Cy"));
  const auto report = world.post("/me/holiday", R"({"seconds": 259200})", ann).as<api::HolidayReport>();
  EXPECT_FALSE(report.matches(0).own_clock_runs());
  EXPECT_EQ(report.waiting(0).id(), early.id());
  EXPECT_TRUE(report.without_holidays(0).own_clock_runs());
  EXPECT_THAT(report.without_holidays(0).opponents(), ElementsAre("Cy"));

  const auto start = [&](const Table& other) {
    table = other;
    world.sit(table, 1, world.guest());
    world.pass(1h);
  };
  world.crash_and_restart(1h);
  start(early);
  EXPECT_EQ(left_to(0), days(1));
  EXPECT_EQ(conduct().holidays(0).until(), report.until());

  ASSERT_EQ(remove("/holiday", ann), "ok");
  start(waiting_game(a_day));
  EXPECT_EQ(left_to(0), days(1));
  table = early;
  EXPECT_EQ(left_to(0), 23h) << "she is back in this one";

  ASSERT_EQ(world.call("DELETE", "/me/holiday", "", ann).verdict(), "ok");
  start(waiting_game(a_day));
  EXPECT_EQ(left_to(0), 23h);
}

TEST_F(Holidays, FromAllMatchesAreLimitedForEachUser) {
  world.settings.no_rate_limit = false;
  world.crash_and_restart();
  const auto go = [&] { return world.post("/me/holiday", R"({"seconds": 3600})", table.tokens[0]).verdict(); };
  for (int call = 0; call < 10; ++call) ASSERT_EQ(go(), "ok");
  EXPECT_EQ(go(), "429 rate_limited");
}

}  // namespace
}  // namespace bivouac::test
