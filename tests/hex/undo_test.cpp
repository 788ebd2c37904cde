#include "rules/hex/open/open_rules.hpp"
#include "tests/hex/skirmish.hpp"

namespace bivouac::hex {
namespace {

using ::testing::HasSubstr;

std::string why_no_undo(const Skirmish& game, Side side = Side::first) {
  const auto preview = open_rules().preview(game.state->view(viewer_of(side)), {side}, message_of(Undo{}));
  return preview ? "allowed" : preview.error().message;
}

TEST(HexUndo, H30_MovesAndEndsOfPhasesAreTakenBackOneByOne) {
  Skirmish game(duel(2));
  std::vector<std::string> views;
  for (const Order& order : std::vector<Order>{game.move("A", 5, 4, Facing::north_east), EndPhase{}, EndPhase{}}) {
    views.push_back(game.state->view(Viewer::first).DebugString());
    EXPECT_TRUE(game.preview(order).undoable());
    game.give(order);
  }
  EXPECT_EQ(game.ruling(Undo{}, Side::second), "H4");
  for (; !views.empty(); views.pop_back()) {
    game.give(Undo{});
    EXPECT_EQ(game.state->view(Viewer::first).DebugString(), views.back());
  }
  EXPECT_THAT(why_no_undo(game), HasSubstr("nothing to undo"));
}

TEST(HexUndo, AMoveThatPassedAPhaseBringsThatPhaseBack) {
  Skirmish game(duel(5));
  game.give(game.move("A", 3, 4));
  game.give(game.move("Rear", 1, 10));
  ASSERT_EQ(game.state->status().in_turn, Side::second) << "with only infantry, nothing was left to do";

  Layout layout = duel(5);
  layout.first.push_back({"Horse", "Horse", 0, 0, "E"});
  Skirmish mounted(layout);
  mounted.give(mounted.move("A", 3, 4));
  mounted.give(mounted.move("Rear", 1, 10));
  ASSERT_EQ(mounted.phase(), v1::PHASE_SPECIAL);
  mounted.give(Undo{});
  EXPECT_EQ(mounted.phase(), v1::PHASE_LINE);
}

TEST(HexUndo, NothingBeforeAShotIsUndoneEvenIfItMissed) {
  Skirmish game(duel(3));
  game.give(game.move("A", 5, 4));
  game.give(game.fire("A", "B"), {1, 1});
  EXPECT_THAT(why_no_undo(game), HasSubstr("Dice have been rolled"));
  const int turn = game.state->status().turn;
  game.give(EndTurn{});
  EXPECT_THAT(why_no_undo(game, Side::second), HasSubstr("nothing to undo"));
  EXPECT_EQ(game.ruling(Undo{}, Side::first), "H4");
  EXPECT_EQ(game.state->status().turn, turn);
}

TEST(HexUndo, AChargeCannotScoutAStandingOrder) {
  for (const v1::Evasion evasion : {v1::EVASION_ALWAYS, v1::EVASION_ASK}) {
    Skirmish game(duel(1, "Foot", "Horse"));
    game.give(StandingOrder{no_unit, evasion}, {}, Side::second);
    game.skip_to(v1::PHASE_CHARGE);
    game.give(game.rush("A", "B"));
    if (evasion == v1::EVASION_ASK) {
      EXPECT_EQ(game.ruling(Undo{}, Side::first), "H32");
      game.give(Answer{Hex::at(6, 4)});
    }
    EXPECT_THAT(why_no_undo(game), HasSubstr("The enemy has reacted"));
  }
}

TEST(HexUndo, AFurtherMoveIsTakenBackAsFarAsItsCharge) {
  Layout layout = duel(2, "Horse");
  layout.first.push_back({"A2", "Foot", 8, 4, "W"});
  Skirmish game(layout);
  game.skip_to(v1::PHASE_SPECIAL);
  game.give(game.move("A", 5, 4));
  game.give(game.rush("A", "B"), {1, 1});
  const std::string after_charge = game.view().DebugString();
  game.give(game.move("A", 2, 4));
  game.give(Undo{});
  EXPECT_EQ(game.view().DebugString(), after_charge);
  EXPECT_THAT(why_no_undo(game), HasSubstr("Dice have been rolled"));
}

TEST(HexUndo, StandingOrdersNeitherBarItNorAreUndone) {
  Skirmish game(duel(4));
  game.give(game.move("A", 5, 4));
  for (const Side side : both_sides) game.give(StandingOrder{no_unit, v1::EVASION_NEVER}, {}, side);
  game.give(Undo{});
  EXPECT_EQ(game.token("A").at, Hex::at(4, 4));
  for (const int side : {0, 1}) EXPECT_EQ(game.view(Viewer::truth).standing_orders(side).evasion(), v1::EVASION_NEVER);
}

}  // namespace
}  // namespace bivouac::hex
