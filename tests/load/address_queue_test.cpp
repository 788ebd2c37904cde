// What keeps one client's flood from delaying another's game. Nothing here is timed: only the order of work is checked.
#include "server/net/requests/address_queue.hpp"

#include <fmt/format.h>

#include "server/base/frame.hpp"
#include "server/net/requests/decode.hpp"
#include "tests/rig/client.hpp"
#include "tests/rig/world.hpp"

namespace bivouac::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;

class Taking : public testing::Test {
 protected:
  std::function<void()> note(const std::string& name) {
    return [this, name] { served.push_back(name); };
  }

  World world;
  AddressQueue queue{world, false};
  std::vector<std::string> served;
};

TEST_F(Taking, AddressesAlternateHoweverMuchOneHasWaiting) {
  for (const char* name : {"a1", "a2", "a3", "a4"}) queue.take("a", note(name));
  for (const char* name : {"b1", "b2"}) queue.take("b", note(name));
  world.post(note("a commit's answer"));
  world.settle();
  EXPECT_THAT(served, ElementsAre("a1", "b1", "a2", "b2", "a commit's answer", "a3", "a4"));
  queue.take("a", note("a5"));
  EXPECT_EQ(served.back(), "a5");
  world.settle();
}

TEST_F(Taking, AHeldTurnStopsItsOwnAddressAloneUntilItIsReleased) {
  queue.hold("a", note("a1"));
  queue.hold("a", note("a2"));
  queue.hold("b", note("b1"));
  world.settle();
  EXPECT_THAT(served, ElementsAre("a1", "b1"));
  queue.release("a");
  world.settle();
  EXPECT_THAT(served, ElementsAre("a1", "b1", "a2"));
}

TEST_F(Taking, WorkThatThrowsGivesUpItsTurn) {
  EXPECT_ANY_THROW(queue.take("a", [] { throw std::runtime_error("a fault"); }));
  queue.take("a", note("a2"));
  world.settle();
  EXPECT_THAT(served, ElementsAre("a2"));
}

// A socket whose frames the test hands to the server itself, several in one pass of the loop if it likes.
class Tap final : public Socket {
 public:
  static std::shared_ptr<Tap> open(World& world, const std::string& address) {
    auto tap = std::make_shared<Tap>();
    tap->handler_ = *world.app->router.upgrade({.method = "GET", .path = "/api/v1/ws", .peer = address});
    tap->handler_->on_open(tap);
    return tap;
  }
  Tap() = default;
  Tap(const Tap&) = delete;
  Tap& operator=(const Tap&) = delete;
  ~Tap() override { handler_->on_close(); }

  void say(std::string json) {
    said_ = std::move(json);
    handler_->on_message(said_, true, [] {});
  }
  void send(std::shared_ptr<const std::string> message, bool /*text*/, bool /*to_player*/) override {
    heard.push_back(*message);
  }
  void close(CloseCode /*code*/, std::string_view /*reason*/) override {}

  std::vector<std::string> heard;

 private:
  std::shared_ptr<SocketHandler> handler_;
  std::string said_;
};

const std::string ping_frame = R"({"ping": {}})";

std::string long_preview(const std::string& request_id) {
  auto frame = from_json<api::ClientFrame>(fmt::format(R"({{"preview": {{"requestId": "{}"}}}})", request_id));
  auto& move = *frame.mutable_preview()->mutable_order()->mutable_tabletop()->mutable_move();
  for (int leg = 0; leg < 1000; ++leg) move.add_legs()->set_id(1);
  return to_json(frame);
}

class Flood : public testing::Test {
 protected:
  void flood(const std::string& frame) {
    for (int count = 0; count < 20; ++count) flooders.emplace_back(Tap::open(world, "192.0.2.66"))->say(frame);
  }
  [[nodiscard]] std::ptrdiff_t answered() const {
    return std::ranges::count_if(flooders, [](const auto& tap) { return !tap->heard.empty(); });
  }
  // How many of the flood are answered before this frame is.
  std::ptrdiff_t ahead_of(const std::string& frame, const std::string& address) {
    const auto tap = Tap::open(world, address);
    tap->say(frame);
    while (tap->heard.empty() && world.step()) continue;
    EXPECT_FALSE(tap->heard.empty());
    const auto ahead = answered();
    world.settle();
    EXPECT_EQ(answered(), std::ssize(flooders));
    return ahead;
  }

  World world{{.bot_pace_ms = 0}};
  std::vector<std::shared_ptr<Tap>> flooders;
};

TEST_F(Flood, OfSmallFramesPutsOneBeforeAnotherAddress) {
  flood(ping_frame);
  EXPECT_EQ(ahead_of(ping_frame, "192.0.2.2"), 1);
}

TEST_F(Flood, OfLargeFramesIsReadOffTheLoopAndOneAtATime) {
  flood(long_preview("p"));
  EXPECT_EQ(answered(), 0);
  EXPECT_LE(ahead_of(long_preview("q"), "192.0.2.2"), 1);
}

TEST_F(Flood, OfLargeFramesIsOvertakenByASmallOneFromTheSameAddress) {
  flood(long_preview("p"));
  EXPECT_LT(ahead_of(ping_frame, "192.0.2.66"), std::ssize(flooders));
}

TEST_F(Flood, OfCatchUpsPutsOneBeforeAnotherAddress) {
  const Table table = world.start("picket-line");
  const std::string join = fmt::format(R"({{"join": {{"match": "{}", "after": 0}}}})", table.id());
  flood(join);
  EXPECT_LE(ahead_of(join, "192.0.2.2"), 1);
}

TEST_F(Flood, IsChargedForItsTimeOnThePool) {
  Client greedy(world, Wording::json);
  // Each of these frames is timed three times: on the loop, on the pool, and on the loop again.
  world.cost_of_a_frame = 200ms;
  EXPECT_EQ(greedy.ask(long_preview("p")).refused().code(), "bad_request");
  EXPECT_EQ(greedy.ask(long_preview("p")).refused().code(), "rate_limited");
}

TEST(CatchUp, InJsonHasNoGapWhereverAnOrderFallsInIt) {
  World world;
  const Table table = world.start("tippecanoe");
  auto players = seat_all(world, table);
  for (int head_start = 0; head_start < 12; ++head_start) {
    Client& mover = *whose_turn(players);
    api::ClientFrame submit;
    submit.mutable_submit()->set_request_id(std::to_string(head_start));
    submit.mutable_submit()->set_seq(mover.seq());
    *submit.mutable_submit()->mutable_order() = mover.suggest().front();
    Client late(world, Wording::json);
    late.send(fmt::format(R"({{"join": {{"match": "{}", "after": 0}}}})", table.id()));
    for (int step = 0; step < head_start; ++step) world.step();
    mover.send(submit);
    ASSERT_TRUE(mover.answer().has_accepted());
    ASSERT_TRUE(late.answer().has_joined());
    EXPECT_EQ(late.sync().updates.size(), Client::spectator(world, table).seq());
  }
}

TEST(OverTheRate, ALargeFrameIsRefusedUnderItsRequestId) {
  for (const Wording wording : {Wording::binary, Wording::json}) {
    World world({.bot_pace_ms = 0});
    Client greedy(world, wording);
    world.cost_of_a_frame = 1s;
    greedy.ask(ping_frame);
    const auto refused = greedy.ask(long_preview(R"(a \"é\" b)")).refused();
    EXPECT_EQ(refused.code(), "rate_limited");
    EXPECT_EQ(refused.request_id(), R"(a "é" b)");
  }
}

TEST(OverTheRate, ARequestIdIsFoundAfterOtherFieldsAndNowhereElse) {
  EXPECT_EQ(skim_request_id(R"({"submit": {"order": {"requestId": "no"}, "seq": 3, 'request_id': 'yes'}})", true),
            "yes");
  for (const char* none : {"", "\"", R"({"a": {"requestId": ")", R"({"a": {"requestId": "\)", R"({"requestId": "x"})"})
    EXPECT_EQ(skim_request_id(none, true), "") << none;
  EXPECT_EQ(skim_request_id(long_preview(std::string(1000, 'x')), true), std::string(1000, 'x'));
  EXPECT_EQ(skim_request_id(long_preview(std::string(1100, 'x')), true), "");

  // A submit with its seq before its id; the same cut short, and with an id that is not text; and a line of chat.
  EXPECT_EQ(skim_request_id("\x1a\x05\x10\x03\x0a\x01z", false), "z");
  EXPECT_EQ(skim_request_id("\x1a\x05\x10\x03\x0a\x01", false), "");
  EXPECT_EQ(skim_request_id("\x1a\x05\x10\x03\x0a\x01\xff", false), "");
  EXPECT_EQ(skim_request_id("\x3a\x03\x0a\x01z", false), "");
  EXPECT_EQ(skim_request_id("", false), "");
}

}  // namespace
}  // namespace bivouac::test
