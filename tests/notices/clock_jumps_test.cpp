// The host sets the system's clock while the server runs.
#include "server/club/clock_watch.hpp"
#include "tests/notices/office.hpp"
#include "tests/rig/accounts.hpp"

namespace bivouac::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::StartsWith;

class ClockJump : public Office, public testing::WithParamInterface<Millis> {
 protected:
  void jump() { world.site->clock_offset += GetParam(); }

  void schedule(const std::string& subject, Millis wait) {
    world.app->club_context.store.transact<void>(
        [subject, due = world.now() + wait](ClubTables& tables) -> Result<> {
          tables.jobs().schedule("test", subject, due);
          return {};
        },
        [](const Result<>& stored) { ASSERT_TRUE(stored); });
    world.settle();
  }

  void note_jobs() {
    world.app->jobs.handle("test", [this](const Job& job, const Done<JobRunner::Again>& done) {
      ran.push_back(job.subject);
      done(std::nullopt);
    });
  }

  Texts ran;
};

INSTANTIATE_TEST_SUITE_P(ByADay, ClockJump, testing::Values(-24h, 24h),
                         [](const auto& info) { return info.param < 0h ? "Back" : "Forward"; });

TEST_P(ClockJump, LocksNobodyOut) {
  World limited{ServeSettings()};
  account(limited, "Ann");
  const auto log_in = [&](const std::string& password) {
    return limited.post("/accounts/log-in", R"({"name": "Ann", "password": ")" + password + "\"}").verdict();
  };
  ASSERT_EQ(log_in("not the right one"), "401 unauthorized");
  const Table table = limited.start("picket-line");
  Client player = Client::player(limited, table, 0);
  limited.site->clock_offset += GetParam();
  EXPECT_EQ(player.submit(R"({"endPhase": {}})"), "accepted");
  EXPECT_EQ(log_in(usual_password), "ok");
}

TEST_P(ClockJump, GivesNoAllowanceBack) {
  RateLimiter limiter(world, false);
  const Rate rate{"tries", 1, 1min};
  ASSERT_TRUE(limiter.spend(rate, "Ann"));
  jump();
  EXPECT_FALSE(limiter.spend(rate, "Ann"));
  world.pass(1min);
  EXPECT_TRUE(limiter.spend(rate, "Ann"));
}

TEST_P(ClockJump, NeitherTakesNorGivesAPlayerTime) {
  const Table table = game(ann, bob, R"("clock": {"bankSeconds": 600})");
  world.pass(11s);
  jump();
  world.pass(4s);
  EXPECT_EQ(Millis(Client::spectator(world, table).presence.clocks(0).remaining_ms()), 585s);
}

TEST_P(ClockJump, LetsANewJobRunOnTime) {
  note_jobs();
  schedule("old", 30h);
  schedule("overtaken", 1h);
  jump();
  schedule("new", 5s);
  world.pass(5s - 1ms);
  EXPECT_THAT(ran, testing::Not(testing::Contains("new")));
  world.pass(1ms);
  EXPECT_THAT(ran, testing::Contains("new"));
  EXPECT_THAT(ran, testing::Not(testing::Contains("old")));
}

TEST_P(ClockJump, MakesNoOldJobLate) {
  note_jobs();
  schedule("old", 1h);
  jump();
  world.pass(ClockWatch::interval);
  EXPECT_EQ(ran.size(), GetParam() > 0h ? 1 : 0) << "only a jump forward passes its date";
  world.pass(1h - ClockWatch::interval);
  EXPECT_THAT(ran, ElementsAre("old"));
}

TEST_P(ClockJump, HoldsNoNoticeBack) {
  hook("ann", ann, "/me", R"("topics": {"turns": true})");
  game(ann, bob);
  jump();
  EXPECT_THAT(heard("ann", ClockWatch::interval), ElementsAre(StartsWith("Your turn")));
}

TEST_P(ClockJump, LeavesAFlagToFallOnTimeWithNobodyThere) {
  game(ann, bob, R"("clock": {"bankSeconds": 7200})");
  world.pass(10min);
  jump();
  const auto ended = [&] { return world.get("/me/matches", ann).as<api::MatchList>().matches(0).has_outcome(); };
  world.pass(109min);
  EXPECT_FALSE(ended());
  world.pass(1min);
  EXPECT_TRUE(ended());
}

}  // namespace
}  // namespace bivouac::test
