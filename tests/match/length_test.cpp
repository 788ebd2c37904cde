// The limits on a match's turns and orders, and matches of bots alone.
#include "server/cli/games/games.hpp"
#include "server/cli/games/simulation.hpp"
#include "server/match/live/bot_queue.hpp"
#include "server/match/model/conduct_log.hpp"
#include "server/match/model/length_limits.hpp"
#include "server/match/model/play.hpp"
#include "server/match/reports/record.hpp"
#include "tests/rig/client.hpp"
#include "tests/rig/world.hpp"
#include "tests/support/costly_scenarios.hpp"

namespace bivouac::test {
namespace {

using namespace std::chrono_literals;

class MatchLength : public testing::Test {
 protected:
  MatchLength() { world.catalog.offer({river}); }

  [[nodiscard]] const Position& position_of(const Table& table) const {
    return world.app->matches.loaded(table.id())->position();
  }

  void commit(const Table& table, MakeChange make) {
    world.app->matches.change(table.id(), {}, std::move(make), [](const auto& info) { EXPECT_TRUE(info); });
    world.settle();
  }

  void set_orders_given(const Table& table, std::uint32_t by_each_side) {
    commit(table, [=](const Position& position) {
      Transition transition = begin_transition(position);
      transition.next.progress.mutable_orders_given()->Resize(2, by_each_side);
      return transition;
    });
  }

  // One side ends its turn.
  static Result<Transition> pass_turn(const Position& position, decltype(give_order)& give = give_order) {
    static const auto order = from_json<api::Order>(R"({"hex": {"endTurn": {}}})");
    const SeatIndex seat = position.awaits(0) ? 0 : 1;
    return give(position, seat, order, "", position.seq(position.viewer(seat)),
                Millis(position.progress.turn_started_at()));
  }

  Table bots_match() {
    Table table = world.create("river", endless);
    for (const int seat : {0, 1})
      EXPECT_EQ(world.sit(table, seat, table.tokens[0], R"("bot": "random")").verdict(), "ok");
    return table;
  }

  const std::string endless = R"("options": {"printed_victory": true})";
  const std::string standing_order = R"({"hex": {"setStandingOrder": {"evasion": "EVASION_NEVER"}}})";
  World world{{.no_rate_limit = true, .dice_seed = 1, .bot_pace_ms = 700}};
  std::shared_ptr<const Battle> river = world.catalog.copy("river", river_battle()).value();
};

TEST_F(MatchLength, TheLastTurnIsAnnouncedFiftyTurnsAheadAndNoOrderFollowsIt) {
  Position position = position_of(world.start("river", endless));
  while (position.progress.turn() <= 300) {
    ASSERT_EQ(position.header->conduct().last_turn(), position.progress.turn() > 250 ? 300U : 0U);
    ASSERT_FALSE(ending_at_limit(position));
    position = pass_turn(position).value().next;
  }
  EXPECT_EQ(ending_at_limit(position).value().reason, "too_long");
  EXPECT_FALSE(pass_turn(position));
}

TEST_F(MatchLength, AnOlderMatchPastTheLimitIsWarnedAndDrawnAndItsRecordVerifiedInFull) {
  const Table table = world.start("river", endless);
  while (position_of(table).progress.turn() < 305) {
    commit(table, [](const Position& position) {
      Transition transition = pass_turn(position, give_order_without_limits).value();
      transition.next.header = position.header;
      transition.next.progress.clear_orders_given();
      return transition;
    });
  }
  Client watcher = Client::spectator(world, table);
  while (!ending_at_limit(position_of(table)))
    commit(table, [](const Position& position) { return pass_turn(position); });
  EXPECT_EQ(watcher.sync().match.conduct().last_turn(), 355U);
  world.crash_and_restart();
  world.pass(10s);

  const auto record = world.get(table.route("/record")).as<api::Record>();
  EXPECT_EQ(record.match().outcome().reason(), "too_long");
  EXPECT_EQ(record.match().outcome().winner(), "");
  EXPECT_TRUE(ending_counts(position_of(table).progress));
  EXPECT_THAT(verify_record(record, world.catalog).value(), testing::HasSubstr("All 713 steps"));
}

TEST_F(MatchLength, ASideThatIsShortOfOrdersIsWarnedInSecret) {
  const Table table = world.start("river");
  set_orders_given(table, max_orders_of_a_side - orders_of_warning - 1);
  auto players = seat_all(world, table);
  Client watcher = Client::spectator(world, table);
  const std::string heard = players[0].sync().bytes + watcher.sync().bytes;
  EXPECT_EQ(players[1].match.seats(1).orders_left(), 0U);
  ASSERT_EQ(players[1].submit(standing_order), "accepted");
  EXPECT_EQ(players[1].match.seats(1).orders_left(), orders_of_warning);
  EXPECT_EQ(players[0].sync().bytes + watcher.sync().bytes, heard);
  EXPECT_EQ(world.get(table.route(), table.tokens[0]).as<api::MatchInfo>().seats(1).orders_left(), 0U);
}

TEST_F(MatchLength, UndoAndStandingOrdersSpendOnlyTheirOwnSidesOrders) {
  const Table table = world.start("river");
  set_orders_given(table, max_orders_of_a_side - 3);
  auto players = seat_all(world, table);
  ASSERT_EQ(players[1].submit(standing_order), "accepted");
  ASSERT_EQ(players[0].submit(R"({"endPhase": {}})"), "accepted");
  ASSERT_EQ(players[0].submit(R"({"undo": {}})"), "accepted");
  world.pass(10s);
  ASSERT_FALSE(players[0].sync().ended());
  ASSERT_EQ(players[0].submit(standing_order), "accepted");
  EXPECT_NE(players[0].submit(standing_order), "accepted");
  ASSERT_TRUE(players[1].sync().ended());
  EXPECT_EQ(players[1].updates.back().outcome().reason(), "too_many_orders");
  EXPECT_EQ(players[1].updates.back().outcome().winner(), "east");
  // This journal does not hold the orders that were counted.
  EXPECT_FALSE(verify_record(world.get(table.route("/record")).as<api::Record>(), world.catalog));
}

TEST_F(MatchLength, ASimulatedGameHasTheSameLastTurn) {
  const auto bot = bot_named(*river->rules, "random");
  const GameResult game = play_out({*river, {{"printed_victory", 1}}, {{bot.get(), bot.get()}}}, 1);
  EXPECT_EQ(game.ending.reason, "too_long");
  EXPECT_EQ(game.turns, 300);
  EXPECT_THAT([&] { bot_named(*river->rules, "plan-nap"); },
              testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("plan-sit-still")));
}

TEST_F(MatchLength, BotsAloneKeepThePaceWithNobodyWatching) {
  const Table table = bots_match();
  const std::uint32_t steps = position_of(table).progress.steps();
  world.pass(7s);
  EXPECT_EQ(position_of(table).progress.steps(), steps + 10);
}

TEST_F(MatchLength, BotsAloneWaitForEachOtherToThinkButAPersonsBotDoesNot) {
  Done<> thought;
  world.app->match_context.lone_bots.add([&](const Done<>& done) { thought = done; });
  const Table alone = bots_match();
  const std::uint32_t steps = position_of(alone).progress.steps();
  Client ann = Client::player(world, world.start_against("river", "random"), 0);
  ann.submit(R"({"hex": {"endTurn": {}}})");
  world.pass(10s);
  EXPECT_TRUE(ann.sync().awaited());
  EXPECT_EQ(position_of(alone).progress.steps(), steps);
  thought = nullptr;
  world.settle();
  EXPECT_EQ(position_of(alone).progress.steps(), steps + 1);
}

TEST_F(MatchLength, ItsMakerAloneEndsAMatchOfBotsAlone) {
  const Table table = bots_match();
  world.pass(3s);
  const std::string stranger = world.guest();
  EXPECT_FALSE(world.get(table.route(), stranger).as<api::MatchInfo>().yours_to_end());
  EXPECT_EQ(world.call("DELETE", table.route(), "", stranger).verdict(), "403 forbidden");
  EXPECT_TRUE(world.get(table.route(), table.tokens[0]).as<api::MatchInfo>().yours_to_end());
  EXPECT_EQ(world.call("DELETE", table.route(), "", table.tokens[0]).as<api::MatchInfo>().outcome().reason(),
            "abandoned");
  world.pass(3s);
  EXPECT_TRUE(verify_record(world.get(table.route("/record")).as<api::Record>(), world.catalog));
}

TEST_F(MatchLength, ItsMakerCannotVoidAGameThatTwoPeopleHaveLeftToBots) {
  const Table table = world.start("river", endless);
  for (const int seat : {0, 1}) {
    const std::string request = fmt::format(R"({{"seat": "{}", "bot": "random"}})", table.info.seats(seat).seat());
    ASSERT_EQ(world.post(table.route("/substitutions"), request, table.tokens[seat]).verdict(), "ok");
    EXPECT_EQ(world.call("DELETE", table.route(), "", table.tokens[0]).verdict(), "409 conflict");
  }
}

}  // namespace
}  // namespace bivouac::test
