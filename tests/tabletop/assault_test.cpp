#include "rules/tabletop/open/melee.hpp"
#include "tests/support/scripted_dice.hpp"
#include "tests/tabletop/stage.hpp"

namespace bivouac::tabletop {
namespace {

using Outcome = pb::Event::Charged;

// The 8th (8 dice) 5 inches from the 16th (10 dice), which holds its fire unless told otherwise.
Stage about_to_charge(pb::Reaction reaction = pb::REACTION_HOLD, Hour hour = Hour::day) {
  Stage stage(hour);
  stage.put(foot_8th, at(30, 30), east);
  stage.put(us_16th, at(36, 30), west).orders.reaction = reaction;
  stage.sideshow();
  return stage;
}

const api::Order charge_of_8th = charge_order(foot_8th, us_16th);

Stage& charge_home(Stage& stage, const std::string& rolls = "1 1") {
  return stage.begin(british, pb::PHASE_CHARGE).give(charge_of_8th).end_phase(rolls);
}

Outcome::Outcome outcome_in(const Stage& stage) {
  return stage.events(to_british, pb::Event::kCharged).back().charged().outcome();
}

TEST(TabletopCharge, B12_OnlyFormedFootOrHorseChargeWhatIsInTheirArc) {
  Stage stage = about_to_charge();
  stage.put(royal_artillery, at(30, 36), east);
  stage.put(foot_49th, at(42, 30), east);
  stage.put(light_company, at(36, 38), south).state = pb::STATE_UNFORMED;
  stage.begin(british, pb::PHASE_CHARGE);
  for (const PieceId id : {royal_artillery, foot_49th, light_company}) {
    EXPECT_EQ(stage.verdict(charge_order(id, us_16th)), "B12");
  }
}

TEST(TabletopCharge, B12_ADeclarationIsSecretAndMayBeTakenBack) {
  Stage stage = about_to_charge();
  stage.begin(british, pb::PHASE_CHARGE);
  EXPECT_EQ(stage.verdict(cancel_charge_order(foot_8th)), "B12");
  stage.give(charge_of_8th).give(charge_of_8th);
  EXPECT_EQ(stage.view(to_british).situation().charges_size(), 1);
  EXPECT_EQ(stage.view(to_american).situation().charges_size(), 0);
  stage.give(cancel_charge_order(foot_8th)).end_phase();
  EXPECT_EQ(stage.centre(foot_8th), at(30, 30));
}

TEST(TabletopCharge, B12_AChargerThatFailsItsTestMayOnlyFire) {
  Stage stage = about_to_charge(pb::REACTION_FIRE);
  EXPECT_EQ(outcome_in(charge_home(stage, "5 5")), Outcome::OUTCOME_BALKED);
  EXPECT_EQ(stage.verdict(move_order(foot_8th, at(31, 30), east)), "B12");
  EXPECT_EQ(stage.end_phase().verdict(fire_order(foot_8th, us_16th)), "allowed");
}

TEST(TabletopCharge, B12_AChargerThatPassesSlidesAndDoesNoMore) {
  Stage stage = about_to_charge();
  stage.put(norton, at(36, 40), south);
  EXPECT_EQ(charge_home(stage, "5 4").centre(foot_8th), at(35, 30));
  EXPECT_EQ(stage.verdict(move_order(foot_8th, at(34, 30), east)), "B12");
  EXPECT_EQ(stage.end_phase().verdict(fire_order(foot_8th, us_16th)), "B12");
  EXPECT_EQ(stage.verdict(fire_order(norton, us_16th)), "B10") << "into a melee";
}

TEST(TabletopCharge, B12_ClosingFireCanStopAChargeAndIsGivenOnceATurn) {
  Stage stage = about_to_charge(pb::REACTION_FIRE);
  stage.put(foot_8th, at(26, 30), east, pb::FORMATION_COLUMN);
  stage.put(light_company, at(30, 33), east);
  stage.put(us_16th, at(38, 30), west);
  stage.begin(british, pb::PHASE_CHARGE).give(charge_of_8th).give(charge_order(light_company, us_16th));
  stage.end_phase("1 1   4x4 1x6   5 5   1 1");
  EXPECT_EQ(stage.unit(foot_8th).figures, 20) << "hits on 4, though it began beyond close range";
  EXPECT_EQ(stage.unit(foot_8th).state, pb::STATE_UNFORMED);
  EXPECT_EQ(stage.centre(foot_8th), at(20, 30));
  EXPECT_EQ(stage.events(to_british, pb::Event::kCharged).front().charged().outcome(), Outcome::OUTCOME_REPULSED);
  EXPECT_EQ(outcome_in(stage), Outcome::OUTCOME_CONTACT);
}

TEST(TabletopCharge, B12_NoClosingFireIfUnformedOrStruckInFlank) {
  Stage stage = about_to_charge(pb::REACTION_FIRE);
  stage.put(us_16th, at(36, 30), west).state = pb::STATE_UNFORMED;
  EXPECT_EQ(outcome_in(charge_home(stage)), Outcome::OUTCOME_CONTACT);
  stage.put(us_16th, at(36, 30), east);
  EXPECT_EQ(outcome_in(charge_home(stage)), Outcome::OUTCOME_CONTACT);
}

TEST(TabletopCharge, B12_ClosingFireAtNightRollsForAMistake) {
  Stage stage = about_to_charge(pb::REACTION_FIRE, Hour::night);
  EXPECT_TRUE(charge_home(stage.flashing(foot_8th), "1 1   1").told(to_american, pb::Event::kHeldFire));
}

TEST(TabletopCharge, B12_SkirmishersMayWithdrawAndTheChargeFallsShort) {
  Stage stage = about_to_charge();
  stage.put(us_16th, at(60, 30), west);
  stage.put(us_22nd, at(36, 30), west, pb::FORMATION_SKIRMISH);
  stage.begin(american, pb::PHASE_FIRE);
  EXPECT_EQ(stage.verdict(standing_order(us_16th, pb::REACTION_WITHDRAW)), "B12");
  stage.give(standing_order(us_22nd, pb::REACTION_WITHDRAW)).end_phase();
  stage.give(charge_order(foot_8th, us_22nd)).end_phase("1 1");
  EXPECT_EQ(stage.centre(us_22nd), at(42, 30));
  EXPECT_TRUE(stage.unit(us_22nd).formed());
  EXPECT_EQ(stage.centre(foot_8th), at(39, 30));
  EXPECT_EQ(outcome_in(stage), Outcome::OUTCOME_FELL_SHORT);
}

TEST(TabletopCharge, B21_TheSlideIsTheShortestLineForAMoveAndAHalf) {
  Stage stage = about_to_charge();
  stage.put(us_16th, at(34, 40.75), west);
  stage.put(foot_8th, at(30, 30), 60);
  const pb::ChargeOdds odds = stage.begin(british, pb::PHASE_CHARGE).preview(charge_of_8th).charge();
  EXPECT_EQ(odds.to().facing(), 60);
  EXPECT_EQ(odds.cost().total(), distance(stage.unit(foot_8th).footprint, stage.unit(us_16th).footprint));

  const auto verdict = [](double apart, bool rough) {
    Stage other = about_to_charge();
    if (rough) other.block(pb::TERRAIN_KIND_ROUGH, at(32, 20), at(33, 40));
    other.put(us_16th, at(31 + apart, 30), west);
    return other.begin(british, pb::PHASE_CHARGE).verdict(charge_of_8th);
  };
  EXPECT_EQ(verdict(9, false), "allowed");
  EXPECT_EQ(verdict(9.1, false), "B21");
  EXPECT_EQ(verdict(8.1, true), "B21");
}

TEST(TabletopCharge, B21_RefusedAcrossABuildingOntoAFriendOrThroughAnotherEnemy) {
  const auto verdict = [](PieceId other, Point centre) {
    Stage stage = about_to_charge();
    stage.put(other, centre, west);
    return stage.begin(british, pb::PHASE_CHARGE).verdict(charge_of_8th);
  };
  EXPECT_EQ(verdict(light_company, at(34.5, 34)), "B21");
  EXPECT_EQ(verdict(light_company, at(33, 34)), "allowed") << "through a friend";
  EXPECT_EQ(verdict(us_22nd, at(33, 34)), "B21");

  Stage stage = about_to_charge();
  stage.block(pb::TERRAIN_KIND_BUILDING, at(32, 32), at(33, 34));
  EXPECT_EQ(stage.begin(british, pb::PHASE_CHARGE).verdict(charge_of_8th), "B21");

  stage = about_to_charge();
  stage.put(foot_8th, at(30, 33), east);
  stage.put(us_22nd, at(36, 35.25), west);
  EXPECT_FALSE(charge_home(stage).unit(us_22nd).in_melee) << "touched at the same moment";
  EXPECT_TRUE(stage.unit(us_16th).in_melee);
}

TEST(TabletopCharge, B21_ASecondChargerThatFindsItsPlaceTakenStopsShort) {
  Stage stage = about_to_charge();
  stage.put(foot_49th, at(28, 30), east);
  stage.begin(british, pb::PHASE_CHARGE).give(charge_of_8th);
  EXPECT_THAT(rules_of(stage.preview(charge_order(foot_49th, us_16th)).warnings()), testing::ElementsAre("B21"));
  stage.give(charge_order(foot_49th, us_16th)).end_phase("1 1 1 1");
  EXPECT_EQ(stage.centre(foot_49th), at(34, 30));
  EXPECT_FALSE(stage.unit(foot_49th).in_melee);
}

TEST(TabletopCharge, B21_AChargerWhoseCentreIsOutsideTheArcStrikesFlank) {
  const auto flank_from = [](double y) {
    Stage stage = about_to_charge();
    stage.put(foot_8th, at(32.5, y), east + 45);
    return stage.begin(british, pb::PHASE_CHARGE).preview(charge_of_8th).charge().flank();
  };
  EXPECT_FALSE(flank_from(36.75));
  EXPECT_TRUE(flank_from(36.8));
}

TEST(TabletopMelee, B13_DiceAndWhatTheyHitOn) {
  const auto rolls = [](PieceId charger, pb::Formation formation, PieceId target, pb::State state, bool flank) {
    Stage stage(Hour::day);
    stage.put(charger, at(30, 30), east, formation);
    stage.put(target, at(40, 30), west).state = state;
    const std::array chargers{&stage.unit(charger)};
    const Melee melee = line_up(*stage.truth().table, stage.unit(target), chargers, flank);
    return std::vector{melee.chargers[0].dice, melee.chargers[0].hits_on, melee.target.dice, melee.target.hits_on};
  };
  using testing::ElementsAre;
  EXPECT_THAT(rolls(foot_49th, pb::FORMATION_LINE, us_16th, pb::STATE_FORMED, false), ElementsAre(12, 2, 10, 4));
  EXPECT_THAT(rolls(foot_49th, pb::FORMATION_COLUMN, us_16th, pb::STATE_FORMED, true), ElementsAre(6, 2, 10, 5));
  EXPECT_THAT(rolls(foot_41st, pb::FORMATION_LINE, towson, pb::STATE_UNFORMED, false), ElementsAre(12, 3, 3, 5));
  EXPECT_THAT(rolls(norton, pb::FORMATION_SKIRMISH, us_16th, pb::STATE_FORMED, false), ElementsAre(2, 4, 10, 3));
  EXPECT_THAT(rolls(provincial_dragoons, pb::FORMATION_LINE, us_16th, pb::STATE_BROKEN, true),
              ElementsAre(3, 3, 10, 6));
}

TEST(TabletopMelee, B13_ChargersTakeHitsInRotationAndTheLoserIsDecidedInOrder) {
  const auto fought = [](int target_figures, int kills_on_target, int kills_on_chargers, bool as_broken = false) {
    const Melee melee{{us_16th, target_figures, 10, 4}, {{foot_8th, 4, 5, 4}, {norton, 1, 5, 4}}, as_broken, 4};
    test::ScriptedDice dice;
    dice.add(6, kills_on_target);
    dice.add(1, 10 - kills_on_target);
    dice.add(6, kills_on_chargers);
    dice.add(1, 10 + kills_on_target);
    return fight(melee, dice);
  };
  EXPECT_EQ(fought(30, 0, 1).chargers[0].losses, 1);
  EXPECT_EQ(fought(30, 0, 4).chargers[0].losses, 3);
  EXPECT_EQ(fought(30, 0, 4).chargers[1].losses, 1);
  EXPECT_TRUE(fought(30, 3, 2).chargers_win);
  EXPECT_FALSE(fought(30, 2, 2).chargers_win);
  EXPECT_TRUE(fought(30, 2, 2, true).chargers_win);
  EXPECT_TRUE(fought(1, 1, 4).chargers_win) << "the target alone is wiped out";
  EXPECT_FALSE(fought(30, 9, 5).chargers_win) << "the chargers alone are";
}

TEST(TabletopMelee, B13_TheOddsAgreeWithTheDice) {
  const Melee melee{{us_16th, 30, 10, 4}, {{foot_8th, 24, 8, 2}}, false, 4};
  SeededDice dice(3);
  constexpr int rounds = 20'000;
  int wins = 0;
  for (int round = 0; round < rounds; ++round) wins += fight(melee, dice).chargers_win ? 1 : 0;
  const MeleeOdds odds = melee_odds(melee);
  EXPECT_NEAR(odds.chargers_win, wins * 1000.0 / rounds, 12);
  EXPECT_EQ(odds.chargers_loss, 250);
  EXPECT_EQ(odds.target_loss, 333);
}

// The 8th's dice, the 16th's, and the 16th's saves.
const std::string sixteenth_loses_five = "6x5 1x3   1x10   1x5   ";

TEST(TabletopMelee, B14_TheLoserTestsAtMinusTheDifferenceAndGoesTheWayTheChargerSlid) {
  Stage stage = about_to_charge();
  stage.put(us_16th, at(39, 30), north).orders.reaction = pb::REACTION_HOLD;
  charge_home(stage).end_turn(sixteenth_loses_five + "2 3   6 6");
  EXPECT_EQ(stage.events(to_american, pb::Event::kTested).front().tested().leadership().needs(), 5);
  EXPECT_EQ(stage.unit(us_16th).state, pb::STATE_UNFORMED);
  EXPECT_EQ(stage.centre(us_16th), at(45, 30));
  EXPECT_TRUE(stage.unit(foot_8th).formed());

  charge_home(stage).end_turn(sixteenth_loses_five + "3 3 1 2   6 6 1 1");
  EXPECT_TRUE(stage.unit(us_16th).broken());
  EXPECT_EQ(stage.centre(us_16th), at(44, 30));
}

TEST(TabletopMelee, B14_ALosingChargerGoesBackTheWayItCame) {
  Stage stage = about_to_charge();
  charge_home(stage).end_turn("1x8 1x10   4 5");
  EXPECT_EQ(stage.centre(foot_8th), at(29, 30));
  EXPECT_EQ(stage.unit(foot_8th).state, pb::STATE_UNFORMED);
}

TEST(TabletopMelee, B14_OneThatCannotGoAnInchSurrenders) {
  Stage stage = about_to_charge();
  stage.block(pb::TERRAIN_KIND_BUILDING, at(37.3, 29), at(40, 31));
  charge_home(stage).end_turn(sixteenth_loses_five + "1 1");
  EXPECT_EQ(stage.event(to_british, pb::Event::kGone).gone().cause(), pb::Event::Gone::CAUSE_SURRENDERED);
}

TEST(TabletopMelee, B14_GunsThatLoseAreGoneAndGunsMadeToWithdrawStayPut) {
  Stage stage(Hour::day);
  stage.put(foot_8th, at(30, 30), east);
  stage.put(towson, at(36, 30), west).orders.reaction = pb::REACTION_HOLD;
  stage.sideshow().begin(british, pb::PHASE_CHARGE).give(charge_order(foot_8th, towson)).end_phase("1 1");
  EXPECT_FALSE(stage.end_turn("6 1x7   1x3   1").has(towson));

  stage.begin(british, pb::PHASE_FIRE).give(fire_order(foot_8th, towson), "4 4 1x6").end_phase("6 6   6 6");
  EXPECT_EQ(stage.centre(towson), at(36, 30));
  EXPECT_EQ(stage.unit(towson).state, pb::STATE_UNFORMED);
  stage.end_turn().end_phase().end_phase().give(fire_order(foot_8th, towson), "4 4 1x6");
  EXPECT_FALSE(stage.end_phase("6 6").has(towson)) << "it broke";
}

TEST(TabletopMelee, B15_ACommanderNearTheLoserIsCapturedOnAFive) {
  Stage stage = about_to_charge();
  stage.put(chandler, at(40, 30)).put(smith, at(40.1, 30)).put(winder, at(39, 30)).put(ogilvie, at(33, 30));
  charge_home(stage).end_turn(sixteenth_loses_five + "5 4   1 1   1 1");
  EXPECT_FALSE(stage.has(chandler));
  EXPECT_TRUE(stage.has(smith) && stage.has(winder) && stage.has(ogilvie));
}

}  // namespace
}  // namespace bivouac::tabletop
