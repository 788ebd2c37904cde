#include "rules/hex/open/messages.hpp"
#include "rules/hex/open/open_rules.hpp"
#include "tests/hex/skirmish.hpp"

namespace bivouac::hex {
namespace {

Skirmish in_charge_phase(const Layout& layout, v1::Evasion evasion = v1::EVASION_ALWAYS) {
  Skirmish game(layout);
  game.give(StandingOrder{no_unit, evasion}, {}, Side::second);
  game.skip_to(v1::PHASE_CHARGE);
  return game;
}

TEST(HexCharge, H17_AMountedUnitEvadesAfterTheStepAndTheChargeIsSpent) {
  Skirmish game = in_charge_phase(duel(2, "Foot", "Horse"));
  EXPECT_TRUE(game.preview(game.rush("A", "B", Hex::at(5, 4))).attack().may_evade());
  game.give(game.rush("A", "B", Hex::at(5, 4)));
  EXPECT_EQ(game.token("A").at, Hex::at(5, 4));
  EXPECT_TRUE(game.token("A").attacked);
  EXPECT_EQ(game.token("B").at, Hex::at(7, 4));
  EXPECT_EQ(game.token("B").facing, Facing::west);
  EXPECT_EQ(game.ammunition(Side::second), 50);
}

TEST(HexCharge, H17_AUnitEvadesOnceInEachEnemyTurn) {
  Layout layout = duel(1, "Foot", "Horse");
  layout.first.push_back({"A2", "Foot", 8, 4, "W"});
  Skirmish game = in_charge_phase(layout);
  game.give(game.rush("A", "B"));
  game.give(game.rush("A2", "B", Hex::at(7, 4)), {1, 1});
  EXPECT_EQ(game.token("B").at, Hex::at(6, 4));
  game.give(EndTurn{});
  game.skip_to(v1::PHASE_CHARGE);
  game.give(game.rush("A2", "B"));
  EXPECT_NE(game.token("B").at, Hex::at(6, 4));
}

TEST(HexCharge, H17_AUnitWithNowhereToGoStands) {
  Layout layout = duel(1, "Foot", "Horse");
  layout.ground = {{'~', 6, 4}, {'~', 5, 3}};
  layout.second.push_back({"In the way", "Foot", 5, 5, "W"});
  Skirmish game = in_charge_phase(layout);
  EXPECT_FALSE(game.preview(game.rush("A", "B")).attack().may_evade());
  game.give(game.rush("A", "B"), {1, 1});
  EXPECT_EQ(game.token("B").at, Hex::at(5, 4));
}

TEST(HexCharge, H18_TheDefenderShootsFirstWithNoArcAndNoOtherModifier) {
  Layout layout = duel(1);
  layout.second = {{"B", "Foot", 5, 4, "E", "commander = \"Chief\""}, {"Chief", "Chief", 6, 4, "W"}};
  layout.ground = {{'w', 4, 4}};
  Skirmish miss = in_charge_phase(layout);
  Skirmish hit = miss;
  miss.give(miss.rush("A", "B"), {11, 1});
  EXPECT_EQ(miss.token("A").strength, 20);
  hit.give(hit.rush("A", "B"), {12, 3, 1});
  EXPECT_EQ(hit.strikes().at(0).kind(), v1::STRIKE_KIND_DEFENSIVE_SHOT);
  EXPECT_EQ(hit.token("A").strength, 16);
  EXPECT_EQ(hit.ammunition(Side::second), 49);
}

TEST(HexCharge, H18_AChargerThatBreaksDealsNoDamage) {
  for (const v1::ChargeKind kind : {v1::CHARGE_KIND_RUSH, v1::CHARGE_KIND_ASSAULT}) {
    Skirmish game = in_charge_phase(duel(1));
    game.give(Charge{game.id("A"), game.id("B"), kind}, {20, 4});
    EXPECT_TRUE(game.token("A").broken);
    EXPECT_EQ(game.token("B").strength, 20);
  }
}

TEST(HexCharge, H19_ARushStepsRollsToHitAndDrawsNothingMore) {
  Skirmish game(duel(3));
  game.give(game.move("A", 5, 4));
  game.skip_to(v1::PHASE_CHARGE);
  Skirmish miss = game;
  game.give(game.rush("A", "B", Hex::at(6, 4)), {1, 16, 3});
  EXPECT_EQ(game.token("A").at, Hex::at(6, 4));
  EXPECT_EQ(game.token("B").strength, 15);
  miss.give(miss.rush("A", "B", Hex::at(6, 4)), {1, 15});
  EXPECT_EQ(miss.token("B").strength, 20);
}

TEST(HexCharge, H19_TheStepIsAFreePassableHexBetweenTheTwo) {
  const Skirmish game =
      in_charge_phase({.first = {{"A", "Foot", 4, 4, "E"}},
                       .second = {{"B", "Foot", 5, 3, "W"}, {"Next", "Foot", 3, 4, "E"}, {"Far", "Foot", 4, 7, "W"}},
                       .ground = {{'~', 4, 3}}});
  EXPECT_EQ(game.ruling(game.rush("A", "B", Hex::at(5, 4))), "allowed");
  EXPECT_EQ(game.ruling(game.rush("A", "B", Hex::at(4, 3))), "H19");
  EXPECT_EQ(game.ruling(game.rush("A", "B", Hex::at(6, 4))), "H19");
  EXPECT_EQ(game.ruling(game.rush("A", "B")), "H19");
  EXPECT_EQ(game.ruling(game.rush("A", "Next", Hex::at(3, 3))), "H19");
  EXPECT_EQ(game.ruling(game.rush("A", "Far", Hex::at(4, 5))), "H19");
}

TEST(HexCharge, H20_AnAssaultTradesBlowsAndTheChargerGoesBack) {
  Skirmish game = in_charge_phase(duel(1));
  game.give(game.assault("A", "B"), {1, 3, 2});
  EXPECT_EQ(game.token("B").strength, 15);
  EXPECT_EQ(game.token("A").strength, 17);
  EXPECT_EQ(game.token("A").at, Hex::at(4, 4));

  const Skirmish apart = in_charge_phase(duel(2));
  EXPECT_EQ(apart.ruling(apart.assault("A", "B")), "H20");
}

TEST(HexCharge, H20_ADefenderThatBreaksDealsNoBlowAndLosesItsHex) {
  Skirmish game = in_charge_phase(duel(1, "Foot", "Chief"), v1::EVASION_NEVER);
  game.give(game.assault("A", "B"), {1, 4});
  EXPECT_TRUE(game.token("B").broken);
  EXPECT_EQ(game.token("A").strength, 20);
  EXPECT_EQ(game.token("A").at, Hex::at(5, 4));
}

TEST(HexCharge, H21_AChargeNeedsNoArcOrAmmunitionAndMayBeRepeatedByOthers) {
  Layout layout{.first = {{"A", "Foot", 4, 4, "W"}, {"A2", "Foot", 5, 5, "E"}}, .second = {{"B", "Foot", 5, 4, "NE"}}};
  layout.first_keys = "ammunition = 0";
  Skirmish game = in_charge_phase(layout);
  game.give(game.rush("A", "B"), {1, 1});
  game.give(game.assault("A2", "B"), {1, 1, 1});
  EXPECT_EQ(game.token("A").facing, Facing::east);
  EXPECT_EQ(game.token("A2").facing, Facing::north_west);
  EXPECT_EQ(game.token("B").facing, Facing::north_east);
  EXPECT_EQ(game.ammunition(Side::second), 48);
}

TEST(HexCharge, H24_CavalryMovesChargesAndMovesItsFullAllowanceAgain) {
  Skirmish game(duel(4, "Horse"));
  game.skip_to(v1::PHASE_SPECIAL);
  game.give(game.move("A", 7, 4));
  game.give(game.assault("A", "B"), {1, 1, 1});
  EXPECT_EQ(game.view().pending().further_move(), game.id("A"));
  EXPECT_EQ(game.ruling(game.fire("A", "B")), "H7");
  EXPECT_EQ(game.ruling(game.move("A", 3, 4)), "H9");
  game.give(game.move("A", 4, 4));
  EXPECT_EQ(game.state->status().in_turn, Side::second);
}

TEST(HexCharge, H24_TheFurtherMoveFollowsAnEvadedChargeAndIsLostByAnotherOrder) {
  Layout layout = duel(1, "Horse", "Horse");
  layout.first.push_back({"A2", "Foot", 8, 4, "W"});
  layout.first.push_back({"A3", "Foot", 7, 3, "W"});
  Skirmish game(layout);
  game.skip_to(v1::PHASE_SPECIAL);
  game.give(game.rush("A", "B"));
  game.give(StandingOrder{no_unit, v1::EVASION_NEVER});
  EXPECT_EQ(game.ruling(game.move("A", 1, 4)), "allowed");
  game.give(game.fire("A2", "B"), {1});
  EXPECT_EQ(game.ruling(game.move("A", 1, 4)), "H6");
}

TEST(HexCharge, H31_AlwaysPrefersFewEnemiesThenStraightAwayThenClockwise) {
  const auto refuge = [](const std::vector<Patch>& ground, const std::vector<Piece>& others) {
    Layout layout = duel(1, "Foot", "Horse");
    layout.ground = ground;
    layout.first.insert(layout.first.end(), others.begin(), others.end());
    Skirmish game = in_charge_phase(layout);
    game.give(game.rush("A", "B"));
    return game.token("B").at;
  };
  EXPECT_EQ(refuge({}, {}), Hex::at(6, 4));
  EXPECT_EQ(refuge({{'~', 6, 4}}, {}), Hex::at(5, 5));
  EXPECT_EQ(refuge({}, {{"Cut-off", "Foot", 6, 5, "W"}}), Hex::at(5, 3));
}

TEST(HexCharge, H31_AUnitsOwnOrderOutranksTheSidesUntilItIsLifted) {
  Skirmish game = in_charge_phase(duel(1, "Foot", "Horse"), v1::EVASION_NEVER);
  game.give(StandingOrder{game.id("B"), v1::EVASION_ALWAYS}, {}, Side::second);
  Skirmish lifted = game;
  game.give(game.rush("A", "B"));
  EXPECT_TRUE(game.token("B").evaded);
  lifted.give(StandingOrder{game.id("B"), v1::EVASION_UNSPECIFIED}, {}, Side::second);
  lifted.give(game.rush("A", "B"), {1, 1});
  EXPECT_FALSE(lifted.token("B").evaded);
}

TEST(HexCharge, H31_AStandingOrderIsForOnesOwnMountedUnits) {
  const Skirmish game(duel(1, "Foot", "Horse"));
  EXPECT_EQ(game.ruling(StandingOrder{game.id("B"), v1::EVASION_NEVER}), "H30");
  EXPECT_EQ(game.ruling(StandingOrder{game.id("A"), v1::EVASION_NEVER}), "H17");
  EXPECT_EQ(game.ruling(StandingOrder{no_unit, v1::EVASION_UNSPECIFIED}), "H31");
}

// All that the side in turn and a spectator can get to see or ask for.
std::string knowledge_of(const Skirmish& game) {
  std::string known = game.offers("A").SerializeAsString() + game.preview(game.rush("A", "B")).SerializeAsString();
  for (const Viewer viewer : {Viewer::first, Viewer::spectator}) known += game.state->view(viewer).SerializeAsString();
  for (const api::Order& order : open_rules().suggest(game.state->view(Viewer::first), {Side::first})) {
    known += order.SerializeAsString();
  }
  return known + std::to_string(game.state->status().phase[Side::first]);
}

TEST(HexCharge, H31_TheEnemyAndSpectatorsLearnNothingOfAStandingOrder) {
  const Skirmish twin = in_charge_phase(duel(1, "Foot", "Horse"));
  for (const UnitId unit : {no_unit, twin.id("B")}) {
    Skirmish game = twin;
    game.give(StandingOrder{unit, v1::EVASION_ASK}, {}, Side::second);
    EXPECT_TRUE(game.news[Viewer::first].empty());
    EXPECT_TRUE(game.news[Viewer::spectator].empty());
    EXPECT_FALSE(game.news[Viewer::second].empty());
    EXPECT_EQ(knowledge_of(game), knowledge_of(twin));
    EXPECT_NE(game.view(Viewer::second).SerializeAsString(), twin.view(Viewer::second).SerializeAsString());
    EXPECT_NE(game.view(Viewer::truth).SerializeAsString(), twin.view(Viewer::truth).SerializeAsString());
  }
}

TEST(HexCharge, H32_AskWaitsForTheOwnerWhoPicksAHexOrStands) {
  Skirmish game = in_charge_phase(duel(1, "Foot", "Horse"), v1::EVASION_ASK);
  EXPECT_EQ(game.ruling(Answer{}, Side::second), "H32");
  game.give(game.assault("A", "B"));
  EXPECT_TRUE(game.state->status().awaited[Side::second]);
  EXPECT_FALSE(game.state->status().awaited[Side::first]);
  EXPECT_EQ(game.ruling(EndPhase{}, Side::first), "H32");
  EXPECT_EQ(game.ruling(Answer{}, Side::first), "H32");
  EXPECT_EQ(game.ruling(Answer{Hex::at(4, 3)}), "H17");

  Skirmish stands = game;
  game.give(Answer{Hex::at(5, 3)});
  EXPECT_EQ(game.token("B").at, Hex::at(5, 3));
  stands.give(Answer{}, {1, 3, 2});
  EXPECT_EQ(stands.token("B").strength, 15);
  EXPECT_TRUE(stands.state->status().awaited[Side::first]);
}

TEST(HexCharge, H32_NoAnswerCountsAsAlwaysAndANewOrderWaitsForTheNextCharge) {
  Skirmish game = in_charge_phase(duel(1, "Foot", "Horse"), v1::EVASION_ASK);
  game.give(game.rush("A", "B"));
  game.give(StandingOrder{no_unit, v1::EVASION_NEVER});
  const Question question = game.state->status().question.value();
  EXPECT_EQ(question.asked, Side::second);
  EXPECT_EQ(question.seconds, 60);
  EXPECT_EQ(hex_from(question.if_unanswered.hex().answer().evade_to()), Hex::at(6, 4));
}

TEST(HexCharge, H32_NobodyIsAskedWithoutALegalHex) {
  Layout layout = duel(1, "Foot", "Horse");
  layout.ground = {{'~', 6, 4}, {'~', 5, 3}, {'~', 5, 5}};
  Skirmish game = in_charge_phase(layout, v1::EVASION_ASK);
  game.give(game.rush("A", "B"), {1, 1});
  EXPECT_FALSE(game.state->status().question);
}

}  // namespace
}  // namespace bivouac::hex
