#include "tests/tabletop/stage.hpp"

namespace bivouac::tabletop {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

// The 49th in column on the road with Plenderleath at its head, 12 inches from Towson's guns.
Stage road_to_the_guns(Hour hour = Hour::night) {
  Stage stage(hour);
  stage.block(pb::TERRAIN_KIND_ROAD, at(0, 23), at(72, 25));
  stage.put(foot_49th, at(27, 24), east, pb::FORMATION_COLUMN);
  stage.put(towson, at(42.5, 25.5), west, pb::FORMATION_DEPLOYED);
  stage.put(plenderleath, at(29, 24));
  return stage;
}

api::Order as_escorted(api::Order order) {
  order.mutable_tabletop()->mutable_move()->set_escorted(true);
  return order;
}

api::Order rush_on_the_guns() {
  api::Order order = move_order(plenderleath, at(40, 24), north, true);
  order.MergeFrom(move_order(foot_49th, at(38, 24), east));
  return order;
}

TEST(TabletopEscort, B15_ACommanderWhoWouldArriveBeforeHisEscortIsWarnedOf) {
  Stage stage = road_to_the_guns();
  const pb::Preview preview = stage.begin(british, pb::PHASE_MOVE).preview(rush_on_the_guns());
  ASSERT_THAT(rules_of(preview.warnings()), ElementsAre("B15"));
  EXPECT_EQ(preview.warnings(0).about(), plenderleath);
  EXPECT_FALSE(stage.give(rush_on_the_guns()).has(plenderleath));
}

TEST(TabletopEscort, B15_InAnEscortedMoveHeRidesAfterHisUnit) {
  Stage stage = road_to_the_guns();
  const api::Order rush = as_escorted(rush_on_the_guns());
  const pb::Preview preview = stage.begin(british, pb::PHASE_MOVE).preview(rush);
  EXPECT_THAT(preview.warnings(), IsEmpty());
  EXPECT_TRUE(preview.order().move().escorted());
  EXPECT_EQ(stage.give(rush).centre(plenderleath), at(40, 24));
}

TEST(TabletopEscort, B15_HeStopsWithAUnitThatHaltsOnSighting) {
  Stage stage = road_to_the_guns();
  stage.put(us_16th, at(47, 24), west);
  stage.begin(british, pb::PHASE_MOVE).give(as_escorted(rush_on_the_guns()));
  EXPECT_EQ(stage.centre(foot_49th), at(32, 24));
  EXPECT_EQ(stage.centre(plenderleath), at(34, 24));
  EXPECT_EQ(mover_of(stage.truth(), plenderleath).reach(), inches(7));
}

TEST(TabletopEscort, B15_AloneHeStopsShortOfAnEnemyInView) {
  Stage stage = road_to_the_guns();
  const api::Order ride = as_escorted(move_order(plenderleath, at(41, 24), north, true));
  const pb::Preview preview = stage.begin(british, pb::PHASE_MOVE).preview(ride);
  EXPECT_EQ(preview.steps(0).trimmed().rule(), "B15");
  EXPECT_EQ(stage.give(ride).centre(plenderleath), at(39.75, 24));
}

TEST(TabletopEscort, B15_BesideTheEnemyHeLeavesBeforeHisUnit) {
  Stage stage = road_to_the_guns(Hour::day);
  stage.put(foot_49th, at(38, 24), east, pb::FORMATION_COLUMN);
  stage.put(plenderleath, at(40, 24)).begin(british, pb::PHASE_MOVE);
  api::Order back = move_order(foot_49th, at(30, 24), east);
  back.MergeFrom(move_order(plenderleath, at(32, 24), north));
  EXPECT_THAT(rules_of(stage.preview(back).warnings()), ElementsAre("B15"));
  EXPECT_EQ(stage.give(as_escorted(back)).centre(plenderleath), at(32, 24));
}

TEST(TabletopEscort, B15_BeforeTheAlarmHeIsWarnedOfWhatItWillBring) {
  Stage stage = road_to_the_guns(Hour::before_alarm);
  stage.begin(british, pb::PHASE_MOVE);
  EXPECT_THAT(rules_of(stage.preview(move_order(plenderleath, at(41, 24), north)).warnings()), ElementsAre("B15"));
}

}  // namespace
}  // namespace bivouac::tabletop
