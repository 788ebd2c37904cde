#include "rules/tabletop/open/fire.hpp"
#include "tests/tabletop/stage.hpp"

namespace bivouac::tabletop {
namespace {

// The 8th (8 dice) and the 25th in line, so many inches apart.
Stage firing_line(Hour hour, double apart) {
  Stage stage(hour);
  stage.put(foot_8th, at(30, 30), east);
  stage.put(us_25th, at(31 + apart, 30), west);
  stage.sideshow();
  return stage;
}

const api::Order volley_of_8th = fire_order(foot_8th, us_25th);

pb::VolleyOdds odds_of(Stage& stage, const api::Order& order = volley_of_8th, Side side = british) {
  return stage.begin(side, pb::PHASE_FIRE).preview(order).volley();
}

TEST(TabletopFire, B10_HitsThatAreNotSavedRemoveFiguresOnceAPhase) {
  Stage stage = firing_line(Hour::day, 9);
  stage.begin(british, pb::PHASE_FIRE).give(volley_of_8th, "1 2 3 4 5 6 3 4");
  EXPECT_EQ(stage.unit(us_25th).figures, 32);
  EXPECT_EQ(stage.verdict(volley_of_8th), "B10");

  stage = firing_line(Hour::day, 9.1);
  stage.block(pb::TERRAIN_KIND_WOODS, at(39, 20), at(45, 40));
  stage.begin(british, pb::PHASE_FIRE).give(volley_of_8th, "4 4 4 4 5 5 6 6   4 5 6 1");
  EXPECT_EQ(stage.unit(us_25th).figures, 34);
}

TEST(TabletopFire, B10_RangesAndDice) {
  const auto odds = [](PieceId firer, double apart, pb::Formation formation = {}, pb::State state = pb::STATE_FORMED) {
    Stage stage(Hour::day);
    Unit& unit = stage.put(firer, at(60, 30), west, formation);
    unit.state = state;
    stage.put(foot_8th, {inches(59.5 - apart) - unit.footprint.depth / 2, inches(30)}, east);
    stage.begin(american, pb::PHASE_FIRE);
    if (stage.verdict(fire_order(firer, foot_8th)) != "allowed") return std::string("no");
    const pb::VolleyOdds volley = stage.preview(fire_order(firer, foot_8th)).volley();
    return std::to_string(volley.dice()) + " on " + std::to_string(volley.hits_on());
  };
  EXPECT_EQ(odds(us_25th, 9), "12 on 4");
  EXPECT_EQ(odds(us_25th, 18), "12 on 5");
  EXPECT_EQ(odds(us_25th, 18.1), "no");
  EXPECT_EQ(odds(lytte, 12), "4 on 4");
  EXPECT_EQ(odds(lytte, 24), "4 on 5");
  EXPECT_EQ(odds(towson, 12), "8 on 4");
  EXPECT_EQ(odds(towson, 36), "4 on 5");
  EXPECT_EQ(odds(towson, 36.1), "no");
  EXPECT_EQ(odds(us_16th, 5, pb::FORMATION_LINE, pb::STATE_UNFORMED), "5 on 4");
  EXPECT_EQ(odds(us_16th, 5, pb::FORMATION_COLUMN), "3 on 4");
  EXPECT_EQ(odds(us_16th, 5, pb::FORMATION_COLUMN, pb::STATE_UNFORMED), "2 on 4");
  EXPECT_EQ(odds(us_16th, 5, pb::FORMATION_LINE, pb::STATE_BROKEN), "no");
  EXPECT_EQ(odds(us_dragoons, 5), "no");
  EXPECT_EQ(odds(towson, 5, pb::FORMATION_LIMBERED), "no");
}

TEST(TabletopFire, B10_SoftCoverIsWoodsSkirmishingOrAFenceBetween) {
  const auto saves_with_fence_at = [](double x) {
    Stage stage = firing_line(Hour::day, 9);
    return odds_of(stage.terrain(pb::TERRAIN_KIND_FENCE, {at(x, 20), at(x, 40)})).saves_on();
  };
  EXPECT_EQ(saves_with_fence_at(38.5), 5);
  EXPECT_EQ(saves_with_fence_at(38.4), 0);
  EXPECT_EQ(saves_with_fence_at(41), 0) << "behind the target";
  Stage stage = firing_line(Hour::day, 15);
  stage.put(us_22nd, at(36, 38), west, pb::FORMATION_SKIRMISH);
  EXPECT_EQ(odds_of(stage, fire_order(foot_8th, us_22nd)).cover(), pb::COVER_SOFT);
  EXPECT_EQ(odds_of(stage).expected_loss(), 267) << "8 dice at one in three";
}

TEST(TabletopFire, B10_AGunGoesWithItsFourthCrewAndGunsThatTurnedDoNotFire) {
  Stage stage(Hour::day);
  stage.put(foot_8th, at(30, 30), east);
  stage.put(towson, at(38, 30), west);
  stage.sideshow().begin(british, pb::PHASE_FIRE).give(fire_order(foot_8th, towson), "4x4 1x4");
  EXPECT_EQ(stage.unit(towson).footprint.front, inches(1.5));
  stage.begin(american, pb::PHASE_MOVE).move(towson, at(38, 30), west + 1).end_phase();
  EXPECT_EQ(stage.verdict(fire_order(towson, foot_8th)), "B10");
}

TEST(TabletopFire, B9_UnitsBlockTheLineOfFireButNotForGunsAboveThem) {
  const auto verdict = [](PieceId firer, Point hill_from) {
    Stage stage(Hour::day);
    stage.block(pb::TERRAIN_KIND_HILL, hill_from, at(45, 35));
    stage.put(foot_8th, at(30, 30), east);
    stage.put(us_25th, at(36, 30), west);
    stage.put(firer, at(40, 30), west);
    return stage.begin(american, pb::PHASE_FIRE).verdict(fire_order(firer, foot_8th));
  };
  EXPECT_EQ(verdict(lytte, at(38, 25)), "B9");
  EXPECT_EQ(verdict(towson, at(38, 25)), "allowed");
  EXPECT_EQ(verdict(towson, at(35, 25)), "B9") << "both are on the hill";
}

TEST(TabletopFire, B9_OnlySkirmishersFireAllRound) {
  Stage stage = firing_line(Hour::day, 5);
  stage.put(foot_8th, at(30, 30), west);
  stage.put(norton, at(30, 40), west);
  stage.begin(british, pb::PHASE_FIRE);
  EXPECT_EQ(stage.verdict(volley_of_8th), "B9");
  EXPECT_EQ(stage.verdict(fire_order(norton, us_25th)), "allowed");
}

TEST(TabletopFire, B11_ASixthLostInAPhaseIsOneTestAsItEnds) {
  Stage stage = firing_line(Hour::day, 5);
  stage.put(norton, at(36, 40), south);
  stage.begin(british, pb::PHASE_FIRE).give(volley_of_8th, "4x5 1x3").end_phase();
  EXPECT_FALSE(stage.told(to_american, pb::Event::kTested)) << "5 of 36";

  stage.begin(british, pb::PHASE_FIRE).give(volley_of_8th, "4x5 1x3").give(fire_order(norton, us_25th), "4 1");
  EXPECT_TRUE(stage.unit(us_25th).formed());
  stage.end_phase("5 4   6 6");
  EXPECT_EQ(stage.unit(us_25th).state, pb::STATE_UNFORMED);
  EXPECT_EQ(stage.centre(us_25th), at(42, 30));
}

TEST(TabletopFire, N1_AUnitIsSeenWithin12OrWhileShootingWithin24) {
  const auto shown = [](double apart, bool shooting) {
    Stage stage = firing_line(Hour::night, apart);
    if (shooting) stage.flashing(us_25th);
    stage.begin(british, pb::PHASE_MOVE);
    EXPECT_EQ(stage.sees(to_american, foot_8th), apart <= 12) << "firing does not help it see";
    if (stage.sees(to_british, us_25th)) return "identified";
    return stage.sees(to_british, first_flash_id) ? "flash" : "unseen";
  };
  EXPECT_STREQ(shown(12, false), "identified");
  EXPECT_STREQ(shown(12.1, false), "unseen");
  EXPECT_STREQ(shown(12, true), "identified");
  EXPECT_STREQ(shown(24, true), "flash");
  EXPECT_STREQ(shown(24.1, true), "unseen");
}

TEST(TabletopFire, N1_AUnitFiresOnlyAtWhatItSeesAndNeverChargesAFlash) {
  Stage stage = firing_line(Hour::night, 13);
  stage.put(norton, at(44, 42), south);
  EXPECT_EQ(stage.begin(british, pb::PHASE_FIRE).verdict(volley_of_8th), "N1");
  EXPECT_EQ(stage.flashing(us_25th).begin(british, pb::PHASE_FIRE).verdict(volley_of_8th), "allowed");
  stage.put(foot_8th, at(29, 30), east, pb::FORMATION_COLUMN);
  EXPECT_EQ(stage.begin(british, pb::PHASE_CHARGE).verdict(charge_order(foot_8th, us_25th)), "N1");
}

TEST(TabletopFire, N1_AShooterShowsUntilItsSidesNextFirePhaseEnds) {
  Stage stage = firing_line(Hour::night, 10);
  stage.begin(british, pb::PHASE_FIRE).give(volley_of_8th, "1x8").end_phase().end_turn().end_phase().end_phase();
  EXPECT_TRUE(stage.unit(foot_8th).shooting);
  EXPECT_FALSE(stage.end_phase().unit(foot_8th).shooting);
}

TEST(TabletopFire, N1_CommandersAreSeenWithin12AndSeeNothing) {
  Stage stage = firing_line(Hour::night, 30);
  stage.put(chandler, at(43, 30)).put(winder, at(43.1, 30)).begin(british, pb::PHASE_MOVE);
  EXPECT_TRUE(stage.sees(to_british, chandler));
  EXPECT_FALSE(stage.sees(to_british, winder));
  EXPECT_FALSE(stage.sees(to_american, foot_8th));
}

TEST(TabletopFire, N2_TheFirstVolleyIsExemptAndThenCloseRangeIsSoftCover) {
  Stage stage = firing_line(Hour::night, 5);
  stage.begin(british, pb::PHASE_FIRE).give(volley_of_8th, "4 4 1x6");
  EXPECT_EQ(stage.unit(us_25th).figures, 34);
  stage.end_turn().end_phase().end_phase().give(fire_order(us_25th, foot_8th), "2   4 4 1x10   5 4");
  EXPECT_EQ(stage.unit(foot_8th).figures, 23);
  stage.end_phase().end_phase().end_phase();
  EXPECT_EQ(stage.preview(volley_of_8th).volley().mistake_chance(), 0) << "the same target as last time";
  EXPECT_EQ(stage.give(volley_of_8th, "4 1x7   1").unit(us_25th).figures, 33);
}

TEST(TabletopFire, N2_OnAOneItFiresAtARandomFriendAtThatFriendsRange) {
  Stage stage = firing_line(Hour::night, 5);
  stage.put(light_company, at(42, 42), east);
  stage.put(norton, at(35, 22), east);
  stage.put(foot_49th, at(20, 30), east);
  stage.flashing(light_company).begin(british, pb::PHASE_FIRE);
  const pb::VolleyOdds odds = stage.preview(volley_of_8th).volley();
  EXPECT_EQ(odds.mistake_chance(), 167);
  EXPECT_THAT(odds.friends_at_risk(), testing::ElementsAre(light_company, norton));
  stage.give(volley_of_8th, "1   1   4 5 5 1x5   4 3");
  EXPECT_EQ(stage.unit(light_company).figures, 11) << "long range, and hard cover";
  EXPECT_EQ(stage.unit(us_25th).figures, 36);
  stage.end_phase().end_turn().end_phase().end_phase();
  EXPECT_EQ(stage.preview(volley_of_8th).volley().mistake_chance(), 167) << "it never really fired at the 25th";
}

TEST(TabletopFire, N2_WithNoFriendToHitItSpendsItsFireAndDoesNotShow) {
  Stage stage = firing_line(Hour::night, 5);
  stage.flashing(us_25th).begin(british, pb::PHASE_FIRE).give(volley_of_8th, "1");
  EXPECT_FALSE(stage.unit(foot_8th).shooting);
  EXPECT_EQ(stage.verdict(volley_of_8th), "B10");
}

TEST(TabletopFire, N3_LongRangeIsHardCoverAndAMistakeOnOneOrTwo) {
  Stage stage = firing_line(Hour::night, 11);
  stage.flashing(us_25th);
  EXPECT_TRUE(stage.begin(british, pb::PHASE_FIRE).give(volley_of_8th, "2").told(to_british, pb::Event::kHeldFire));
  stage.begin(british, pb::PHASE_FIRE).give(volley_of_8th, "3   5 5 4x6   4 3");
  EXPECT_EQ(stage.unit(us_25th).figures, 35);
}

TEST(TabletopFire, N3_NoneOfItHoldsByDay) {
  Stage stage = firing_line(Hour::day, 11);
  stage.world().truth.situation.shooting_started = true;
  EXPECT_EQ(odds_of(stage).saves_on(), 0);
  EXPECT_EQ(odds_of(stage).mistake_chance(), 0);
}

}  // namespace
}  // namespace bivouac::tabletop
