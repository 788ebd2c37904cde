#include "tests/tabletop/stage.hpp"

namespace bivouac::tabletop {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST(TabletopMovement, B6_AFullMoveDependsOnFormationAndState) {
  const auto full = [](PieceId id, pb::Formation formation, pb::State state = pb::STATE_FORMED) {
    Stage stage(Hour::day);
    stage.put(id, at(20, 24), east, formation).state = state;
    stage.begin(british, pb::PHASE_MOVE);
    const pb::Footprint to = stage.preview(move_order(id, at(60, 24), east, true)).steps(0).to();
    EXPECT_EQ(stage.verdict(move_order(id, {to.x() + 2, to.y()}, east)), "B6");
    return to.x() - inches(20);
  };
  EXPECT_EQ(full(foot_49th, pb::FORMATION_LINE), inches(6));
  EXPECT_EQ(full(foot_49th, pb::FORMATION_COLUMN), inches(9));
  EXPECT_EQ(full(foot_49th, pb::FORMATION_COLUMN, pb::STATE_UNFORMED), inches(4.5));
  EXPECT_EQ(full(norton, pb::FORMATION_SKIRMISH), inches(8));
  EXPECT_EQ(full(provincial_dragoons, pb::FORMATION_LINE), inches(12));
  EXPECT_EQ(full(royal_artillery, pb::FORMATION_LIMBERED), inches(6));
}

TEST(TabletopMovement, B6_AMoveIsSpentInFractions) {
  Stage stage(Hour::day);
  stage.put(foot_49th, at(20, 24), east, pb::FORMATION_COLUMN);
  stage.put(foot_8th, at(20, 10), east);
  stage.put(vincent, at(20, 40)).begin(british, pb::PHASE_MOVE);
  stage.move(foot_49th, at(23, 24), east).give(about_face_order(foot_8th));
  stage.give(formation_order(foot_49th, pb::FORMATION_LINE));
  EXPECT_EQ(stage.offers(foot_49th).reach(), inch) << "a third and a half are spent, and a sixth of 6 inches is left";
  EXPECT_EQ(stage.verdict(about_face_order(foot_49th)), "B6");
  EXPECT_EQ(stage.verdict(move_order(foot_49th, at(24.1, 24), east)), "B6");
  EXPECT_FALSE(stage.move(foot_49th, at(24, 24), east).unit(foot_49th).orders.can_act);
  EXPECT_EQ(stage.unit(foot_8th).footprint.facing, west);
  EXPECT_EQ(stage.offers(foot_8th).reach(), inches(3));
  EXPECT_EQ(stage.offers(vincent).reach(), inches(12));
}

TEST(TabletopMovement, B6_DeployedGunsOnlyTurnAndNobodyLeavesTheTable) {
  Stage stage(Hour::day);
  stage.put(towson, at(50, 24), west);
  stage.put(us_25th, at(70, 24), east);
  stage.begin(american, pb::PHASE_MOVE);
  EXPECT_EQ(stage.verdict(move_order(us_25th, at(71.5, 24), east)), "allowed");
  EXPECT_EQ(stage.verdict(move_order(us_25th, at(71.6, 24), east)), "B6");
  EXPECT_EQ(stage.verdict(move_order(towson, at(49, 24), west)), "B6");
  stage.move(towson, at(50, 24), east).move(towson, at(50, 24), north);
  stage.give(formation_order(towson, pb::FORMATION_LIMBERED));
  EXPECT_EQ(stage.offers(towson).reach(), inches(3));
}

TEST(TabletopMovement, B7_ThroughFriendsButNotOntoThemNorWithinAnInchOfTheEnemy) {
  Stage stage(Hour::day);
  stage.put(foot_49th, at(20, 24), east);
  stage.put(foot_8th, at(22, 24), east);
  stage.put(us_25th, at(27, 24), west);
  stage.begin(british, pb::PHASE_MOVE);
  EXPECT_EQ(stage.verdict(move_order(foot_49th, at(22.5, 24), east)), "B7");
  EXPECT_EQ(stage.verdict(move_order(foot_49th, at(25, 24), east)), "allowed");
  EXPECT_EQ(stage.verdict(move_order(foot_49th, at(25.1, 24), east)), "B7");
}

TEST(TabletopMovement, B7_AUnitAlreadyCloseMayLeaveOrMarchAlongside) {
  Stage stage(Hour::day);
  stage.put(foot_49th, at(20, 24), east);
  stage.put(us_25th, at(21.5, 24), west);
  stage.begin(british, pb::PHASE_MOVE);
  EXPECT_EQ(stage.verdict(move_order(foot_49th, at(19.8, 24), east)), "allowed");
  EXPECT_EQ(stage.verdict(move_order(foot_49th, at(20, 27), east)), "allowed");
  EXPECT_EQ(stage.verdict(move_order(foot_49th, at(20.1, 27), east)), "B7");
}

// The ride's ends are both 13 inches or more from the enemy.
TEST(TabletopMovement, B7_ALegHaltsAtFirstSightAndKeepsTheRestOfItsMove) {
  Stage stage(Hour::night);
  stage.put(provincial_dragoons, at(24, 10), east, pb::FORMATION_COLUMN);
  stage.put(us_22nd, at(30, 24.4), west);
  stage.strength(provincial_dragoons, 4).begin(british, pb::PHASE_MOVE);
  ASSERT_FALSE(stage.sees(to_british, us_22nd));
  stage.move(provincial_dragoons, at(36, 10), east);
  EXPECT_TRUE(stage.sees(to_british, us_22nd));
  EXPECT_EQ(stage.centre(provincial_dragoons), at(27.5, 10));
  EXPECT_EQ(stage.event(to_british, pb::Event::kMoved).moved().halt().rule(), "B7");
  EXPECT_EQ(stage.offers(provincial_dragoons).reach(), inches(8.5));
  EXPECT_FALSE(stage.move(provincial_dragoons, at(36, 10), east).sees(to_british, us_22nd));
}

TEST(TabletopMovement, B7_ASightingDropsThatUnitsLaterLegsEvenAtTheEndOfALeg) {
  Stage stage(Hour::night);
  stage.put(foot_8th, at(20, 24), east);
  stage.put(foot_49th, at(10, 24), east);
  stage.put(us_25th, at(35, 24), west);
  api::Order legs = move_order(foot_8th, at(22, 24), east);
  legs.MergeFrom(move_order(foot_8th, at(25, 24), east));
  legs.MergeFrom(move_order(foot_49th, at(15, 24), east));
  stage.begin(british, pb::PHASE_MOVE).give(legs);
  EXPECT_EQ(stage.centre(foot_8th), at(22, 24));
  EXPECT_EQ(stage.centre(foot_49th), at(15, 24)) << "the others go on";
}

TEST(TabletopMovement, B7_AnEnemyThatTheSideSeesAlreadyHaltsNobody) {
  Stage stage(Hour::night);
  stage.put(foot_8th, at(20, 24), east);
  stage.put(norton, at(30, 35), east);
  stage.put(us_25th, at(35, 24), west);
  stage.begin(british, pb::PHASE_MOVE).move(foot_8th, at(26, 24), east);
  EXPECT_EQ(stage.centre(foot_8th), at(26, 24));
}

Stage face_off_at_night(Hour hour = Hour::night) {
  Stage stage(hour);
  stage.put(foot_8th, at(30, 24), east);
  stage.put(us_25th, at(38, 24), west);
  return stage;
}

TEST(TabletopMovement, B8_DrawingBackIsWarnedOfAndInvokesN14AsThePhaseEnds) {
  Stage stage = face_off_at_night();
  stage.begin(british, pb::PHASE_MOVE);
  EXPECT_THAT(rules_of(stage.preview(move_order(foot_8th, at(28, 24), east)).warnings()), IsEmpty());
  EXPECT_THAT(rules_of(stage.preview(move_order(foot_8th, at(27.9, 24), east)).warnings()), ElementsAre("N14"));
  stage.move(foot_8th, at(27.9, 24), east);
  EXPECT_THAT(rules_of(stage.preview(end_phase_order()).warnings()), ElementsAre("N14"));
  EXPECT_EQ(stage.end_phase("1 2 3 4").unit(foot_8th).figures, 18);
}

TEST(TabletopMovement, B8_ItIsNotDrawingBackByDayBeforeTheAlarmOrTowardsAnotherEnemy) {
  const api::Order back = move_order(foot_8th, at(26, 24), east);
  for (const Hour hour : {Hour::day, Hour::before_alarm}) {
    EXPECT_THAT(face_off_at_night(hour).begin(british, pb::PHASE_MOVE).preview(back).warnings(), IsEmpty());
  }
  Stage stage = face_off_at_night();
  stage.put(us_16th, at(22, 39), south);
  stage.put(norton, at(12, 36), east);
  EXPECT_THAT(stage.begin(british, pb::PHASE_MOVE).preview(back).warnings(), IsEmpty());
}

TEST(TabletopMovement, B8_AWithdrawalGoesStraightBackAndARetreatHomeward) {
  for (const bool formed : {true, false}) {
    Stage stage(Hour::day);
    stage.put(foot_8th, at(40, 30), south);
    stage.put(us_22nd, at(40, 24), north).state = formed ? pb::STATE_FORMED : pb::STATE_UNFORMED;
    stage.sideshow().begin(british, pb::PHASE_FIRE).give(fire_order(foot_8th, us_22nd), "4 4 1x6");
    stage.end_phase(formed ? "6 6   6 6" : "6 6 3 4   1 1");
    EXPECT_EQ(stage.centre(us_22nd), formed ? at(40, 18) : at(47, 24));
    EXPECT_EQ(stage.unit(us_22nd).footprint.facing, north);
  }
}

TEST(TabletopMovement, B18_BuildingsStopEveryStepOfTheWay) {
  Stage stage(Hour::day);
  stage.block(pb::TERRAIN_KIND_BUILDING, at(22, 27), at(23, 28));
  stage.put(foot_49th, at(20, 24), east);
  stage.put(foot_8th, at(22.5, 30), east, pb::FORMATION_COLUMN);
  stage.begin(british, pb::PHASE_MOVE);
  EXPECT_EQ(stage.verdict(move_order(foot_49th, at(25, 24), east)), "B18") << "though both ends are clear";
  EXPECT_EQ(stage.verdict(move_order(foot_49th, at(21.5, 24), east)), "allowed");
  EXPECT_EQ(stage.verdict(formation_order(foot_8th, pb::FORMATION_LINE)), "B18");
}

TEST(TabletopMovement, B18_AnUnseenEnemyInTheWayStopsAnOrderAndShowsUntilThePhaseEnds) {
  Stage stage(Hour::night);
  stage.block(pb::TERRAIN_KIND_WOODS, at(20, 10), at(40, 40));
  stage.put(foot_49th, at(30, 24), east, pb::FORMATION_COLUMN);
  stage.put(us_22nd, at(30, 29.5), south);
  stage.sideshow().begin(british, pb::PHASE_MOVE);
  ASSERT_FALSE(stage.sees(to_british, us_22nd));
  stage.give(formation_order(foot_49th, pb::FORMATION_LINE));
  EXPECT_TRUE(stage.unit(foot_49th).in_column());
  EXPECT_TRUE(stage.sees(to_british, us_22nd));
  EXPECT_TRUE(stage.news(to_american).empty());
  EXPECT_TRUE(stage.news(Viewer::spectator).empty());
  EXPECT_EQ(stage.verdict(formation_order(foot_49th, pb::FORMATION_LINE)), "B7") << "now that it is seen";
  EXPECT_FALSE(stage.end_phase().sees(to_british, us_22nd));
}

TEST(TabletopMovement, B18_AHaltOnAFriendCarriesOnToTheNextLegalPosition) {
  Stage stage(Hour::night);
  stage.put(foot_49th, at(20, 24), east);
  stage.put(foot_8th, at(22, 20), east);
  stage.put(us_22nd, at(34.8, 30), west);
  stage.begin(british, pb::PHASE_MOVE);
  ASSERT_FALSE(stage.sees(to_british, us_22nd));
  EXPECT_EQ(stage.move(foot_49th, at(26, 24), east).centre(foot_49th), at(23, 24));
}

TEST(TabletopMovement, B19_ALegCostsItsFurthestCornerWithRoughAndFences) {
  Stage stage(Hour::day);
  stage.block(pb::TERRAIN_KIND_ROUGH, at(21, 20), at(22, 30)).block(pb::TERRAIN_KIND_WOODS, at(21.5, 20), at(22.5, 30));
  stage.terrain(pb::TERRAIN_KIND_FENCE, {at(23, 20), at(23, 30)});
  stage.put(foot_8th, at(20, 24), east);
  stage.put(light_company, at(20, 40), east, pb::FORMATION_SKIRMISH);
  stage.begin(british, pb::PHASE_MOVE);
  const pb::Cost cost = stage.preview(move_order(foot_8th, at(23.5, 24), east)).steps(0).cost();
  EXPECT_EQ(cost.distance(), inches(3.5));
  EXPECT_EQ(cost.rough(), inches(1.5)) << "ground in both counts once";
  EXPECT_EQ(cost.fences(), inch);
  EXPECT_EQ(cost.total(), inches(6));
  EXPECT_EQ(stage.preview(move_order(foot_8th, at(20, 24), north)).steps(0).cost().total(), inches(4.3));
  EXPECT_EQ(stage.preview(move_order(light_company, at(21, 40), north)).steps(0).cost().total(), inch);
}

TEST(TabletopMovement, B19_StoppingOnAFenceSavesNothing) {
  Stage stage(Hour::day);
  stage.terrain(pb::TERRAIN_KIND_FENCE, {at(22, 20), at(22, 30)});
  stage.put(foot_8th, at(20, 24), east);
  stage.begin(british, pb::PHASE_MOVE).move(foot_8th, at(22, 24), east).move(foot_8th, at(23, 24), east);
  EXPECT_EQ(stage.offers(foot_8th).reach(), inches(2));
}

TEST(TabletopMovement, B19_AColumnOnARoadPaysThreeQuartersAndNothingElse) {
  Stage stage(Hour::day);
  stage.block(pb::TERRAIN_KIND_ROAD, at(0, 23), at(72, 25)).block(pb::TERRAIN_KIND_ROUGH, at(22, 0), at(24, 48));
  stage.put(foot_49th, at(20, 24), east, pb::FORMATION_COLUMN);
  stage.begin(british, pb::PHASE_MOVE);
  EXPECT_EQ(stage.preview(move_order(foot_49th, at(32, 24), east)).steps(0).cost().total(), inches(9));
  EXPECT_EQ(stage.verdict(move_order(foot_49th, at(29, 25.1), east)), "B6");
}

TEST(TabletopMovement, B19_ItTurnsTheShorterWayAndClockwiseOnATie) {
  const auto halfway = [](Angle from, Angle to) {
    const Path path({at(20, 24), from, inch, inch}, {at(24, 24), to, inch, inch});
    return path.at(path.steps(), 2);
  };
  EXPECT_EQ(halfway(350, 30).facing, 10);
  EXPECT_EQ(halfway(30, 350).facing, 10);
  EXPECT_EQ(halfway(east, west).facing, south);
  EXPECT_EQ(halfway(west, east).facing, north);
  EXPECT_EQ(halfway(west, east).centre, at(22, 24));
}

TEST(TabletopMovement, B19_UnitsThatMoveTogetherMayTakeEachOthersPlaces) {
  Stage stage(Hour::day);
  stage.put(foot_8th, at(14, 24), east);
  stage.put(foot_49th, at(20, 24), east);
  stage.put(vincent, at(10, 24)).begin(british, pb::PHASE_MOVE);
  api::Order together = move_order(foot_8th, at(44, 24), east, true);
  together.MergeFrom(move_order(foot_49th, at(50, 24), east));
  together.MergeFrom(move_order(vincent, at(40, 24), east));
  api::Order exact;
  *exact.mutable_tabletop() = stage.preview(together).order();
  EXPECT_FALSE(exact.tabletop().move().trim());
  stage.give(exact);
  EXPECT_EQ(stage.centre(foot_8th), at(20, 24));
  EXPECT_EQ(stage.centre(foot_49th), at(26, 24));
  EXPECT_EQ(stage.centre(vincent), at(22, 24));
}

TEST(TabletopMovement, B20_AForcedMoveStopsAtWhatItMeetsAndClearsFriends) {
  const auto forced = [](const std::function<void(Stage&)>& arrange, double x = 40, bool retreat = false) {
    Stage stage(Hour::day);
    stage.block(pb::TERRAIN_KIND_ROUGH, at(0, 0), at(72, 48));
    arrange(stage);
    stage.put(us_25th, at(x, 24), west);
    return forced_move(stage.truth(), stage.unit(us_25th), at(1, 0), inches(6), retreat);
  };
  const auto nothing = [](Stage& /*stage*/) {};
  const auto wall = [](Stage& stage) { stage.block(pb::TERRAIN_KIND_BUILDING, at(47, 20), at(50, 22)); };
  const auto neighbour = [](Stage& stage) { stage.put(us_16th, at(46.25, 24), west); };
  EXPECT_EQ(forced(nothing).to.centre, at(46, 24));
  EXPECT_EQ(forced(wall, 43).to.centre, at(46.5, 24));
  EXPECT_EQ(forced([](Stage& stage) { stage.put(foot_8th, at(45, 24), west); }).to.centre, at(43, 24));
  EXPECT_EQ(forced(neighbour).to.centre, at(47.25, 24));
  EXPECT_EQ(forced([&](Stage& stage) { wall(stage), neighbour(stage); }).to.centre, at(45.25, 24));
  EXPECT_EQ(forced(nothing, 68).to.centre, at(71.5, 24));
  EXPECT_FALSE(forced(nothing, 68).left_table);
  EXPECT_TRUE(forced(nothing, 65.5, true).left_table);
  EXPECT_FALSE(forced(nothing, 65.4, true).left_table);
}

TEST(TabletopMovement, B20_ARetreatDoesNotHaltOnSightingAndIsGoneAtTheEdge) {
  Stage stage(Hour::night);
  stage.put(norton, at(30, 30), east).state = pb::STATE_BROKEN;
  stage.put(mohawks_1, at(5, 44), east).state = pb::STATE_BROKEN;
  stage.put(us_25th, at(14, 22), west);
  stage.sideshow().begin(american, pb::PHASE_FIRE).end_phase("6 6 6 6   6 6 2 2");
  EXPECT_EQ(stage.centre(norton), at(18, 30));
  EXPECT_TRUE(stage.sees(to_british, us_25th));
  EXPECT_EQ(stage.event(to_british, pb::Event::kGone).gone().cause(), pb::Event::Gone::CAUSE_FLED);
}

}  // namespace
}  // namespace bivouac::tabletop
