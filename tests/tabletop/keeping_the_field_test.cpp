// B22 to B25: what it costs to back away, and to keep a general out of harm's way.
#include "tests/tabletop/stage.hpp"

namespace bivouac::tabletop {
namespace {

TEST(TabletopField, B22_WalkingBackwardsCostsMore) {
  Stage stage(Hour::day);
  stage.put(foot_8th, at(30, 30), east);
  stage.put(light_company, at(30, 15), east, pb::FORMATION_SKIRMISH);
  stage.put(glengarry, at(30, 42), east, pb::FORMATION_COLUMN);
  stage.put(vincent, at(20, 20)).begin(british, pb::PHASE_MOVE);
  EXPECT_EQ(stage.verdict(move_order(foot_8th, at(24, 30), east)), "allowed") << "unless the battle asks for it";

  stage.scenario().mutable_rules()->set_backward_percent(100);
  const auto step = [&](PieceId id, Point to, Angle facing) {
    return stage.preview(move_order(id, to, facing, true)).steps(0);
  };
  EXPECT_EQ(stage.verdict(move_order(foot_8th, at(26.9, 30), east)), "B6");
  EXPECT_EQ(step(foot_8th, at(20, 30), east).to().x(), inches(27));
  EXPECT_EQ(step(foot_8th, at(28.5, 32), east).cost().total(), inches(2.5 + 1.5)) << "only the part to the rear";
  EXPECT_EQ(step(foot_8th, at(36, 30), east).cost().total(), inches(6));
  EXPECT_EQ(step(foot_8th, at(30, 35), east).cost().backward(), 0);
  EXPECT_EQ(step(glengarry, at(26, 42), west).cost().backward(), 0) << "it turns and marches away";
  EXPECT_EQ(step(light_company, at(22, 15), east).cost().total(), inches(8));
  EXPECT_EQ(step(vincent, at(20, 8), north).cost().total(), inches(12));
}

TEST(TabletopField, B23_TheArmysCommanderSteadiesThoseNearHimWhateverHisRating) {
  Stage stage(Hour::night);
  stage.scenario().mutable_rules()->set_general_bonus(1);
  stage.scenario().mutable_rules()->set_general_range(inches(9));
  stage.put(foot_8th, at(30, 30), east);
  stage.put(norton, at(25, 25), east);
  const auto needs = [&](PieceId id) { return stage.begin(british, pb::PHASE_MOVE).offers(id).leadership().needs(); };
  stage.put(ogilvie, at(28, 30)).put(chandler, at(36, 30)).put(vincent, at(19.9, 30));
  EXPECT_EQ(needs(foot_8th), 9 + 1);
  stage.put(vincent, at(20, 30));
  EXPECT_EQ(needs(foot_8th), 9 + 1 + 1);
  EXPECT_EQ(stage.offers(foot_8th).leadership().modifiers(1).rule(), "B23");
  EXPECT_EQ(needs(norton), 7 + 1) << "warriors are independent";
}

// A hill worth 5 points, which nobody holds.
Stage hill_to_fight_for() {
  Stage stage(Hour::night);
  stage.block(pb::TERRAIN_KIND_HILL, at(40, 20), at(50, 30), 5).sideshow();
  return stage;
}

int score_for(Side side, Stage& stage) {
  return stage.begin(british, pb::PHASE_MOVE).view(Viewer::truth).situation().tallies(index_of(side)).score();
}

TEST(TabletopField, B24_AGeneralFarFromTheFightCountsAsLost) {
  Stage stage = hill_to_fight_for();
  stage.put(vincent, at(27.4, 25)).put(ogilvie, at(5, 40)).put(chandler, at(45, 25));
  EXPECT_EQ(score_for(american, stage), 0) << "unless the battle asks for it";
  stage.scenario().mutable_victory()->set_general_within(inches(12));
  EXPECT_EQ(score_for(american, stage), 4);
  EXPECT_EQ(stage.view(to_british).situation().absent_general(), vincent);
  EXPECT_EQ(stage.view(to_american).situation().absent_general(), 0);
  EXPECT_THAT(stage.preview(end_phase_order()).warnings(), testing::IsEmpty());
  EXPECT_THAT(rules_of(stage.begin(british, pb::PHASE_MOVE, 12).preview(end_phase_order()).warnings()),
              testing::ElementsAre("B24"));
  EXPECT_EQ(stage.begin(american, pb::PHASE_FIRE, 12).end_phase().game().status().ending->summary,
            "The Americans win at dawn, by 4 points to 0. Vincent was far from the fight, and counted as lost.");
  EXPECT_EQ(score_for(american, stage.put(vincent, at(27.5, 25))), 0);
  EXPECT_EQ(score_for(british, stage), 0);
}

TEST(TabletopField, B25_GunsScoreInFullOnlyForThoseWhoHoldTheGround) {
  Stage stage = hill_to_fight_for();
  stage.scenario().mutable_victory()->set_spiked_gun_points(1);
  stage.world().truth.records = {{.id = towson, .fate = pb::FATE_GONE}};
  EXPECT_EQ(score_for(british, stage), 2 * 1);
  stage.put(foot_8th, at(42, 25), east);
  EXPECT_EQ(score_for(british, stage), 2 * 3 + 5);
  stage.put(us_22nd, at(48, 25), west);
  EXPECT_EQ(score_for(british, stage), 2 * 1);
}

}  // namespace
}  // namespace bivouac::tabletop
