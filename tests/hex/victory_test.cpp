#include "tests/hex/skirmish.hpp"

namespace bivouac::hex {
namespace {

constexpr const char* one_last_card = "ammunition = 1\nloses_without_ammunition = true";

TEST(HexVictory, H25_ASideWithOnlyCommandersLeftIsDestroyed) {
  Layout layout = duel(2);
  layout.first.push_back({"Chief", "Chief", 0, 0, "E"});
  layout.rear_guards = false;
  Skirmish game(layout);
  game.give(game.fire("A", "B"), {1, 20, 4});
  EXPECT_EQ(game.result(), "second by destroyed");
  EXPECT_EQ(game.ruling(EndPhase{}), "H28");
  EXPECT_EQ(game.ruling(StandingOrder{no_unit, v1::EVASION_ASK}), "H28");
}

TEST(HexVictory, H25_TheLastCardLosesHoweverItIsSpent) {
  Layout layout = duel(1);
  layout.first_keys = one_last_card;
  Skirmish fires(layout);
  EXPECT_EQ(fires.preview(fires.fire("A", "B")).warnings(0).rule(), "H25");
  fires.give(fires.fire("A", "B"), {1, 1});
  EXPECT_EQ(fires.result(), "second by out_of_ammunition");

  Skirmish reacts(layout);
  reacts.skip_to(v1::PHASE_CHARGE, Side::second);
  reacts.give(reacts.rush("B", "A"), {1, 1});
  EXPECT_EQ(reacts.result(), "second by out_of_ammunition");
}

TEST(HexVictory, H26_TheLossOfTheVitalUnitEndsItAtOnce) {
  Layout layout = duel(1, "Foot", "Chief");
  layout.second[0].more_keys = "vital = true";
  Skirmish game(layout);
  game.skip_to(v1::PHASE_SPECIAL, Side::second);
  EXPECT_EQ(game.preview(game.fire("B", "A")).warnings().rbegin()->rule(), "H26");
  game.give(game.fire("B", "A"), {1, 15, 5});
  EXPECT_EQ(game.result(), "first by general_lost");
  EXPECT_EQ(game.state->view(Viewer::spectator).prompt(), "B has fallen, and the second side surrender.");
}

TEST(HexVictory, H26_TheVitalUnitOutranksTheLastCard) {
  Layout layout = duel(3, "Sniper", "Chief");
  layout.second[0].more_keys = "vital = true";
  layout.first_keys = one_last_card;
  Skirmish game(layout);
  game.skip_to(v1::PHASE_SPECIAL);
  game.give(game.fire("A", "B"), {20});
  EXPECT_EQ(game.result(), "first by general_lost");
}

Layout two_to_break() {
  return {.first = {{"A", "Foot", 4, 4, "E"}, {"A2", "Foot", 4, 3, "E"}},
          .second = {{"B", "Foot", 6, 4, "W"}, {"B2", "Foot", 6, 3, "W"}},
          .second_keys = "ammunition = 50\nbreaks_at = 2"};
}

TEST(HexVictory, H27_AnArmyBreaksAtItsNumberOfTroops) {
  Skirmish game(two_to_break());
  game.give(game.fire("A", "B"), {20, 6});
  EXPECT_EQ(game.result(), "undecided");
  game.give(game.fire("A2", "B2"), {20, 6});
  EXPECT_EQ(game.result(), "first by army_broken");
}

TEST(HexVictory, H27_DayBreaksAfterTheSecondSidesLastTurn) {
  Layout layout = duel(5);
  layout.last_turn = 2;
  Skirmish game(layout);
  for (int turns = 0; turns < 3; ++turns) game.give(EndTurn{});
  EXPECT_EQ(game.result(), "undecided");
  game.give(EndTurn{});
  EXPECT_EQ(game.result(), "second by dawn");
  EXPECT_EQ(game.state->status().turn, 2);
}

TEST(HexVictory, H27_PrintedVictoryHasNoDawnAndNoBreakingPoint) {
  Layout layout = two_to_break();
  layout.last_turn = 1;
  layout.options = {{"printed_victory", 1}};
  Skirmish game(layout);
  game.give(game.fire("A", "B"), {20, 6});
  game.give(game.fire("A2", "B2"), {20, 6});
  for (int turns = 0; turns < 4; ++turns) game.give(EndTurn{});
  EXPECT_EQ(game.result(), "undecided");
}

TEST(HexVictory, H28_TheBrokenArmyOutranksTheLastCard) {
  Layout layout = two_to_break();
  layout.first_keys = "ammunition = 2\nloses_without_ammunition = true";
  Skirmish game(layout);
  game.give(game.fire("A", "B"), {20, 6});
  game.give(game.fire("A2", "B2"), {20, 6});
  EXPECT_EQ(game.result(), "first by army_broken");
}

TEST(HexVictory, H28_VictoryWaitsForTheReactionsOfAnAttack) {
  Layout layout = duel(1, "Foot", "Chief");
  layout.second[0].more_keys = "vital = true";
  layout.first_keys = one_last_card;
  Skirmish game(layout);
  game.skip_to(v1::PHASE_SPECIAL, Side::second);
  // The defender's shot is its side's last card, and then its blow brings down the general.
  game.give(game.assault("B", "A"), {1, 1, 5});
  EXPECT_EQ(game.result(), "first by general_lost");
}

}  // namespace
}  // namespace bivouac::hex
