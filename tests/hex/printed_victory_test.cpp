// What a battle has of its own under the option "Printed victory".
#include "tests/hex/skirmish.hpp"
#include "tests/support/clauses.hpp"

namespace bivouac::hex {
namespace {

using ::testing::HasSubstr;

Layout with_a_lull() {
  Layout layout = duel(2);
  layout.tables = "[printed_victory]\nlull_turns = 2\nammunition = { first = 70 }";
  layout.options = {{"printed_victory", 1}};
  return layout;
}

void pass_turns(Skirmish& game, int sides_turns) {
  for (int turn = 0; turn < sides_turns; ++turn) game.give(EndTurn{});
}

TEST(HexPrintedVictory, H36_ALullEndsTheBattleAndATieGoesToTheSideThatHoldsTheField) {
  Skirmish game(with_a_lull());
  EXPECT_THAT(game.preview(EndTurn{}).DebugString(), testing::Not(HasSubstr("H36")));
  pass_turns(game, 2);
  EXPECT_THAT(game.preview(EndTurn{}).warnings().rbegin()->message(), HasSubstr("you would lose"));
  pass_turns(game, 1);
  EXPECT_THAT(game.preview(EndTurn{}).warnings().rbegin()->message(), HasSubstr("you would win"));
  EXPECT_EQ(game.result(), "undecided");
  pass_turns(game, 1);
  EXPECT_EQ(game.result(), "second by lull");
}

TEST(HexPrintedVictory, H36_TheSideWithMoreTroopsInTheCampWinsAndCommandersDoNotCount) {
  Layout layout = with_a_lull();
  layout.second.push_back({"Chief", "Chief", 8, 4, "W"});
  layout.ground = {{'c', 4, 4}, {'c', 8, 4}};
  Skirmish game(layout);
  pass_turns(game, 4);
  EXPECT_EQ(game.result(), "first by lull");
}

TEST(HexPrintedVictory, H36_AnyDieStartsTheCountAgain) {
  Skirmish game(with_a_lull());
  pass_turns(game, 3);
  game.give(game.fire("B", "A"), {1, 1});
  EXPECT_EQ(game.news[Viewer::first].changes->hex().tally().last_fight(), 2);
  pass_turns(game, 4);
  EXPECT_EQ(game.result(), "undecided");
  pass_turns(game, 1);
  EXPECT_EQ(game.result(), "second by lull");
}

TEST(HexPrintedVictory, H36_AChargeThatIsEvadedIsNoFight) {
  Layout layout = with_a_lull();
  layout.second[0] = {"B", "Horse", 5, 4, "W"};
  Skirmish game(layout);
  game.skip_to(v1::PHASE_CHARGE);
  game.give(game.assault("A", "B"));
  pass_turns(game, 4);
  EXPECT_EQ(game.result(), "second by lull");
}

TEST(HexPrintedVictory, H37_ASideMayHaveAnotherPool) {
  const Layout layout = with_a_lull();
  const Skirmish game(layout);
  EXPECT_EQ(game.ammunition(Side::first), 70);
  EXPECT_EQ(game.ammunition(Side::second), 50);
  EXPECT_EQ(test::told_of(game.battle.scenario->terms(layout.options), "first", "H37"),
            "The first side have 70 cards of ammunition in place of 50.");
}

TEST(HexPrintedVictory, NeitherRuleHoldsWithoutTheOption) {
  Layout layout = with_a_lull();
  layout.options = {};
  Skirmish game(layout);
  EXPECT_EQ(game.ammunition(Side::first), 50);
  pass_turns(game, 8);
  EXPECT_EQ(game.result(), "undecided");
}

}  // namespace
}  // namespace bivouac::hex
