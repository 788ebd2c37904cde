#include "tests/hex/skirmish.hpp"

namespace bivouac::hex {
namespace {

using ::testing::ElementsAre;

Layout volley() {
  return {.first = {{"A", "Foot", 4, 4, "E", "volley = true"},
                    {"A2", "Foot", 4, 3, "E", "volley = true"},
                    {"Late", "Foot", 4, 5, "E"}},
          .second = {{"B", "Foot", 5, 4, "W"}, {"Behind", "Foot", 3, 4, "W"}, {"Far", "Foot", 8, 4, "W"}},
          .ground = {{'w', 5, 4}}};
}

TEST(HexTurn, H2_OnlyMarkedUnitsFireInTheVolleyAndOnce) {
  Skirmish game(volley());
  EXPECT_EQ(game.phase(), v1::PHASE_VOLLEY);
  EXPECT_EQ(game.state->status().turn, 0);
  EXPECT_EQ(game.ruling(game.fire("Late", "B")), "H2");
  EXPECT_EQ(game.ruling(game.fire("A", "Far")), "H12");
  EXPECT_EQ(game.ruling(game.fire("A", "Behind")), "H13");
  game.give(game.fire("A", "B"), {1});
  EXPECT_EQ(game.ruling(game.fire("A", "B")), "H7");
}

TEST(HexTurn, H2_NothingMovesTurnsOrChargesInTheVolley) {
  const Skirmish game(volley());
  EXPECT_EQ(game.ruling(game.move("A", 3, 3)), "H2");
  EXPECT_EQ(game.ruling(game.move("A", 4, 4, Facing::west)), "H2");
  EXPECT_EQ(game.ruling(game.assault("A", "B")), "H2");
}

TEST(HexTurn, H3_TheVolleyMeetsTerrainButNoDefenceAndNoReturnFire) {
  Skirmish game(volley());
  game.give(game.fire("A", "B"), {14, 3});
  ASSERT_EQ(game.strikes().size(), 1U);
  EXPECT_EQ(game.strikes()[0].needed(), 17 - 4 + 1);
  EXPECT_EQ(game.token("B").strength, 16);
  EXPECT_EQ(game.ammunition(Side::first), 49);
  EXPECT_EQ(game.ammunition(Side::second), 50);
}

TEST(HexTurn, H3_ThoseWhoFiredTheVolleyActAgainInTurnOne) {
  Skirmish game(volley());
  game.give(game.fire("A", "B"), {1});
  game.give(EndTurn{});
  EXPECT_EQ(game.state->status().turn, 1);
  EXPECT_EQ(game.state->status().in_turn, Side::first);
  EXPECT_EQ(game.ruling(game.move("A", 3, 3)), "allowed");
  EXPECT_EQ(game.ruling(game.fire("A", "B")), "allowed");
}

TEST(HexTurn, H4_TheSidesAlternateWithinANumberedTurn) {
  Skirmish game(duel(4));
  EXPECT_EQ(game.ruling(game.move("B", 7, 4), Side::second), "H4");
  EXPECT_EQ(game.ruling(EndPhase{}, Side::second), "H4");
  game.give(EndTurn{});
  EXPECT_EQ(game.state->status().turn, 1);
  EXPECT_EQ(game.state->status().in_turn, Side::second);
  EXPECT_EQ(game.ruling(game.move("A", 5, 4), Side::first), "H4");
  game.give(EndTurn{});
  EXPECT_EQ(game.state->status().turn, 2);
  EXPECT_EQ(game.state->status().in_turn, Side::first);
}

TEST(HexTurn, H5_EachPhaseHasItsOwnOrders) {
  Layout layout = duel(1);
  layout.first.push_back({"Horse", "Horse", 4, 3, "E"});
  Skirmish game(layout);
  EXPECT_EQ(game.ruling(game.rush("A", "B")), "H5");
  EXPECT_EQ(game.ruling(game.move("Horse", 4, 2)), "H5");
  EXPECT_EQ(game.ruling(game.fire("Horse", "B")), "H5");
  game.give(EndPhase{});
  EXPECT_EQ(game.phase(), v1::PHASE_CHARGE);
  EXPECT_EQ(game.ruling(game.move("A", 3, 4)), "H5");
  EXPECT_EQ(game.ruling(game.fire("A", "B")), "H5");
  EXPECT_EQ(game.ruling(game.rush("Horse", "B")), "H5");
  EXPECT_EQ(game.ruling(game.rush("A", "B")), "allowed");
  EXPECT_EQ(game.ruling(game.assault("A", "B")), "allowed");
  game.give(EndPhase{});
  EXPECT_EQ(game.phase(), v1::PHASE_SPECIAL);
  EXPECT_EQ(game.ruling(game.move("Horse", 4, 2)), "allowed");
}

TEST(HexTurn, H5_FourPhasesPutsAssaultsAfterRushes) {
  Layout layout = duel(1);
  layout.options = {{"four_phases", 1}};
  Skirmish game(layout);
  game.give(EndPhase{});
  EXPECT_EQ(game.phase(), v1::PHASE_RUSH);
  EXPECT_EQ(game.ruling(game.rush("A", "B")), "allowed");
  EXPECT_EQ(game.ruling(game.assault("A", "B")), "H5");
  game.give(EndPhase{});
  EXPECT_EQ(game.phase(), v1::PHASE_ASSAULT);
  EXPECT_EQ(game.ruling(game.rush("A", "B")), "H5");
  EXPECT_EQ(game.ruling(game.assault("A", "B")), "allowed");
}

TEST(HexTurn, H6_TheFirstAttackEndsMovementInLineAndInSpecial) {
  for (const v1::Phase phase : {v1::PHASE_LINE, v1::PHASE_SPECIAL}) {
    Layout layout = duel(2);
    layout.first.push_back({"A2", "Foot", 4, 3, "E"});
    Skirmish game(layout);
    game.skip_to(phase);
    EXPECT_TRUE(game.preview(game.fire("A", "B")).attack().closes_movement());
    game.give(game.fire("A", "B"), {1, 1});
    EXPECT_EQ(game.ruling(game.move("A2", 5, 3)), "H6");
    EXPECT_FALSE(game.preview(game.fire("A2", "B")).attack().closes_movement());
  }
}

TEST(HexTurn, H7_AUnitMovesOnceAndAttacksOnce) {
  Layout layout = duel(3);
  layout.first.push_back({"A2", "Foot", 5, 3, "E"});
  Skirmish game(layout);
  game.give(game.move("A", 5, 4));
  EXPECT_EQ(game.ruling(game.move("A", 6, 4)), "H7");
  game.give(game.fire("A", "B"), {1, 1});
  EXPECT_EQ(game.ruling(game.fire("A", "B")), "H7");
  game.skip_to(v1::PHASE_CHARGE);
  EXPECT_EQ(game.ruling(game.rush("A", "B", Hex::at(6, 4))), "H7");
}

TEST(HexTurn, H7_AReactionLeavesAUnitItsOwnAttack) {
  Skirmish game(duel(2));
  game.give(game.fire("A", "B"), {1, 1});
  game.skip_to(v1::PHASE_LINE, Side::second);
  EXPECT_EQ(game.ruling(game.fire("B", "A")), "allowed");
}

TEST(HexTurn, H22_IdleInfantryMovesAndFiresInSpecialButDoesNotCharge) {
  Skirmish game(duel(3));
  game.skip_to(v1::PHASE_SPECIAL);
  game.give(game.move("A", 5, 4));
  EXPECT_EQ(game.ruling(game.rush("A", "B", Hex::at(6, 4))), "H22");
  EXPECT_EQ(game.ruling(game.fire("A", "B")), "allowed");
}

TEST(HexTurn, H22_InfantryThatMovedInLineDoesNothingInSpecial) {
  Skirmish game(duel(3));
  game.give(game.move("A", 5, 4));
  game.skip_to(v1::PHASE_SPECIAL);
  EXPECT_EQ(game.ruling(game.fire("A", "B")), "H22");
}

TEST(HexTurn, H22_CavalryMovesAndFires) {
  Skirmish game(duel(3, "Horse"));
  game.skip_to(v1::PHASE_SPECIAL);
  game.give(game.move("A", 6, 4));
  EXPECT_EQ(game.ruling(game.fire("A", "B")), "allowed");
}

TEST(HexTurn, H22_ASniperThatMovedChargesAndReactsButDoesNotFire) {
  Skirmish game(duel(3, "Sniper"));
  game.skip_to(v1::PHASE_SPECIAL);
  EXPECT_EQ(game.ruling(game.fire("A", "B")), "allowed");
  game.give(game.move("A", 5, 4));
  EXPECT_EQ(game.ruling(game.fire("A", "B")), "H22");
  EXPECT_EQ(game.ruling(game.rush("A", "B", Hex::at(6, 4))), "allowed");
  game.give(EndTurn{});
  game.give(game.fire("B", "A"), {1, 1});
  EXPECT_EQ(game.strikes().at(1).kind(), v1::STRIKE_KIND_RETURN_FIRE);
}

TEST(HexTurn, H30_APhaseWithNoLegalOrderPassesByItself) {
  Skirmish game(duel(5));
  game.give(EndPhase{});
  EXPECT_EQ(game.phase(), v1::PHASE_SPECIAL);
  game.give(game.move("A", 5, 4));
  EXPECT_THAT(game.view().ready().units(), ElementsAre(game.id("Rear")));
  EXPECT_TRUE(game.preview(game.move("Rear", 1, 10)).ends_turn());
  game.give(game.move("Rear", 1, 10));
  EXPECT_EQ(game.state->status().in_turn, Side::second);
}

TEST(HexTurn, H30_ASideCommandsOnlyItsOwnUnitsWithOrdersOfThisGame) {
  const Skirmish game(duel(2));
  EXPECT_EQ(game.ruling(game.move("B", 7, 4)), "H30");
  EXPECT_EQ(game.ruling(Fire{99, game.id("B")}), "H1");
  EXPECT_EQ(game.ruling(Fire{game.id("A"), 0}), "H1");
  api::Order foreign;
  EXPECT_EQ(game.ruling(foreign), "H30");
  foreign.mutable_tabletop();
  EXPECT_EQ(game.ruling(foreign), "H30");
}

TEST(HexTurn, ThePhaseTokenChangesOnlyWhenThatSidesPhaseEnds) {
  Skirmish game(duel(5));
  const auto at_first = game.state->status().phase;
  game.give(game.move("A", 5, 4));
  EXPECT_EQ(game.state->status().phase, at_first);
  game.give(EndPhase{});
  EXPECT_NE(game.state->status().phase[Side::first], at_first[Side::first]);
  EXPECT_EQ(game.state->status().phase[Side::second], at_first[Side::second]);
}

TEST(HexTurn, EachViewerIsPromptedInItsOwnTerms) {
  const Skirmish game(duel(2));
  EXPECT_THAT(game.state->view(Viewer::first).prompt(), ::testing::HasSubstr("move your infantry"));
  EXPECT_EQ(game.state->view(Viewer::second).prompt(), "The first side are in their Line phase.");
  EXPECT_EQ(game.state->view(Viewer::spectator).prompt(), "The first side are in their Line phase.");
}

}  // namespace
}  // namespace bivouac::hex
