// N18 to N21: the turns before the alarm, in a battle that gives both sides something to weigh in them.
#include "tests/tabletop/stage.hpp"

namespace bivouac::tabletop {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// The 8th in column, 11 inches from the sleeping 16th; the 25th and 23rd asleep far off. Nobody cheers.
Stage long_night() {
  Stage stage(Hour::before_alarm);
  stage.world().truth.options.alarm_by_turn = 0;
  stage.put(foot_8th, at(23, 30), east, pb::FORMATION_COLUMN);
  stage.put(us_16th, at(36, 30), west);
  stage.put(us_25th, at(60, 30), west);
  stage.put(us_23rd, at(60, 10), west);
  return stage;
}

int silence_needed(Stage& stage, int turn) {
  const pb::Leadership foretold = stage.begin(british, pb::PHASE_MOVE, turn - 1).view(to_british).situation().silence();
  const auto test = stage.end_phase("1 1").event(to_british, pb::Event::kSilenceTest).silence_test();
  EXPECT_EQ(foretold.needs(), test.needs());
  EXPECT_EQ(foretold.modifiers_size(), test.modifiers_size());
  EXPECT_FALSE(stage.view(to_american).situation().has_silence());
  return test.needs();
}

TEST(TabletopHours, N18_SilenceGetsHarderTurnByTurn) {
  Stage stage = long_night();
  for (const int penalty : {0, 0, 1, 3}) stage.scenario().mutable_night()->add_silence_penalties(penalty);
  EXPECT_EQ(silence_needed(stage, 2), 9);
  EXPECT_EQ(silence_needed(stage, 3), 8);
  EXPECT_EQ(silence_needed(stage, 4), 6);
  EXPECT_EQ(silence_needed(stage, 9), 6) << "the last entry holds";
  EXPECT_TRUE(stage.end_turn("3 4   6x6").told(to_american, pb::Event::kNoise));
  stage.world().truth.options.alarm_by_turn = 4;
  EXPECT_FALSE(stage.begin(british, pb::PHASE_MOVE, 4).view(to_british).situation().has_silence())
      << "no test is to come";
}

TEST(TabletopHours, N18_EarshotAndTheRoadCountOnlyNearAnEnemyInView) {
  Stage stage = long_night();
  pb::Night& night = *stage.scenario().mutable_night();
  night.set_earshot(inches(8));
  night.set_earshot_penalty(1);
  night.set_road_penalty(2);
  EXPECT_EQ(silence_needed(stage, 2), 9);
  stage.begin(british, pb::PHASE_MOVE);
  EXPECT_THAT(stage.preview(move_order(foot_8th, at(25.9, 30), east)).warnings(), IsEmpty());
  EXPECT_EQ(stage.preview(move_order(foot_8th, at(26, 30), east)).warnings(0).text(),
            "Within earshot of the camp, your next silence test needs 8 or less (72%).");

  stage.block(pb::TERRAIN_KIND_ROAD, at(0, 29), at(72, 31));
  EXPECT_EQ(silence_needed(stage, 2), 7);
  stage.put(foot_8th, at(21, 30), east, pb::FORMATION_COLUMN);
  EXPECT_EQ(silence_needed(stage, 2), 9) << "13 inches off";
  stage.put(foot_8th, at(26, 30), east, pb::FORMATION_COLUMN);
  EXPECT_EQ(silence_needed(stage, 2), 6);
  stage.block(pb::TERRAIN_KIND_WOODS, at(29, 10), at(34, 48));
  EXPECT_EQ(silence_needed(stage, 2), 9) << "an unseen sleeper must not show in the number";
}

Stage counting_from_the_alarm() {
  Stage stage = long_night();
  pb::Victory& terms = *stage.scenario().mutable_victory();
  terms.set_turns_after_alarm(2);
  for (const int points : {0, 0, 1, 4}) terms.add_delay_points(points);
  return stage;
}

// A charge that fails, and the Americans' Rally.
Stage& alarm_on(int turn, Stage& stage) {
  stage.begin(british, pb::PHASE_CHARGE, turn).give(charge_order(foot_8th, us_16th)).end_phase("6 6");
  return stage.end_turn("6x6");
}

TEST(TabletopHours, N19_DawnIsCountedFromTheAlarmHoweverLateThatIs) {
  for (const int alarm : {2, 12}) {
    Stage stage = counting_from_the_alarm();
    EXPECT_EQ(alarm_on(alarm, stage).view(Viewer::spectator).situation().last_turn(), alarm + 2);
    SeededDice dice(1);
    std::shared_ptr<const State> state = std::make_shared<const Game>(stage.game());
    while (!state->status().ending) state = state->apply({*state->status().in_turn}, end_phase_order(), dice)->state;
    EXPECT_EQ(state->status().turn, alarm + 2);
    EXPECT_EQ(state->status().ending->reason, "dawn");
    EXPECT_EQ(state->status().ending->winner, alarm == 12 ? std::optional(american) : std::nullopt);
  }
  Stage idle = counting_from_the_alarm();
  EXPECT_EQ(idle.begin(british, pb::PHASE_MOVE, 12).end_phase().game().status().ending->reason, "no_alarm");
}

TEST(TabletopHours, N19_ALateAlarmScoresForTheSleepersAfterAWarning) {
  Stage stage = counting_from_the_alarm();
  EXPECT_THAT(stage.begin(british, pb::PHASE_CHARGE, 1).preview(end_phase_order()).warnings(), IsEmpty());
  EXPECT_THAT(stage.begin(british, pb::PHASE_CHARGE, 3).preview(end_phase_order()).warnings(0).text(),
              HasSubstr("gives the enemy 3 more points"));
  const pb::Situation next_turn = alarm_on(3, stage).end_turn().view(Viewer::truth).situation();
  EXPECT_EQ(next_turn.turn(), 4);
  EXPECT_EQ(next_turn.delay_points(), 1);
  EXPECT_EQ(next_turn.tallies(0).score(), 0);
  EXPECT_EQ(next_turn.tallies(1).score(), 1);
}

TEST(TabletopHours, N20_SleepersSetStandingOrdersUnbeknownToTheAttackers) {
  Stage stage = long_night();
  const api::Order hold = standing_order(us_16th, pb::REACTION_HOLD);
  EXPECT_EQ(stage.begin(british, pb::PHASE_CHARGE).verdict(hold, american), "N7") << "unless the battle allows it";
  stage.scenario().mutable_night()->set_orders_while_asleep(true);
  stage.put(us_16th, at(36, 30), west).state = pb::STATE_FORMED;
  const Status before = stage.begin(british, pb::PHASE_CHARGE).give(charge_order(foot_8th, us_16th)).game().status();
  EXPECT_THAT(stage.offers(us_16th).reactions(), ElementsAre(pb::REACTION_FIRE, pb::REACTION_HOLD));
  EXPECT_EQ(stage.verdict(about_face_order(us_16th), american), "N7");
  EXPECT_EQ(stage.verdict(standing_order(foot_8th, pb::REACTION_HOLD), american), "K4");

  stage.give_as(american, hold);
  EXPECT_TRUE(stage.news(to_british).empty() && stage.news(Viewer::spectator).empty());
  EXPECT_EQ(stage.game().status().phase[british], before.phase[british]);
  EXPECT_FALSE(stage.game().status().awaited[american]);
  EXPECT_FALSE(stage.end_phase("1 1").told(to_british, pb::Event::kVolley));
  EXPECT_EQ(stage.verdict(hold, american), "B3") << "the alarm has come";
}

Stage with_a_watch() {
  Stage stage = long_night();
  pb::Night& night = *stage.scenario().mutable_night();
  night.set_orders_while_asleep(true);
  night.set_watch_units(1);
  night.set_watch_bonus(2);
  stage.begin(british, pb::PHASE_MOVE);
  return stage;
}

TEST(TabletopHours, N21_OnlySoManySleepersKeepWatch) {
  Stage stage = with_a_watch();
  EXPECT_EQ(stage.verdict(watch_order(foot_8th, true)), "N21");
  EXPECT_FALSE(stage.offers(foot_8th).may_set_watch());
  EXPECT_TRUE(stage.give_as(american, watch_order(us_16th, true)).news(to_british).empty());
  EXPECT_EQ(stage.verdict(watch_order(us_25th, true), american), "N21");
  EXPECT_EQ(stage.offers(us_25th).watch_barred().rule(), "N21");
  EXPECT_EQ(stage.verdict(watch_order(us_16th, true), american), "allowed");
  stage.give_as(american, watch_order(us_16th, false));
  EXPECT_EQ(stage.verdict(watch_order(us_25th, true), american), "allowed");
}

TEST(TabletopHours, N21_TheWatchHelpsAtANoiseAndInTheFirstRallyAndNoLonger) {
  Stage stage = with_a_watch();
  stage.give_as(american, watch_order(us_25th, true)).end_phase("6 6   5 5   5 5   5 5");
  EXPECT_TRUE(stage.unit(us_25th).formed());
  EXPECT_EQ(stage.unit(us_16th).state, pb::STATE_ASLEEP);

  stage.give_as(american, watch_order(us_25th, false)).give_as(american, watch_order(us_16th, true));
  stage.give(charge_order(foot_8th, us_16th)).end_phase("6 6").end_turn("5 5   5 5");
  EXPECT_TRUE(stage.unit(us_16th).formed());
  EXPECT_EQ(stage.offers(us_16th).leadership().needs(), 8);
  EXPECT_EQ(stage.verdict(watch_order(us_16th, true)), "N21");
}

}  // namespace
}  // namespace bivouac::tabletop
