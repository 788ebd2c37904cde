#include "rules/hex/open/messages.hpp"
#include "tests/hex/skirmish.hpp"

namespace bivouac::hex {
namespace {

TEST(HexMovement, H8_InfantryMoveOneHexOverAnyGround) {
  Layout layout = duel(5);
  layout.ground = {{'b', 5, 4}};
  Skirmish game(layout);
  EXPECT_EQ(game.offers("A").moves_size(), 7);
  EXPECT_EQ(game.ruling(game.move("A", 2, 4)), "H8");
  game.give(game.move("A", 5, 4));
  EXPECT_EQ(game.token("A").at, Hex::at(5, 4));
}

TEST(HexMovement, H8_InfantryThatStoppedNextToAnEnemyTakesNoStep) {
  Skirmish game(
      {.first = {{"A", "Foot", 3, 4, "E"}}, .second = {{"Near", "Foot", 4, 3, "W"}, {"Next", "Foot", 6, 4, "W"}}});
  EXPECT_TRUE(game.preview(game.move("A", 4, 4)).move().halts());
  game.give(game.move("A", 4, 4));
  EXPECT_EQ(game.ruling(game.fire("A", "Next")), "allowed");
  game.skip_to(v1::PHASE_CHARGE);
  EXPECT_EQ(game.ruling(game.rush("A", "Next", Hex::at(5, 4))), "H8");
  EXPECT_EQ(game.ruling(game.rush("A", "Near")), "allowed");
}

TEST(HexMovement, H8_InfantryThatOnlyTurnedNextToAnEnemyMayStep) {
  Skirmish game(
      {.first = {{"A", "Foot", 4, 4, "W"}}, .second = {{"Near", "Foot", 4, 3, "W"}, {"Next", "Foot", 6, 4, "W"}}});
  game.give(game.move("A", 4, 4));
  game.skip_to(v1::PHASE_CHARGE);
  EXPECT_EQ(game.ruling(game.rush("A", "Next", Hex::at(5, 4))), "allowed");
}

TEST(HexMovement, H9_NothingEntersATakenHexOrWaterOrLeavesTheMap) {
  Layout layout = duel(1);
  layout.first.push_back({"Friend", "Foot", 3, 4, "E"});
  layout.ground = {{'~', 4, 3}};
  const Skirmish game(layout);
  EXPECT_EQ(game.ruling(game.move("A", 5, 4)), "H9");
  EXPECT_EQ(game.ruling(game.move("A", 3, 4)), "H9");
  EXPECT_EQ(game.ruling(game.move("A", 4, 3)), "H9");
  EXPECT_EQ(game.ruling(game.move("Rear", -1, 10)), "H9");
  EXPECT_EQ(game.ruling(game.move("Rear", 0, 11)), "H9");
  EXPECT_EQ(game.ruling(game.move("A", 3, 3)), "allowed") << "a unit next to an enemy may leave";
}

TEST(HexMovement, H9_TurningOnTheSpotIsAMove) {
  Skirmish game(duel(5));
  EXPECT_EQ(game.ruling(game.move("A", 4, 4, Facing::east)), "H9");
  game.give(game.move("A", 4, 4, Facing::south_west));
  EXPECT_EQ(game.token("A").facing, Facing::south_west);
  EXPECT_EQ(game.ruling(game.move("A", 5, 4)), "H7");
}

TEST(HexMovement, H9_AMoveWithNoFacingKeepsTheOldOneAndNeedsAHex) {
  const Skirmish game({.first = {{"A", "Foot", 0, 0, "SE"}}, .second = {{"B", "Foot", 8, 8, "W"}}});
  api::Order order = message_of(game.move("A", 1, 0));
  order.mutable_hex()->mutable_move()->clear_facing();
  SeededDice dice(1);
  const auto step = game.state->apply({Side::first}, order, dice).value();
  EXPECT_EQ(step.state->view(Viewer::first).hex().tokens(0).facing(), v1::FACING_SOUTH_EAST);
  order.mutable_hex()->mutable_move()->clear_to();
  order.mutable_hex()->mutable_move()->set_facing(v1::FACING_WEST);
  EXPECT_EQ(game.ruling(order), "H9");
}

TEST(HexMovement, H9_CavalryPaysForEachHexButMayAlwaysMoveOne) {
  Layout layout = duel(6, "Horse");
  layout.ground = {{'w', 5, 4}, {'b', 3, 4}};
  Skirmish game(layout);
  game.skip_to(v1::PHASE_SPECIAL);
  EXPECT_EQ(game.preview(game.move("A", 6, 4)).move().cost(), 3);
  EXPECT_EQ(game.ruling(game.move("A", 7, 4)), "H9");
  EXPECT_EQ(game.ruling(game.move("A", 3, 4)), "allowed");
  EXPECT_EQ(game.ruling(game.move("A", 1, 4)), "H9");
  EXPECT_EQ(game.preview(game.move("A", 2, 4)).move().path_size(), 4) << "round the bog";
}

TEST(HexMovement, H9_CavalryPassesFriendsAndByEnemiesButNotThroughThem) {
  Skirmish game({.first = {{"A", "Horse", 4, 4, "E"}, {"Friend", "Foot", 5, 4, "E"}},
                 .second = {{"Beside", "Foot", 5, 3, "W"}, {"Across", "Foot", 3, 4, "E"}}});
  game.skip_to(v1::PHASE_SPECIAL);
  EXPECT_EQ(game.ruling(game.move("A", 1, 4)), "H9");
  game.give(game.move("A", 7, 4));
  const auto& path = game.news[Viewer::spectator].events.at(0).hex().moved().path();
  ASSERT_EQ(path.size(), 4);
  EXPECT_EQ(hex_from(path[1]), Hex::at(5, 4));
}

Layout general_in_camp() {
  return {.first = {{"General", "Chief", 4, 4, "E", "confined = true"}},
          .second = {{"Outside", "Foot", 5, 4, "W"}, {"Beyond", "Foot", 4, 6, "W"}},
          .ground = {{'c', 4, 4}, {'c', 3, 3}, {'c', 2, 4}}};
}

TEST(HexMovement, H29_AConfinedUnitNeitherMovesNorChargesOutOfCamp) {
  Skirmish game(general_in_camp());
  game.skip_to(v1::PHASE_SPECIAL);
  EXPECT_EQ(game.ruling(game.move("General", 3, 4)), "H29");
  EXPECT_EQ(game.ruling(game.move("General", 2, 4)), "H9") << "the only way there leaves the camp";
  EXPECT_EQ(game.ruling(game.move("General", 3, 3)), "allowed");
  EXPECT_EQ(game.ruling(game.assault("General", "Outside")), "H29");
  EXPECT_EQ(game.ruling(game.rush("General", "Beyond", Hex::at(4, 5))), "H29");
  EXPECT_EQ(game.ruling(game.rush("General", "Outside")), "allowed");
}

TEST(HexMovement, H29_AConfinedUnitEvadesOnlyWithinCamp) {
  Skirmish game(general_in_camp());
  game.give(StandingOrder{no_unit, v1::EVASION_ASK});
  game.skip_to(v1::PHASE_CHARGE, Side::second);
  game.give(game.rush("Outside", "General"));
  EXPECT_EQ(game.view().pending().question().hexes_size(), 1);
  EXPECT_EQ(game.ruling(Answer{Hex::at(3, 4)}), "H29");
  EXPECT_EQ(game.ruling(Answer{Hex::at(3, 3)}), "allowed");
}

TEST(HexMovement, H29_PrintedVictoryFreesAConfinedUnit) {
  Layout layout = general_in_camp();
  layout.options = {{"printed_victory", 1}};
  Skirmish game(layout);
  game.skip_to(v1::PHASE_SPECIAL);
  EXPECT_EQ(game.ruling(game.move("General", 3, 4)), "allowed");
}

}  // namespace
}  // namespace bivouac::hex
