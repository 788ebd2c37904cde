// The night's shadows are costly to work out, and anyone who may watch a match may ask for them.
#include "tests/rig/world.hpp"

namespace bivouac::test {
namespace {

using namespace std::chrono_literals;

class AskingForSight : public testing::Test {
 protected:
  void ask_from(const std::string& address) {
    HttpRequest request{.method = "POST", .path = "/api/v1" + table.route("/sight"), .peer = address};
    request.body = R"({"tabletop": {"places": [{"x": 3900, "y": 1500, "front": 300, "depth": 100}]}})";
    world.app->router.answer(std::move(request), [this, address](const HttpResponse& response) {
      (response.status == 200 ? answered : refused).push_back(address);
      EXPECT_THAT(response.status, testing::AnyOf(200, 429));
    });
  }

  World world{{.bot_pace_ms = 0}};
  Table table = world.start("stoney-creek");
  std::vector<std::string> answered;
  std::vector<std::string> refused;
};

TEST_F(AskingForSight, AFloodIsAnsweredOneAtATimeAndDoesNotHoldUpAnotherAddress) {
  for (int count = 0; count < 20; ++count) ask_from("192.0.2.66");
  while (answered.empty() && world.step()) continue;
  ask_from("192.0.2.2");
  world.settle();
  ASSERT_EQ(answered.size(), 21U);
  EXPECT_LE(std::ranges::find(answered, "192.0.2.2") - answered.begin(), 5);
}

TEST_F(AskingForSight, ThoseThatWaitAreRefusedOnceTheAddressHasUsedUpItsTimeOnThePool) {
  // Each is timed once on the loop and once on the pool. The loop's share alone is within the allowance.
  world.cost_of_a_frame = 90ms;
  for (int count = 0; count < 20; ++count) ask_from("192.0.2.66");
  world.settle();
  EXPECT_FALSE(answered.empty());
  EXPECT_FALSE(refused.empty());
  EXPECT_EQ(answered.size() + refused.size(), 20U);
}

TEST_F(AskingForSight, FiftyWatchersAtOneAddressKeepUpWithABot) {
  world.cost_of_a_frame = 1ms;
  for (int order = 0; order < 3; ++order) {
    for (int watcher = 0; watcher < 50; ++watcher) ask_from("192.0.2.66");
    world.pass(700ms);
  }
  EXPECT_EQ(answered.size(), 150U);
}

}  // namespace
}  // namespace bivouac::test
