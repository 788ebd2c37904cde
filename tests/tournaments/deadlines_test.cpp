#include <fmt/format.h>

#include "tests/tournaments/event.hpp"

namespace bivouac::test {
namespace {

using namespace std::chrono_literals;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

int count_matches(World& world) {
  return static_cast<int>(*world.sql->one("SELECT COUNT(*) FROM matches", {}, first_integer));
}

std::string starting_at(Millis time) { return fmt::format(R"(, "startsAt": "{}")", time.count()); }

TEST(Deadlines, ARoundStartsByItselfOnTime) {
  World world;
  Event event(world, {"Ann", "Bob"}, round_robin + starting_at(world.now() + 10min));
  const Millis start(event.shown().settings().starts_at());
  world.crash_and_restart();
  world.pass(start - world.now() - 1ms);
  EXPECT_EQ(event.shown().stage(), api::TOURNAMENT_STAGE_ENTRIES);
  world.pass(1ms);
  EXPECT_EQ(event.shown().rounds(0).deadline(), (start + round_length).count());
  EXPECT_EQ(count_matches(world), 2);
}

TEST(Deadlines, WithTooFewEntrantsTheStartIsLeftToAnOrganiser) {
  World world;
  Event event(world, {"Ann"}, round_robin + starting_at(world.now() + 10min));
  world.pass(11min);
  EXPECT_THAT(event.log(), ElementsAre(HasSubstr("too few entrants")));
  EXPECT_EQ(event.post("/entries", "{}", "Olive").as<api::Tournament>().stage(), api::TOURNAMENT_STAGE_ENTRIES);
  EXPECT_EQ(event.start().stage(), api::TOURNAMENT_STAGE_RUNNING);
}

TEST(Deadlines, ANoShowForfeitsBothGamesAtTheDeadlineAndNotBefore) {
  World world;
  Event event(world, {"Ann", "Bob"});
  const Millis deadline(event.start().rounds(0).deadline());
  event.sit(event.game_of("Ann"), "Ann");
  world.pass(deadline - world.now() - 1ms);
  EXPECT_EQ(result_of(event.game_of("Ann")), "open");
  world.pass(1ms);
  EXPECT_EQ(result_of(event.game_of("Ann")), "FIRST_WINS NO_SHOW");
  EXPECT_EQ(result_of(event.game_of("Bob")), "SECOND_WINS NO_SHOW");
  EXPECT_EQ(event.shown().stage(), api::TOURNAMENT_STAGE_FINISHED);
  const api::Outcome outcome = event.match(event.game_of("Ann")).outcome();
  EXPECT_EQ(outcome.winner(), "first-nations");
  EXPECT_EQ(outcome.reason(), "adjudication");
  EXPECT_EQ(event.sit(event.game_of("Ann"), "Bob").verdict(), "409 conflict");
}

TEST(Deadlines, IfNeitherComesBothLose) {
  World world;
  Event event(world, {"Ann", "Bob"});
  event.start();
  world.pass(round_length);
  for (const auto& game : event.games()) {
    EXPECT_EQ(result_of(game), "BOTH_LOSE NO_SHOW");
    EXPECT_EQ(event.match(game).outcome().reason(), "abandoned");
  }
  EXPECT_THAT(event.table(), ElementsAre("1 Ann 0", "1 Bob 0"));
}

TEST(Deadlines, GamesOfPlayersWhoBothCameWaitForARulingOrToBePlayedOut) {
  World world;
  Event event(world, {"Ann", "Bob"});
  event.start();
  event.seat_both(event.game_of("Ann"));
  world.pass(2 * round_length);
  for (const auto& game : event.games()) EXPECT_EQ(result_of(game), "needs a ruling");
  EXPECT_EQ(event.shown().stage(), api::TOURNAMENT_STAGE_RUNNING);
  for (const auto& game : event.games()) event.win(game, "Bob");
  world.settle();
  EXPECT_EQ(event.shown().stage(), api::TOURNAMENT_STAGE_FINISHED);
  EXPECT_THAT(event.table(), ElementsAre("1 Bob 2", "2 Ann 0"));
}

TEST(Deadlines, AnOrganiserCanMoveOneButNotIntoThePast) {
  World world;
  Event event(world, {"Ann", "Bob"});
  event.start();
  const auto move_to = [&](Millis time) {
    return event.post("/rounds/1", fmt::format(R"({{"deadline": "{}"}})", time.count())).verdict();
  };
  EXPECT_EQ(move_to(world.now()), "400 bad_request");
  EXPECT_EQ(move_to(world.now() + 2 * round_length), "ok");
  world.pass(round_length + 1min);
  EXPECT_EQ(result_of(event.game_of("Ann")), "open");
  EXPECT_EQ(move_to(world.now() + 1min), "ok");
  world.pass(1min);
  EXPECT_EQ(result_of(event.game_of("Ann")), "BOTH_LOSE NO_SHOW");
  EXPECT_THAT(event.log(), Contains(HasSubstr("Uma set the deadline of round 1")));
}

TEST(Deadlines, AnOrganiserWhoPlaysCannotCutARoundShort) {
  World world;
  Event event(world, {"Ann", "Bob"});
  ASSERT_EQ(event.club.act("promote", "Ann").verdict(), "ok");
  const auto move_to = [&](Millis wait) {
    return event.post("/rounds/1", fmt::format(R"({{"deadline": "{}"}})", (world.now() + wait).count()), "Ann")
        .verdict();
  };
  EXPECT_EQ(move_to(1min), "403 forbidden");
  ASSERT_EQ(move_to(round_length), "ok");
  world.pass(round_length - 1min);
  EXPECT_EQ(event.post("/rounds/1/start", "{}", "Ann").verdict(), "403 forbidden");
  ASSERT_EQ(move_to(round_length), "ok");
  ASSERT_EQ(event.post("/rounds/1/start", "{}", "Ann").verdict(), "ok");
  EXPECT_EQ(move_to(round_length - 1min), "403 forbidden");
  EXPECT_EQ(move_to(2 * round_length), "ok");
}

TEST(Deadlines, OneThatPassesInAnOutageIsPutBack) {
  World world;
  Event event(world, {"Ann", "Bob"});
  event.start();
  event.sit(event.game_of("Ann"), "Ann");
  world.crash_and_restart(2 * round_length);
  world.pass(round_length - 1min);
  EXPECT_EQ(result_of(event.game_of("Ann")), "open");
  EXPECT_THAT(event.log(), Contains(HasSubstr("while the server was down")));
  world.pass(2min);
  EXPECT_EQ(result_of(event.game_of("Ann")), "FIRST_WINS NO_SHOW");
}

TEST(Deadlines, OnScheduleTheNextRoundWaitsForTheDeadline) {
  World world;
  Event event(world, {"Ann", "Bob", "Cat"}, round_robin + R"(, "pace": "ROUND_PACE_AT_DEADLINE")");
  const Millis deadline(event.start().rounds(0).deadline());
  event.play_round();
  world.pass(deadline - world.now() - 1ms);
  EXPECT_FALSE(event.shown().rounds(1).started());
  world.pass(1ms);
  EXPECT_EQ(event.shown().rounds(1).deadline(), (deadline + round_length).count());
}

TEST(Deadlines, ByHandTheNextRoundWaitsForAnOrganiser) {
  World world;
  Event event(world, {"Ann", "Bob", "Cat"}, round_robin + by_hand);
  event.start();
  EXPECT_THAT(event.post("/rounds/2/start").message(), HasSubstr("Round 1 still has games"));
  world.pass(3 * round_length);
  EXPECT_FALSE(event.shown().rounds(1).started());
  EXPECT_TRUE(event.start(2).rounds(1).started());
  event.play_round();
  EXPECT_EQ(event.post("/finish").as<api::Tournament>().stage(), api::TOURNAMENT_STAGE_FINISHED);
}

// Nobody comes, so each deadline ends four games and starts four more.
void expect_three_empty_rounds(Event& event, World& world) {
  EXPECT_EQ(event.shown().stage(), api::TOURNAMENT_STAGE_FINISHED);
  EXPECT_EQ(count_matches(world), 12);
  for (int round = 1; round <= 3; ++round) {
    for (const auto& game : event.games(round)) EXPECT_EQ(event.match(game).stage(), api::STAGE_ENDED);
  }
  const api::Tournament done = event.shown();
  for (const auto& line : done.standings()) EXPECT_EQ(line.losses(), 6);
}

TEST(Deadlines, TakeEffectOnceWhicheverCommitFails) {
  for (const Fault fault : {Fault::commit_fails, Fault::answer_lost}) {
    for (int failing = 1; failing <= 6; ++failing) {
      SCOPED_TRACE(failing);
      World world;
      Event event(world, {"Ann", "Bob", "Cat", "Dan"});
      event.start();
      world.pass(round_length - 1s);
      int commits = 0;
      world.fault = [&] { return ++commits == failing ? fault : Fault::none; };
      world.pass(2 * round_length + 2min);
      EXPECT_GT(commits, failing);
      expect_three_empty_rounds(event, world);
    }
  }
}

TEST(Deadlines, TakeEffectOnceWhereverTheServerCrashes) {
  bool cut_short = true;
  for (int steps = 0; cut_short; steps += 2) {
    SCOPED_TRACE(steps);
    World world;
    Event event(world, {"Ann", "Bob", "Cat", "Dan"});
    event.start();
    world.crash_and_restart(round_length);
    for (int step = 0; step < steps; ++step) cut_short = world.step();
    world.crash_and_restart();
    world.pass(2 * round_length + 2min);
    expect_three_empty_rounds(event, world);
  }
}

TEST(Deadlines, TakeEffectOnceWithTwoServersAndGoOnWhenOneDies) {
  const auto site = std::make_shared<Site>();
  const ServeSettings settings{.no_rate_limit = true};
  World one(settings, site);
  World other(settings, site);
  Event event(one, {"Ann", "Bob", "Cat", "Dan"});
  event.start();
  one.pass(round_length + 1min);
  event.server = &other;
  EXPECT_TRUE(event.shown().rounds(1).started());
  one.crash();
  other.pass(2 * round_length);
  expect_three_empty_rounds(event, other);
}

}  // namespace
}  // namespace bivouac::test
