#include "rules/tabletop/open/troops.hpp"
#include "tests/tabletop/stage.hpp"

namespace bivouac::tabletop {
namespace {

TEST(TabletopTroops, B1_FootprintsFollowFiguresAndFormation) {
  Stage stage(Hour::day);
  const auto size = [&](PieceId id, pb::Formation formation, int figures) {
    stage.put(id, at(30, 24), east, formation);
    const Footprint footprint = stage.strength(id, figures).unit(id).footprint;
    EXPECT_EQ(footprint.centre, at(30, 24));
    return Point{footprint.front, footprint.depth};
  };
  EXPECT_EQ(size(foot_49th, pb::FORMATION_LINE, 40), at(10, 1));
  EXPECT_EQ(size(foot_49th, pb::FORMATION_LINE, 25), at(6.5, 1));
  EXPECT_EQ(size(foot_49th, pb::FORMATION_COLUMN, 40), at(2, 5));
  EXPECT_EQ(size(foot_49th, pb::FORMATION_COLUMN, 37), at(2, 5));
  EXPECT_EQ(size(light_company, pb::FORMATION_SKIRMISH, 12), at(6, 2));
  EXPECT_EQ(size(us_dragoons, pb::FORMATION_LINE, 18), at(4.5, 2));
  EXPECT_EQ(size(towson, pb::FORMATION_DEPLOYED, 5), at(3, 2));
  EXPECT_EQ(size(towson, pb::FORMATION_DEPLOYED, 4), at(1.5, 2));
}

TEST(TabletopTroops, B1_OnlyLightTroopsSkirmishAndNativesAlwaysDo) {
  Stage stage(Hour::day);
  stage.put(foot_49th, at(10, 10), east);
  stage.put(light_company, at(10, 24), east);
  stage.put(norton, at(10, 40), east);
  stage.put(leonard, at(60, 10), west);
  stage.put(lytte, at(60, 30), west);
  stage.begin(british, pb::PHASE_MOVE);
  EXPECT_EQ(stage.verdict(formation_order(foot_49th, pb::FORMATION_SKIRMISH)), "B1");
  EXPECT_EQ(stage.verdict(formation_order(light_company, pb::FORMATION_SKIRMISH)), "allowed");
  EXPECT_EQ(stage.verdict(formation_order(norton, pb::FORMATION_LINE)), "B1");
  stage.begin(american, pb::PHASE_MOVE);
  EXPECT_EQ(stage.verdict(formation_order(lytte, pb::FORMATION_SKIRMISH)), "allowed");
  EXPECT_EQ(stage.verdict(formation_order(leonard, pb::FORMATION_DEPLOYED)), "B1");
}

TEST(TabletopTroops, B1_ACommanderBlocksNothingAndMayOverlap) {
  Stage stage(Hour::day);
  stage.put(foot_49th, at(10, 24), east);
  stage.put(vincent, at(14, 24)).begin(british, pb::PHASE_MOVE);
  EXPECT_EQ(stage.verdict(move_order(foot_49th, at(14, 24), east)), "allowed");
  EXPECT_EQ(stage.verdict(move_order(vincent, at(10, 24), north)), "allowed");
}

TEST(TabletopTroops, B4_LeadershipIsGradeCommanderAndStrength) {
  Stage stage(Hour::day);
  const auto needs = [&](PieceId id) { return leadership(stage.truth(), stage.unit(id), false).needs(); };
  stage.put(foot_49th, at(10, 24), east);
  stage.put(us_25th, at(50, 24), west);
  stage.put(us_5th, at(50, 10), west);
  EXPECT_EQ(needs(foot_49th), 9);
  EXPECT_EQ(needs(us_25th), 8);
  EXPECT_EQ(needs(us_5th), 7);
  stage.put(vincent, at(10, 24)).put(ogilvie, at(10, 24));
  EXPECT_EQ(needs(foot_49th), 9) << "a poor commander adds nothing, nor does another unit's";
  stage.put(plenderleath, at(17, 24));
  EXPECT_EQ(needs(foot_49th), 10);
  stage.put(plenderleath, at(17.1, 24));
  EXPECT_EQ(needs(foot_49th), 9);
  stage.put(chandler, at(50, 24)).put(smith, at(50, 24));
  EXPECT_EQ(needs(us_25th), 9) << "only the better of the two";
  stage.strength(foot_49th, 21);
  EXPECT_EQ(needs(foot_49th), 9);
  stage.strength(foot_49th, 20);
  EXPECT_EQ(needs(foot_49th), 8);
  stage.put(norton, at(10, 20), east);
  EXPECT_EQ(needs(norton), 8) << "second line, and independent";
  EXPECT_EQ(chance_to_pass(7), 583);
}

TEST(TabletopTroops, B5_RallyIsOneTestAUnit) {
  Stage stage(Hour::day);
  stage.put(us_22nd, at(60, 20), west).state = pb::STATE_BROKEN;
  stage.put(us_25th, at(50, 30), west).state = pb::STATE_UNFORMED;
  stage.put(us_5th, at(50, 10), west).state = pb::STATE_UNFORMED;
  stage.put(us_16th, at(50, 40), west).state = pb::STATE_BROKEN;
  stage.sideshow().begin(british, pb::PHASE_FIRE).end_phase("6 3 2 3   4 4   4 4   1 1");
  EXPECT_TRUE(stage.unit(us_22nd).broken());
  EXPECT_EQ(stage.centre(us_22nd), at(65, 20));
  EXPECT_TRUE(stage.unit(us_25th).formed());
  EXPECT_EQ(stage.unit(us_5th).state, pb::STATE_UNFORMED);
  EXPECT_EQ(stage.unit(us_16th).state, pb::STATE_UNFORMED);
  stage.end_phase();
  EXPECT_EQ(stage.verdict(move_order(us_22nd, at(64, 20), west)), "B5");
  EXPECT_EQ(stage.verdict(standing_order(us_22nd, pb::REACTION_HOLD)), "B5");
}

TEST(TabletopTroops, B5_ABrokenUnitBelowAQuarterIsGone) {
  for (const auto& [rolls, stays] : {std::pair{"4 1x7", true}, {"4 4 1x6", false}}) {
    Stage stage(Hour::day);
    stage.put(foot_8th, at(35, 24), east);
    stage.put(us_25th, at(40, 24), west).state = pb::STATE_BROKEN;
    stage.strength(us_25th, 10).sideshow().begin(british, pb::PHASE_FIRE).give(fire_order(foot_8th, us_25th), rolls);
    EXPECT_EQ(stage.has(us_25th), stays);
  }
}

TEST(TabletopTroops, B15_ACommanderCannotBeFiredAtOrCharged) {
  Stage stage(Hour::day);
  stage.put(foot_8th, at(35, 24), east);
  stage.put(chandler, at(40, 24)).sideshow();
  EXPECT_EQ(stage.begin(british, pb::PHASE_FIRE).verdict(fire_order(foot_8th, chandler)), "B15");
  EXPECT_EQ(stage.begin(british, pb::PHASE_CHARGE).verdict(charge_order(foot_8th, chandler)), "B15");
}

TEST(TabletopTroops, B15_HeIsCapturedTheMomentAnEnemyComesNearWithNoEscort) {
  const auto survives = [](Hour hour, double escort_x) {
    Stage stage(hour);
    stage.put(foot_8th, at(30, 24), east);
    stage.put(us_25th, at(escort_x, 33), south);
    stage.put(chandler, at(33, 28.4)).begin(british, pb::PHASE_MOVE).move(foot_8th, at(36, 24), east);
    return stage.has(chandler);
  };
  EXPECT_FALSE(survives(Hour::night, 33)) << "the 8th only brushes past";
  EXPECT_TRUE(survives(Hour::before_alarm, 33));

  Stage stage(Hour::night);
  stage.put(foot_8th, at(30, 24), east);
  stage.put(us_25th, at(33, 32.4), south);
  stage.put(chandler, at(33, 28.4)).begin(british, pb::PHASE_MOVE).move(foot_8th, at(36, 24), east);
  EXPECT_TRUE(stage.has(chandler)) << "an escort within 3 inches";
}

TEST(TabletopTroops, B15_ARideThroughTheEnemyIsWarnedOfAndEndsInCapture) {
  Stage stage(Hour::day);
  stage.put(foot_8th, at(10, 24), east);
  stage.put(us_25th, at(35, 24), west);
  stage.put(vincent, at(30, 24)).begin(british, pb::PHASE_MOVE);
  const api::Order ride = move_order(vincent, at(41, 24), north);
  EXPECT_THAT(rules_of(stage.preview(ride).warnings()), testing::ElementsAre("B15"));
  EXPECT_FALSE(stage.give(ride).has(vincent));
}

}  // namespace
}  // namespace bivouac::tabletop
