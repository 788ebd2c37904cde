#include "rules/core/fire_plan.hpp"

#include "rules/tabletop/open/open_rules.hpp"
#include "tests/support/fire_choices.hpp"
#include "tests/tabletop/stage.hpp"

namespace bivouac::tabletop {
namespace {

using test::agreement_to;
using test::changes_in;
using test::fire_choice;
using test::firer_in;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

api::FirePlan british_fire_plan(const Stage& stage, const std::vector<api::FireChoice>& choices = {},
                                Seat seat = {british}) {
  return open_rules().fire_plan(stage.game().view(to_british), seat, choices);
}

// The 49th and the 41st can each fire at the 25th and at the 16th, at close range.
Stage two_against_two(Hour hour) {
  Stage stage(hour);
  stage.put(foot_49th, at(30, 33), east);
  stage.put(foot_41st, at(30, 27), east);
  stage.put(us_25th, at(35, 33), west);
  stage.put(us_16th, at(35, 27), west);
  stage.strength(foot_49th, 18).strength(foot_41st, 18).strength(us_25th, 18).strength(us_16th, 18);
  return stage;
}

TEST(TabletopFirePlan, ListsEveryLegalVolleyWithThePreviewsOddsInTheFirePhaseAlone) {
  Stage stage = two_against_two(Hour::day);
  EXPECT_THAT(british_fire_plan(stage.begin(british, pb::PHASE_MOVE)).firers(), IsEmpty());
  const api::FirePlan plan = british_fire_plan(stage.end_phase());
  ASSERT_EQ(plan.firers_size(), 2);
  ASSERT_EQ(plan.firers(0).shots_size(), 2);
  for (const api::FirePlan::Shot& shot : plan.firers(0).shots()) {
    const pb::VolleyOdds previewed = stage.preview(shot.order()).volley();
    EXPECT_EQ(shot.odds().dice(), previewed.dice());
    EXPECT_EQ(shot.odds().expected_loss(), 10 * previewed.expected_loss());
  }
}

TEST(TabletopFirePlan, B11_SpreadsFireSoThatMoreUnitsMustTest) {
  // Either volley should be enough for either of these small units.
  Stage stage = two_against_two(Hour::day);
  stage.put(us_25th, at(65, 33), west);
  stage.put(us_16th, at(65, 17), west);
  stage.put(us_22nd, at(35, 33), west, pb::FORMATION_LINE);
  stage.put(lytte, at(35, 27), west, pb::FORMATION_LINE);
  const api::FirePlan plan = british_fire_plan(stage.begin(british, pb::PHASE_FIRE));
  EXPECT_NE(plan.firers(0).target(), plan.firers(1).target());
  const PieceId taken = firer_in(plan, foot_41st).target();
  EXPECT_NE(firer_in(british_fire_plan(stage, {fire_choice(foot_49th, taken)}), foot_41st).target(), taken);
}

TEST(TabletopFirePlan, N2_ForeseesThatOnlyTheFirstVolleyIsSpared) {
  Stage stage = two_against_two(Hour::night);
  stage.world().truth.situation.shooting_started = false;
  const api::FirePlan plan = british_fire_plan(stage.begin(british, pb::PHASE_FIRE));
  EXPECT_EQ(chosen_shot(plan.firers(0))->odds().mistake_chance(), 0);
  EXPECT_EQ(chosen_shot(plan.firers(1))->risk(), "17% to lose the target in the dark");
  const api::FirePlan second_alone = british_fire_plan(stage, {fire_choice(plan.firers(0).unit(), 0)});
  EXPECT_EQ(chosen_shot(firer_in(second_alone, plan.firers(1).unit()))->odds().mistake_chance(), 0);

  stage.give(chosen_shot(plan.firers(0))->order(), "1x6");
  const api::FirePlan next = british_fire_plan(stage, agreement_to(plan));
  EXPECT_THAT(changes_in(next), IsEmpty());
  EXPECT_EQ(chosen_shot(next.firers(0))->effect(), chosen_shot(plan.firers(1))->effect());
}

TEST(TabletopFirePlan, N3_HoldsAVolleyThatIsAsLikelyToHurtAFriend) {
  Stage stage(Hour::night);
  stage.world().truth.situation.shooting_started = true;
  stage.put(foot_8th, at(30, 30), east);
  stage.put(light_company, at(34, 36), north, pb::FORMATION_LINE);
  stage.put(us_25th, at(47, 23), west);
  stage.flashing(us_25th).begin(british, pb::PHASE_FIRE);
  const api::FirePlan plan = british_fire_plan(stage);
  const auto& firer = firer_in(plan, foot_8th);
  EXPECT_EQ(firer.target(), 0);
  EXPECT_THAT(firer.why_held(), HasSubstr("friends"));
  EXPECT_THAT(firer.shots(0).risk(), HasSubstr("33% to fire on"));
  EXPECT_THAT(firer.shots(0).name(), HasSubstr("A flash")) << "K3";
}

TEST(TabletopFirePlan, LossesChangeNothingUntilTheTargetIsGone) {
  const auto changes_after = [](int figures, const std::string& rolls) {
    Stage stage = two_against_two(Hour::day);
    stage.put(us_25th, at(35, 31), west);
    stage.put(us_16th, at(35, 25), west);
    stage.strength(us_25th, figures).strength(us_16th, 18).begin(british, pb::PHASE_FIRE);
    const auto agreed =
        agreement_to(british_fire_plan(stage, {fire_choice(foot_49th, us_25th), fire_choice(foot_41st, us_25th)}));
    return changes_in(british_fire_plan(stage.give(fire_order(foot_49th, us_25th), rolls), agreed));
  };
  EXPECT_THAT(changes_after(12, "6x2 1x4"), IsEmpty());
  EXPECT_THAT(changes_after(6, "6x6"), ElementsAre(testing::EndsWith("is gone.")));
}

// Both can fire at the 25th. The 8th is in the light company's arc, but too far off to be seen until it fires.
Stage friend_beyond_sight() {
  Stage stage(Hour::night);
  stage.put(foot_8th, at(45, 39), south);
  stage.put(light_company, at(29, 30), east, pb::FORMATION_LINE);
  stage.put(us_25th, at(45, 30), west);
  stage.flashing(us_25th).begin(british, pb::PHASE_FIRE);
  return stage;
}

api::FirePlan plan_with_8th_at(const Stage& stage, PieceId target) {
  return british_fire_plan(stage, {fire_choice(foot_8th, target), fire_choice(light_company, us_25th)});
}

TEST(TabletopFirePlan, N1_ListsAFriendWhoseFlashesWillShowItByThen) {
  Stage stage = friend_beyond_sight();
  const api::FirePlan alone = plan_with_8th_at(stage, 0);
  EXPECT_THAT(chosen_shot(firer_in(alone, light_company))->odds().friends_at_risk(), IsEmpty());
  const api::FirePlan plan = plan_with_8th_at(stage, us_25th);
  EXPECT_THAT(chosen_shot(firer_in(plan, light_company))->odds().friends_at_risk(), ElementsAre(foot_8th));

  stage.give(fire_order(foot_8th, us_25th), "6 1x8");
  EXPECT_THAT(stage.preview(fire_order(light_company, us_25th)).volley().friends_at_risk(), ElementsAre(foot_8th));
  EXPECT_THAT(changes_in(british_fire_plan(stage, agreement_to(plan))), IsEmpty());
}

TEST(TabletopFirePlan, N2_AFriendAtRiskWhoWasNotListedIsAChange) {
  const Stage stage = friend_beyond_sight();
  auto agreed = agreement_to(plan_with_8th_at(stage, us_25th));
  api::ShotOdds& odds = *agreed.back().mutable_agreed();
  odds.add_friends_at_risk(norton);
  EXPECT_THAT(changes_in(british_fire_plan(stage, agreed)), IsEmpty()) << "one fewer is no change";
  odds.set_friends_at_risk(0, foot_49th);
  EXPECT_THAT(changes_in(british_fire_plan(stage, agreed)), ElementsAre(HasSubstr("a friend who was not listed")));
  odds.clear_friends_at_risk();
  EXPECT_THAT(changes_in(british_fire_plan(stage, agreed)), ElementsAre(HasSubstr("a friend who was not listed")));
}

TEST(TabletopFirePlan, N14_SaysWhichFriendACommanderCouldBeLostWith) {
  Stage stage(Hour::night);
  stage.put(foot_8th, at(30, 30), east);
  stage.put(light_company, at(34, 36), north, pb::FORMATION_LINE);
  stage.put(vincent, at(34, 38));
  stage.put(us_25th, at(37, 27), west);
  stage.flashing(us_25th).begin(british, pb::PHASE_FIRE);
  EXPECT_THAT(plan_with_8th_at(stage, us_25th).warnings(),
              testing::Contains(HasSubstr("could hit " + stage.truth().table->name_of(light_company))));
}

TEST(TabletopFirePlan, KeepsTheOrderThatWasConfirmed) {
  Stage stage = two_against_two(Hour::day);
  auto agreed = agreement_to(british_fire_plan(stage.begin(british, pb::PHASE_FIRE)));
  std::ranges::reverse(agreed);
  EXPECT_EQ(british_fire_plan(stage, agreed).firers(0).unit(), agreed[0].unit());
}

TEST(TabletopFirePlan, T2_KeepsToTheSeatsCommand) {
  Stage stage = two_against_two(Hour::day);
  Seat seat{british};
  seat.withheld.set(foot_49th);
  const api::FirePlan plan = british_fire_plan(stage.begin(british, pb::PHASE_FIRE), {}, seat);
  ASSERT_EQ(plan.firers_size(), 1);
  EXPECT_EQ(plan.firers(0).unit(), foot_41st);
}

}  // namespace
}  // namespace bivouac::tabletop
