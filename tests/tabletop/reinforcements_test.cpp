#include "tests/tabletop/stage.hpp"

namespace bivouac::tabletop {
namespace {

Stage expecting_reinforcements(Hour hour = Hour::night) {
  Stage stage(hour);
  stage.reinforcements().sideshow();
  return stage;
}

// Ends the other side's turn, so that this side rolls.
Stage& events_of(Side side, Stage& stage, const std::string& rolls, int turn = 1) {
  return stage.begin(enemy_of(side), pb::PHASE_FIRE, turn).end_phase(rolls);
}

std::vector<PieceId> arrivals_in(const Stage& stage) {
  std::vector<PieceId> ids;
  for (const pb::Event& event : stage.events(Viewer::truth, pb::Event::kArrived)) {
    ids.push_back(event.arrived().piece().id());
  }
  return ids;
}

TEST(TabletopReinforcements, N10_EachSixBringsHalfARowAndASpentRowIsRerolled) {
  using testing::ElementsAre;
  Stage stage(Hour::night);
  stage.reinforcements().put(foot_8th, at(40, 24), east);
  stage.put(us_25th, at(45, 24), west);
  EXPECT_THAT(arrivals_in(events_of(british, stage, "5 5 5")), testing::IsEmpty());
  EXPECT_THAT(arrivals_in(events_of(british, stage, "6 6 6   5   6   6 5 3")),
              ElementsAre(foot_41st, royal_artillery, provincial_dragoons, militia));
  stage.end_turn("1 1 1").end_turn("6 6 6   4   1   2");
  EXPECT_THAT(arrivals_in(stage), ElementsAre(glengarry, fencibles, mohawks_1, mohawks_2, mohawks_3, mohawks_4));
  stage.end_turn("1 1 1").end_turn();
  EXPECT_FALSE(stage.told(to_british, pb::Event::kReinforcementRoll)) << "all rows are spent";
  EXPECT_THAT(arrivals_in(stage.end_turn("6 6 6   5   3   1")), ElementsAre(us_dragoons, burn, us_14th, us_13th));
}

TEST(TabletopReinforcements, N11_AnArrivalStands18InchesOffAndDoesNothingThatTurn) {
  Stage stage = expecting_reinforcements();
  stage.put(foot_8th, at(40, 24), east);
  events_of(american, stage, "6 1 1   5");
  EXPECT_TRUE(stage.unit(us_dragoons).formed());
  EXPECT_EQ(distance(stage.unit(us_dragoons).footprint, stage.unit(foot_8th).footprint), inches(18.5));
  EXPECT_EQ(stage.verdict(charge_order(us_dragoons, foot_8th)), "N11");
  EXPECT_EQ(stage.end_phase().verdict(move_order(us_dragoons, at(62, 24), west)), "N11");
  EXPECT_EQ(stage.verdict(move_order(burn, at(62, 24), west)), "B6");
  stage.end_turn("1 1 1").end_turn("1 1 1").end_phase();
  EXPECT_EQ(stage.verdict(move_order(us_dragoons, at(62, 24), west)), "allowed");
}

TEST(TabletopReinforcements, N11_AmericansWhoArriveBeforeTheAlarmAreAsleep) {
  Stage stage = expecting_reinforcements(Hour::before_alarm);
  stage.begin(british, pb::PHASE_MOVE).end_phase("6 1 1   3   1 1   1 1 1");
  EXPECT_EQ(stage.unit(us_14th).state, pb::STATE_ASLEEP);
}

// The 14th's first half is on the table, and its second comes.
Stage& second_half_comes(Stage& stage, const std::string& rally = "") {
  stage.world().camps[american].rows_called = {0, 1, 0};
  return events_of(american, stage, "6 1 1   3   " + rally);
}

TEST(TabletopReinforcements, N12_TheSecondHalfJoinsWhereTheFirstStands) {
  Stage stage = expecting_reinforcements();
  stage.put(us_14th, at(40, 30), west).state = pb::STATE_UNFORMED;
  second_half_comes(stage.strength(us_14th, 12), "6 6");
  EXPECT_FALSE(stage.has(us_14th_second));
  EXPECT_EQ(stage.unit(us_14th).figures, 30);
  EXPECT_EQ(stage.unit(us_14th).orders.starting_figures, 36);
  EXPECT_EQ(stage.unit(us_14th).state, pb::STATE_UNFORMED);
  EXPECT_EQ(stage.centre(us_14th), at(40, 30));
  EXPECT_EQ(stage.view(to_american).situation().tallies(0).fielded(), 24 + 36);
  EXPECT_EQ(stage.view(to_american).situation().tallies(0).lost(), 6);
  EXPECT_EQ(stage.end_phase().verdict(move_order(us_14th, at(39, 30), west)), "N11");
}

TEST(TabletopReinforcements, N12_OtherwiseItArrivesAsItsOwnUnit) {
  Stage stage = expecting_reinforcements();
  stage.put(us_14th, at(40, 30), west).orders.join = false;
  EXPECT_TRUE(second_half_comes(stage).has(us_14th_second)) << "by standing order";
  stage.put(us_14th, at(40, 30), west).state = pb::STATE_BROKEN;
  EXPECT_TRUE(second_half_comes(stage, "1 1").has(us_14th_second)) << "broken";
  stage.put(us_14th, at(40, 45), west);
  EXPECT_TRUE(second_half_comes(stage).has(us_14th_second)) << "it would not fit";

  stage.put(us_14th, at(40, 30), west);
  stage.put(foot_8th, at(34, 30), east);
  stage.begin(british, pb::PHASE_FIRE).give(fire_order(foot_8th, us_14th), "1x8").end_phase("6 1 1   3");
  EXPECT_TRUE(stage.has(us_14th_second)) << "it has been fired on";
}

TEST(TabletopReinforcements, N13_WhatHasNotComeOfTheRearGuardEntersOnTurn8) {
  using testing::ElementsAre;
  Stage stage = expecting_reinforcements();
  EXPECT_THAT(arrivals_in(events_of(american, stage, "1 1 1", 7)), testing::IsEmpty());
  EXPECT_THAT(arrivals_in(events_of(american, stage, "6 1 1   5 6 1", 8)),
              ElementsAre(us_dragoons, burn, us_9th, us_13th));
  EXPECT_EQ(stage.centre(burn), stage.centre(us_dragoons));
  stage.put(us_dragoons, at(40, 24), west);
  stage.world().camps[american].rows_called = {1, 0, 0};
  EXPECT_THAT(arrivals_in(events_of(american, stage, "1 1 1", 8)), ElementsAre(us_9th));
}

TEST(TabletopReinforcements, N16_ItWalksInFromTheNearestClearSpotAtMost24Inches) {
  Stage stage = expecting_reinforcements();
  events_of(american, stage, "1 1 1", 8);
  EXPECT_EQ(stage.unit(us_dragoons).footprint, (Footprint{at(69.5 - 24, 24), west, inches(2), inches(5)}));
  EXPECT_EQ(stage.centre(us_9th), at(71.25 - 22, 24)) << "the dragoons stop it, but not at 18 inches";

  stage.put(us_25th, at(66, 24), west);
  events_of(american, stage, "6 1 1   5");
  EXPECT_EQ(stage.centre(us_dragoons), at(69.5, 1)) << "no spot is clear: the clearest, and on a tie the lower";

  stage.put(us_25th, at(66, 30), west);
  events_of(american, stage, "6 1 1   5");
  EXPECT_EQ(stage.centre(us_dragoons), at(69.5 - 24, 6));
}

TEST(TabletopReinforcements, N16_NativesSkirmishGunsAreLimberedAndWithNoRoomItWaits) {
  Stage stage = expecting_reinforcements();
  events_of(british, stage, "6 6 6   5 5 1");
  EXPECT_EQ(stage.unit(royal_artillery).formation, pb::FORMATION_LIMBERED);
  EXPECT_EQ(stage.unit(mohawks_1).formation, pb::FORMATION_SKIRMISH);
  EXPECT_EQ(stage.unit(mohawks_1).footprint.facing, south);

  stage.block(pb::TERRAIN_KIND_BUILDING, at(46, 47), at(64, 48));
  stage.put(us_25th, at(67.5, 46), north);
  EXPECT_FALSE(events_of(american, stage, "6 1 1   1").has(us_13th));
  stage.end_phase().move(us_25th, at(67.5, 40), north).end_turn("1 1 1").end_turn("1 1 1");
  EXPECT_TRUE(stage.has(us_13th));
}

}  // namespace
}  // namespace bivouac::tabletop
