#include "tests/tabletop/stage.hpp"

namespace bivouac::tabletop {
namespace {

// The 8th 5 inches from the sleeping 16th, and the 25th asleep far off.
Stage sleeping_camp() {
  Stage stage(Hour::before_alarm);
  stage.put(foot_8th, at(30, 30), east);
  stage.put(us_16th, at(36, 30), west);
  stage.put(us_25th, at(60, 30), west);
  stage.sideshow();
  return stage;
}

const api::Order surprise_charge = charge_order(foot_8th, us_16th);

TEST(TabletopNight, N4_ASleeperFightsAsBroken) {
  Stage stage = sleeping_camp();
  stage.begin(british, pb::PHASE_CHARGE);
  EXPECT_EQ(stage.preview(surprise_charge).charge().enemy_hits_on(), 6);
  stage.give(surprise_charge).end_phase("4 5");
  // No losses: the tie goes against it, and it breaks with no test. N14, its retreat, and the Americans' Rally.
  stage.end_turn("1x8 5x10   2x5   3 3   1 1   1 1");
  EXPECT_EQ(stage.centre(us_16th), at(42, 30));
  EXPECT_EQ(stage.events(to_british, pb::Event::kStateChanged).front().state_changed().state(), pb::STATE_BROKEN);
}

TEST(TabletopNight, N4_AFormedUnitIsNotSurprised) {
  Stage stage = sleeping_camp();
  stage.put(us_16th, at(36, 30), west).state = pb::STATE_FORMED;
  stage.begin(british, pb::PHASE_CHARGE);
  EXPECT_EQ(stage.preview(surprise_charge).charge().enemy_hits_on(), 4);
  EXPECT_TRUE(stage.give(surprise_charge).end_phase("1 1   1x10").told(to_british, pb::Event::kVolley));
}

TEST(TabletopNight, N5_EvenAFailedChargeWakesThemUnformedAsTheTurnEnds) {
  Stage stage = sleeping_camp();
  stage.begin(british, pb::PHASE_CHARGE).give(surprise_charge).end_phase("6 6");
  EXPECT_FALSE(stage.truth().situation.before_alarm);
  EXPECT_EQ(stage.unit(us_25th).state, pb::STATE_ASLEEP);
  stage.end_turn("4 4   4 5");
  EXPECT_TRUE(stage.unit(us_25th).formed());
  EXPECT_EQ(stage.unit(us_16th).state, pb::STATE_UNFORMED);
  EXPECT_TRUE(stage.unit(us_23rd_light).formed()) << "it had formed already, and takes no test";
}

TEST(TabletopNight, N6_UnbrokenNativesAnywhereLowerEveryAmericanTest) {
  const auto needs = [](pb::State natives) {
    Stage stage(Hour::night);
    stage.put(norton, at(20, 45), east).state = natives;
    stage.put(us_25th, at(60, 30), west).state = pb::STATE_UNFORMED;
    stage.sideshow().begin(british, pb::PHASE_FIRE).end_phase("1 1");
    EXPECT_EQ(stage.offers(fencibles).leadership().needs(), 8) << "the British do not fear them";
    return stage.event(to_american, pb::Event::kTested).tested().leadership().needs();
  };
  EXPECT_EQ(needs(pb::STATE_UNFORMED), 7);
  EXPECT_EQ(needs(pb::STATE_BROKEN), 8);
}

TEST(TabletopNight, N7_BeforeTheAlarmNobodyFiresAndTheSleepersTurnsPassByThemselves) {
  Stage stage = sleeping_camp();
  stage.begin(british, pb::PHASE_MOVE);
  EXPECT_EQ(stage.verdict(fire_order(foot_8th, us_16th)), "N7");
  EXPECT_EQ(stage.verdict(end_phase_order(), american), "N7");
  EXPECT_THAT(stage.game().view(to_american).prompt(), testing::HasSubstr("asleep"));
  stage.end_phase("1 1");
  EXPECT_EQ(stage.truth().situation.turn, 2);
  EXPECT_EQ(stage.truth().situation.in_turn, british);
  EXPECT_EQ(stage.events(to_american, pb::Event::kTurnBegan).size(), 2);
}

TEST(TabletopNight, N8_AFailedSilenceTestLetsEverySleeperTryToForm) {
  Stage stage = sleeping_camp();
  stage.put(plenderleath, at(30, 30));
  EXPECT_FALSE(stage.begin(british, pb::PHASE_MOVE).end_phase("5 4").told(to_american, pb::Event::kNoise));
  stage.end_turn("5 5   4 4   4 5");
  EXPECT_TRUE(stage.unit(us_25th).formed());
  EXPECT_EQ(stage.unit(us_16th).state, pb::STATE_ASLEEP);
  EXPECT_TRUE(stage.truth().situation.before_alarm);
}

TEST(TabletopNight, N8_ByOptionANoiseIsTheAlarm) {
  Stage stage = sleeping_camp();
  stage.world().truth.options.noise_raises_alarm = true;
  stage.begin(british, pb::PHASE_MOVE).end_phase("5 5   6x4");
  EXPECT_TRUE(stage.told(to_american, pb::Event::kAlarm));
  EXPECT_EQ(stage.unit(us_16th).state, pb::STATE_ASLEEP) << "until this turn ends";
  stage.end_turn("6x4");
  EXPECT_EQ(stage.unit(us_16th).state, pb::STATE_UNFORMED);
}

TEST(TabletopNight, N9_ThePassIsSecretAndSoIsWhoFormed) {
  Stage one = sleeping_camp();
  Stage other = sleeping_camp();
  one.begin(british, pb::PHASE_MOVE).end_phase("1 1");
  other.begin(british, pb::PHASE_MOVE).end_phase("6 3");
  EXPECT_EQ(one.news_bytes(to_american), other.news_bytes(to_american));
  EXPECT_NE(one.news_bytes(to_british), other.news_bytes(to_british));
  one.end_turn("6 6   1 1   6 6");
  other.end_turn("6 6   6 6   6 6");
  EXPECT_NE(one.unit(us_25th).state, other.unit(us_25th).state);
  EXPECT_EQ(one.news_bytes(to_british), other.news_bytes(to_british));
}

// The 16th, with 20 figures, is made to withdraw by fire.
Stage& shaken_at_night(Stage& stage, const std::string& rolls) {
  stage.put(foot_8th, at(30, 30), east);
  stage.put(us_16th, at(36, 30), west);
  stage.strength(us_16th, 25).sideshow().begin(british, pb::PHASE_FIRE).give(fire_order(foot_8th, us_16th), "4x5 1x3");
  return stage.end_phase("6 6   " + rolls + "   6 6");
}

TEST(TabletopNight, N14_EachOneLosesACompany) {
  Stage stage(Hour::night);
  EXPECT_EQ(shaken_at_night(stage, "2 3 4 5").unit(us_16th).figures, 20);
  EXPECT_EQ(shaken_at_night(stage, "1 1 6 6").unit(us_16th).figures, 8);
  EXPECT_EQ(shaken_at_night(stage, "6 6 6 1").unit(us_16th).figures, 18) << "the remainder is a smaller company";
}

TEST(TabletopNight, N14_ItsOwnCommandersWithin3InchesRollBeforeItMoves) {
  Stage stage(Hour::night);
  stage.put(chandler, at(39, 30)).put(smith, at(38, 30)).put(winder, at(42, 30)).put(ogilvie, at(33, 30));
  shaken_at_night(stage, "2 2 2 2   1 2");
  EXPECT_FALSE(stage.has(chandler));
  EXPECT_TRUE(stage.has(smith) && stage.has(winder) && stage.has(ogilvie));
}

TEST(TabletopNight, N14_AModelGunIsACompanyAndNativesRollNothing) {
  Stage stage(Hour::night);
  stage.put(norton, at(30, 30), east);
  stage.put(leonard, at(36, 30), west);
  stage.put(vincent, at(26, 30)).begin(british, pb::PHASE_MOVE).move(norton, at(26, 30), east).end_phase();
  EXPECT_FALSE(stage.told(to_british, pb::Event::kLostInTheDark));
  stage.put(us_25th, at(36, 40), south).orders.fired = true;
  stage.begin(american, pb::PHASE_MOVE).move(leonard, at(40, 30), west).end_phase("1 2");
  EXPECT_EQ(stage.unit(leonard).figures, 4);
}

TEST(TabletopNight, N15_TheCheeringRaisesTheAlarmAfterAWarning) {
  Stage stage = sleeping_camp();
  stage.begin(british, pb::PHASE_MOVE, 3).end_phase("1 1");
  EXPECT_TRUE(stage.told(to_british, pb::Event::kAlarmWarning));
  EXPECT_THAT(rules_of(stage.preview(end_phase_order()).warnings()), testing::ElementsAre("N15"));
  stage.end_phase();
  EXPECT_THAT(stage.preview(end_phase_order()).warnings(), testing::IsEmpty()) << "it is too late to charge";
  stage.end_phase("6x4");
  EXPECT_TRUE(stage.told(to_american, pb::Event::kAlarm));
  EXPECT_EQ(stage.truth().situation.in_turn, american);
  EXPECT_EQ(stage.unit(us_16th).state, pb::STATE_UNFORMED);
}

TEST(TabletopNight, B16_TheLastChanceToRaiseTheAlarmIsWarnedOf) {
  Stage stage = sleeping_camp();
  stage.world().truth.options.alarm_by_turn = 0;
  EXPECT_THAT(stage.begin(british, pb::PHASE_CHARGE, 11).preview(end_phase_order()).warnings(), testing::IsEmpty());
  EXPECT_THAT(rules_of(stage.begin(british, pb::PHASE_CHARGE, 12).preview(end_phase_order()).warnings()),
              testing::ElementsAre("B16"));
}

TEST(TabletopNight, N15_WithTheOptionAtZeroTheyMayWait) {
  Stage stage = sleeping_camp();
  stage.world().truth.options.alarm_by_turn = 0;
  EXPECT_TRUE(stage.begin(british, pb::PHASE_MOVE, 4).end_phase("1 1").truth().situation.before_alarm);
}

}  // namespace
}  // namespace bivouac::tabletop
