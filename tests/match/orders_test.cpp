// Stale orders, failing commits, deadlines, idle matches and frozen ones.
#include <fmt/format.h>

#include "tests/rig/client.hpp"
#include "tests/rig/world.hpp"
#include "tests/support/files.hpp"

namespace bivouac::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

const auto end_phase = from_json<api::Order>(R"({"endPhase": {}})");

api::Order a_shot(Client& player) {
  for (const api::Order& order : player.suggest()) {
    if (order.hex().has_fire()) return order;
  }
  throw std::runtime_error("no shot is suggested");
}

std::function<Fault()> once(Fault fault) {
  return [fault]() mutable { return std::exchange(fault, Fault::none); };
}

TEST(Staleness, AnOrderIsStaleAfterAnotherFromItsSeatButResigningNeverIs) {
  World world;
  auto players = seat_all(world, world.start("tippecanoe"));
  const std::uint32_t seen = players[0].seq();
  ASSERT_EQ(players[0].submit(a_shot(players[0])), "accepted");
  EXPECT_EQ(players[0].submit(end_phase, "", seen), "stale");
  EXPECT_EQ(players[0].submit(from_json<api::Order>(R"({"resign": {}})"), "", seen), "accepted");
  EXPECT_EQ(players[1].sync().updates.back().outcome().winner(), "american");
  EXPECT_EQ(players[1].updates.back().outcome().reason(), "resignation");
}

TEST(Staleness, TheEnemysOrderDoesNotMakeOneStale) {
  World world;
  auto players = seat_all(world, world.start("stoney-creek"));
  const std::uint32_t seen = players[1].seq();
  const api::Order set_up = players[1].suggest().front();
  ASSERT_EQ(players[0].submit(players[0].suggest().front()), "accepted");
  EXPECT_GT(players[1].sync().seq(), seen);
  EXPECT_EQ(players[1].submit(set_up, "", seen), "accepted");
}

TEST(Requests, EachSeatHasItsOwnIdsAndARefusedOneMayBeUsedAgain) {
  World world;
  auto players = seat_all(world, world.start("stoney-creek"));
  EXPECT_EQ(players[0].submit(from_json<api::Order>(R"({"undo": {}})"), "1"), "illegal");
  for (Client& player : players) {
    const std::uint32_t before = player.sync().seq();
    EXPECT_EQ(player.submit(player.suggest().front(), "1"), "accepted");
    EXPECT_EQ(player.seq(), before + 1);
  }
}

TEST(Commits, NobodyHearsOfAnOrderThatWasNotStored) {
  World world;
  const Table table = world.start("tippecanoe");
  auto players = seat_all(world, table);
  const std::uint32_t seq = players[0].seq();
  const api::Order shot = a_shot(players[0]);

  world.fault = [] { return Fault::commit_fails; };
  EXPECT_EQ(players[0].submit(shot, "shot"), "unavailable");
  world.pass(10s);
  EXPECT_EQ(players[0].submit(shot, "shot"), "unavailable");
  EXPECT_EQ(players[0].seq(), seq);
  EXPECT_EQ(players[1].sync().seq(), seq);

  world.fault = once(Fault::none);
  EXPECT_EQ(players[0].submit(shot, "shot"), "accepted");
  EXPECT_EQ(players[1].sync().seq(), seq + 1);
}

TEST(Commits, OneThatWentThroughUnansweredIsToldOnceAndNotRepeated) {
  World world;
  auto players = seat_all(world, world.start("tippecanoe"));
  const std::uint32_t seq = players[0].seq();
  const api::Order shot = a_shot(players[0]);

  world.fault = once(Fault::answer_lost);
  EXPECT_EQ(players[0].submit(shot, "shot"), "unavailable");
  world.settle();
  EXPECT_EQ(players[1].sync().seq(), seq + 1) << "the others need not wait for a retry";
  EXPECT_EQ(players[0].submit(shot, "shot", seq), "accepted");
  EXPECT_EQ(players[0].seq(), seq + 1);
}

TEST(Memory, AnIdleMatchIsDroppedAndComesBackWhole) {
  World world;
  const Table table = world.start("tippecanoe");
  auto players = seat_all(world, table);
  play_on(players, 5);
  world.pass(10min);
  EXPECT_EQ(world.app->matches.count_loaded(), 1);
  const api::View view = players[0].view;
  players.clear();
  world.pass(2min);
  EXPECT_EQ(world.app->matches.count_loaded(), 0);
  EXPECT_THAT(Client::player(world, table, 0).view, SameAs(view));
}

TEST(Damage, ADamagedMatchIsFrozenAlone) {
  for (const char* damage :
       {"UPDATE positions SET state = x'ffff' WHERE match_id = 1",
        "UPDATE positions SET state_format = 99 WHERE match_id = 1",
        "UPDATE positions SET progress = x'' WHERE match_id = 1", "UPDATE matches SET header = x'ff' WHERE id = 1"}) {
    World world;
    const Table damaged = world.start("tippecanoe");
    const Table sound = world.start("tippecanoe");
    world.sql->execute(damage, {});
    world.crash_and_restart();
    EXPECT_THAT(world.get(damaged.route()).message(), HasSubstr("frozen")) << damage;
    EXPECT_THAT(world.get("/matches").body, HasSubstr(sound.id()));
    auto players = seat_all(world, sound);
    EXPECT_EQ(play_on(players, 3), 3);
  }
}

TEST(Damage, AHoleInTheJournalFreezesItsMatchInsteadOfLeavingAGap) {
  World world;
  const Table table = world.start("tippecanoe");
  auto players = seat_all(world, table);
  play_on(players, 3);
  world.sql->execute("DELETE FROM steps WHERE number = 2", {});
  EXPECT_THAT([&] { Client::player(world, table, 0, 0); },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr("frozen")));
  EXPECT_EQ(whose_turn(players)->submit(end_phase), "conflict");
}

// A rider who has asked to be asked, and infantry next to him.
class AQuestion : public testing::Test {
 protected:
  void SetUp() override {
    const auto battle = battle_from(*world.catalog.find("picket-line").value()->rules, R"(
      format = 1
      rules = "hex"
      title = "A question"
      terrain = [{ sign = ".", name = "Meadow" }]
      cards = [{ name = "Foot", arm = "infantry", strength = 40 }, { name = "Horse", arm = "cavalry", strength = 40 }]
      map.rows = [". . . . . ", " . . . . .", ". . . . . "]
      last_turn = { number = 3, winner = "red" }
      [[sides]]
      id = "blue"
      name = "Blue"
      ammunition = 9
      units = [{ name = "Foot", card = "Foot", at = [1, 1], facing = "E" }]
      [[sides]]
      id = "red"
      name = "Red"
      ammunition = 9
      units = [{ name = "Horse", card = "Horse", at = [2, 1], facing = "W" }]
    )");
    world.catalog.offer({std::make_shared<const Battle>(battle)});
    ask("");
  }

  void ask(const std::string& settings) {
    table = world.start("test", settings);
    players = seat_all(world, table);
    ASSERT_EQ(players[1].submit(ask_me), "accepted");
    ASSERT_EQ(players[0].submit(end_phase), "accepted");
    ASSERT_EQ(players[0].submit(R"({"hex": {"charge": {"unit": 1, "target": 2, "kind": "CHARGE_KIND_ASSAULT"}}})"),
              "accepted");
    ASSERT_TRUE(players[1].sync().awaited());
    allowed = Millis(players[1].presence.question_deadline()) - world.now();
  }

  bool still_open() { return Client::player(world, table, 1).view.hex().pending().has_question(); }

  const std::string ask_me = R"({"hex": {"setStandingOrder": {"evasion": "EVASION_ASK"}}})";
  World world;
  Table table;
  std::vector<Client> players;
  Millis allowed{};
};

TEST_F(AQuestion, H32_IsAnsweredAtItsDeadlineEvenWithNobodyConnected) {
  EXPECT_THAT(players[0].updates.back().awaited(), ElementsAre("red"));
  players.clear();
  world.pass(allowed - 1s);
  EXPECT_TRUE(still_open());
  world.pass(1s);
  EXPECT_FALSE(still_open());
  EXPECT_EQ(Client::spectator(world, table).presence.question_deadline(), 0);
}

TEST_F(AQuestion, H32_LeavesADayByCorrespondenceButNeverUsesUpTheClock) {
  using namespace std::chrono_literals;
  ask(R"("clock": {"bankSeconds": 3600})");
  EXPECT_EQ(allowed, 1min);
  ask(R"("clock": {"bankSeconds": 86400})");
  EXPECT_EQ(allowed, 12h);
  ask(R"("clock": {"bankSeconds": 604800})");
  world.pass(24h - 1s);
  EXPECT_TRUE(still_open());
  world.pass(1s);
  EXPECT_FALSE(still_open());
}

TEST_F(AQuestion, H32_IsNotPutOffByOtherOrders) {
  world.pass(allowed - 5s);
  ASSERT_EQ(players[1].submit(R"({"hex": {"setStandingOrder": {"evasion": "EVASION_NEVER"}}})"), "accepted");
  world.pass(5s);
  EXPECT_FALSE(still_open());
}

TEST_F(AQuestion, H32_KeepsItsRemainingTimeThroughAnOutage) {
  world.pass(allowed - 10s);
  world.crash_and_restart(24h);
  world.pass(9s);
  EXPECT_TRUE(still_open());
  world.pass(1s + Uptime::beat);
  EXPECT_FALSE(still_open());
}

TEST_F(AQuestion, H32_WaitsWhileTheDatabaseIsAwayAndIsThenAnswered) {
  const auto open = [&] { return players[1].sync().view.hex().pending().has_question(); };
  world.fault = [] { return Fault::commit_fails; };
  world.pass(allowed + 10s);
  world.fault = [] { return Fault::none; };
  world.pass(allowed - 2 * Uptime::beat - 1s);
  EXPECT_TRUE(open());
  world.pass(4 * Uptime::beat);
  EXPECT_FALSE(open());
}

TEST_F(AQuestion, H32_StandsStillInAPause) {
  world.pass(allowed - 10s);
  for (const std::string& token : table.tokens)
    ASSERT_EQ(world.post(table.route("/pause"), R"({"action": "OFFER_ACTION_OFFER"})", token).verdict(), "ok");
  EXPECT_EQ(players[1].sync().presence.question_deadline(), 0);
  // Another match's clock keeps the server's uptime going.
  world.start("test", R"("clock": {"bankSeconds": 9000})");
  world.pass(1h);
  EXPECT_TRUE(still_open());
  ASSERT_EQ(world.post(table.route("/resume"), "", table.tokens[0]).verdict(), "ok");
  EXPECT_EQ(Millis(players[1].sync().presence.question_deadline()), world.now() + 10s);
  world.pass(9s);
  EXPECT_TRUE(still_open());
  world.pass(1s);
  EXPECT_FALSE(still_open());
}

}  // namespace
}  // namespace bivouac::test
