// Whole games with teams.
#include <fmt/format.h>
#include <spdlog/sinks/ostream_sink.h>
#include <spdlog/spdlog.h>

#include <set>
#include <sstream>

#include "server/match/reports/record.hpp"
#include "tests/support/environment.hpp"
#include "tests/teams/sitting.hpp"

namespace bivouac::test {
namespace {

class TeamGame : public testing::TestWithParam<const char*> {};

// Besides the awaited seats' suggestions, any seat says what it likes about being ready.
TEST_P(TeamGame, PickingSuggestionsAtRandomEndsItAndItsRecordHolds) {
  for (int seed = 1; seed <= number_from_environment("BIVOUAC_SEEDS", 1); ++seed) {
    World world({.no_rate_limit = true, .dice_seed = seed});
    Sitting game(world, GetParam());
    SeededDice pick(seed);
    const std::array words{say_ready, say_not_ready, take_back, R"({"hex": {"endTurn": {}}})",
                           R"({"hex": {"setStandingOrder": {"evasion": "EVASION_ASK"}}})"};
    while (whose_turn(game.players) != nullptr) {
      const auto seat = static_cast<int>(pick.below(game.players.size()));
      const auto orders = game.players[seat].suggest();
      ASSERT_EQ(orders.empty(), !game.players[seat].awaited()) << seed;
      if (pick.below(20) == 0) {
        ASSERT_NE(game.order(seat, words[pick.below(words.size())]), "conflict") << seed;
      } else if (!orders.empty()) {
        const api::Order& order = orders[pick.below(orders.size())];
        for (const std::uint32_t piece : pieces_in(order)) ASSERT_EQ(game.owner_of(seat % 2, piece), seat) << seed;
        ASSERT_EQ(game.order(seat, order), "accepted") << seed;
      }
    }
    EXPECT_EQ(fault_in_record(world, game.table), "") << seed;
  }
}

TEST_P(TeamGame, ARecordWithOtherCommandsOrAnEndingThatCannotBeIsRefused) {
  World world({.no_rate_limit = true, .dice_seed = 1});
  Sitting game(world, GetParam());
  play_on(game.players, 40);
  for (const int captain : {first_captain, second_captain}) {
    ASSERT_EQ(world.post(game.table.route("/draw"), R"({"action": "OFFER_ACTION_OFFER"})", game.table.tokens[captain])
                  .verdict(),
              "ok");
  }
  const auto record = world.get(game.table.route("/record")).as<api::Record>();
  EXPECT_TRUE(verify_record(record, world.catalog));

  api::Record forged = record;
  for (const int captain : {first_captain, second_captain}) {
    auto& seats = *forged.mutable_match()->mutable_seats();
    seats[captain].mutable_commanders()->Swap(seats[captain + 2].mutable_commanders());
  }
  EXPECT_FALSE(verify_record(forged, world.catalog));
  forged = record;
  forged.mutable_match()->mutable_outcome()->set_winner("american");
  for (auto& told : *forged.mutable_steps()->rbegin()->mutable_told()) {
    told.mutable_update()->mutable_outcome()->set_winner("american");
  }
  EXPECT_FALSE(verify_record(forged, world.catalog));
}

// The match puts a suggestion in place of a bot's illegal order, and only its log shows that.
class BotWarnings {
 public:
  BotWarnings() { spdlog::default_logger()->sinks().push_back(std::make_shared<spdlog::sinks::ostream_sink_st>(log_)); }
  BotWarnings(const BotWarnings&) = delete;
  BotWarnings& operator=(const BotWarnings&) = delete;
  ~BotWarnings() { spdlog::default_logger()->sinks().pop_back(); }

  [[nodiscard]] bool any() const { return log_.str().contains("a bot"); }

 private:
  std::ostringstream log_;
};

TEST_P(TeamGame, BotsKeepToTheirOwnCommands) {
  World world({.no_rate_limit = true, .dice_seed = 1, .bot_pace_ms = 0});
  const BotWarnings warnings;
  const Table table = world.create(GetParam(), teams_of(GetParam(), 2, 2));
  const std::array levels{"regular", "recruit", "recruit", "regular"};
  for (int seat = 0; seat < 4; ++seat) {
    world.sit(table, seat, table.tokens[0], fmt::format(R"("bot": "{}")", levels[seat]));
  }
  world.settle();
  const auto record = world.get(table.route("/record")).as<api::Record>();
  std::set<std::string> with_orders;
  for (const api::Record::Step& step : record.steps()) {
    if (!pieces_in(step.order()).empty()) with_orders.insert(step.seat());
  }
  EXPECT_EQ(with_orders.size(), 4);
  EXPECT_FALSE(warnings.any());
  EXPECT_EQ(fault_in_record(world, table), "");
}

INSTANTIATE_TEST_SUITE_P(Battles, TeamGame, testing::Values("tippecanoe", "stoney-creek"));

}  // namespace
}  // namespace bivouac::test
