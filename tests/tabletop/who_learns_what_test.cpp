// One test for each row of the table "Who learns what", but for set-up (turn_test.cpp).
#include "tests/tabletop/stage.hpp"

namespace bivouac::tabletop {
namespace {

using Event = pb::Event;
constexpr Viewer to_spectator = Viewer::spectator;

// The 8th and the 16th, so many inches apart at night.
Stage opponents(double apart, Hour hour = Hour::night) {
  Stage stage(hour);
  stage.put(foot_8th, at(30, 30), east);
  stage.put(us_16th, at(31 + apart, 30), west).orders.reaction = pb::REACTION_HOLD;
  stage.sideshow();
  return stage;
}

void expect_only_told(const Stage& stage, Viewer viewer) {
  for (const Viewer other : watchers) EXPECT_EQ(stage.news(other).empty(), other != viewer) << index_of(other);
}

TEST(WhoLearnsWhat, OfTheTurnButNotThePhase) {
  Stage stage = opponents(20);
  expect_only_told(stage.begin(british, pb::PHASE_CHARGE).end_phase(), to_british);
  expect_only_told(stage.end_phase(), to_british);
  stage.end_phase();
  for (const Viewer viewer : {to_british, to_spectator}) {
    EXPECT_EQ(stage.event(viewer, Event::kTurnBegan).turn_began().side(), pb::SIDE_SECOND);
    EXPECT_EQ(stage.view(viewer).situation().phase(), pb::PHASE_UNSPECIFIED);
  }
}

TEST(WhoLearnsWhat, OfTheSilenceTest) {
  Stage stage = opponents(20, Hour::before_alarm);
  stage.begin(british, pb::PHASE_MOVE).end_phase("6 5   1 1");
  EXPECT_THAT(stage.event(to_british, Event::kSilenceTest).silence_test().dice(), testing::ElementsAre(6, 5));
  for (const Viewer viewer : {to_american, to_spectator}) {
    EXPECT_TRUE(stage.told(viewer, Event::kNoise));
    EXPECT_FALSE(stage.told(viewer, Event::kSilenceTest));
    EXPECT_EQ(stage.told(viewer, Event::kTested), viewer == to_american);
  }
}

TEST(WhoLearnsWhat, OfTheAlarm) {
  Stage stage = opponents(20, Hour::before_alarm);
  stage.begin(british, pb::PHASE_MOVE, 4).end_phase("1 1");
  for (const Viewer viewer : all_viewers) EXPECT_TRUE(stage.told(viewer, Event::kAlarm));
  EXPECT_FALSE(stage.sees(to_american, foot_8th));
}

TEST(WhoLearnsWhat, OfArrivalsAndJoinings) {
  const auto told = [](const std::string& rolls, Viewer viewer) {
    Stage stage = opponents(5);
    stage.reinforcements().put(us_14th, at(60, 10), west);
    stage.world().camps[american].rows_called = {0, 1, 0};
    return stage.begin(british, pb::PHASE_FIRE).end_phase(rolls).news_bytes(viewer);
  };
  for (const Viewer viewer : watchers)
    EXPECT_EQ(told("1 2 3", viewer) == told("6 6 1 5 3", viewer), viewer != to_american);
}

TEST(WhoLearnsWhat, OfAMoveThePartMadeWhileSeen) {
  Stage stage = opponents(10);
  stage.begin(british, pb::PHASE_MOVE).move(foot_8th, at(24, 30), east);
  EXPECT_EQ(stage.event(to_british, Event::kMoved).moved().to().x(), inches(24));
  for (const Viewer viewer : {to_american, to_spectator}) {
    EXPECT_EQ(stage.event(viewer, Event::kMoved).moved().to().x(), inches(28));
  }
  stage = opponents(15);
  stage.begin(british, pb::PHASE_MOVE);
  expect_only_told(stage.give(formation_order(foot_8th, pb::FORMATION_COLUMN)), to_british);
  stage.move(foot_8th, at(34, 30), east);
  EXPECT_FALSE(stage.told(to_american, Event::kMoved)) << "it halted where it was first seen";
  EXPECT_EQ(stage.event(to_american, Event::kSighted).sighted().piece().footprint().x(), inches(32));
}

TEST(WhoLearnsWhat, OfAFlashThatMovesOnlyItsFootprint) {
  Stage stage = opponents(18);
  stage.flashing(foot_8th).begin(british, pb::PHASE_MOVE);
  expect_only_told(stage.give(about_face_order(foot_8th)), to_british);
  const Event::Moved moved =
      stage.give(formation_order(foot_8th, pb::FORMATION_COLUMN)).event(to_american, Event::kMoved).moved();
  EXPECT_TRUE(moved.piece().flash());
  EXPECT_EQ(moved.kind(), Event::Moved::KIND_UNSPECIFIED);
  EXPECT_EQ(moved.formation(), pb::FORMATION_UNSPECIFIED);
}

TEST(WhoLearnsWhat, OfALeadershipTestTheNewStateButNoDice) {
  for (const double apart : {10, 20}) {
    Stage stage = opponents(apart);
    stage.world().truth.unit(us_16th)->state = pb::STATE_UNFORMED;
    stage.put(norton, at(3, 45), east);
    stage.begin(british, pb::PHASE_FIRE).end_phase("1 1");
    EXPECT_EQ(stage.event(to_american, Event::kTested).tested().leadership().modifiers(0).rule(), "N6");
    EXPECT_THAT(stage.news_bytes(to_american), testing::Not(testing::HasSubstr("Norton")));
    for (const Viewer viewer : {to_british, to_spectator}) {
      EXPECT_FALSE(stage.told(viewer, Event::kTested));
      EXPECT_EQ(stage.told(viewer, Event::kStateChanged), apart == 10);
    }
  }
}

TEST(WhoLearnsWhat, OfAChargeAndItsMelee) {
  Stage stage = opponents(5);
  expect_only_told(stage.begin(british, pb::PHASE_CHARGE).give(charge_order(foot_8th, us_16th)), to_british);
  stage.end_phase("1 1");
  for (const Viewer viewer : {to_american, to_spectator}) {
    EXPECT_EQ(stage.event(viewer, Event::kCharged).DebugString(),
              stage.event(to_british, Event::kCharged).DebugString());
    EXPECT_FALSE(stage.told(viewer, Event::kTested));
  }
  stage.end_turn("2 1x7   1x10   1   1 1   2x5   1 1");
  EXPECT_EQ(stage.event(to_british, Event::kMelee).melee().target().hits().dice_size(), 10);
  for (const Viewer viewer : {to_american, to_spectator}) {
    EXPECT_EQ(stage.event(viewer, Event::kMelee).DebugString(), stage.event(to_british, Event::kMelee).DebugString());
  }
}

TEST(WhoLearnsWhat, OfAVolleyBetweenIdentifiedUnitsAll) {
  Stage stage = opponents(5);
  stage.flashing(us_16th).begin(british, pb::PHASE_FIRE).give(fire_order(foot_8th, us_16th), "3   4 4 1x6   5 1");
  for (const Viewer viewer : watchers) {
    const Event::Volley volley = stage.event(viewer, Event::kVolley).volley();
    EXPECT_EQ(volley.hits().dice_size(), 8);
    EXPECT_EQ(volley.saves().successes(), 1);
    EXPECT_EQ(volley.losses(), 1);
    EXPECT_EQ(volley.mistake_die(), viewer == to_british ? 3 : 0);
  }
}

TEST(WhoLearnsWhat, OfAVolleyFrom18InchesAFootprintAndAnArm) {
  Stage stage = opponents(18);
  stage.flashing(us_16th)
      .begin(british, pb::PHASE_FIRE)
      .give(fire_order(foot_8th, first_flash_id), "3   5 5 1x6   5 1");
  const Event::Volley fired = stage.event(to_british, Event::kVolley).volley();
  EXPECT_EQ(fired.hits().successes(), 2);
  EXPECT_FALSE(fired.has_saves() || fired.has_losses());
  const Event::Volley suffered = stage.event(to_american, Event::kVolley).volley();
  EXPECT_EQ(suffered.hits().dice_size(), 0);
  EXPECT_EQ(suffered.hits().successes(), 2);
  EXPECT_EQ(suffered.losses(), 1);
  EXPECT_EQ(stage.board(to_american).units.back(), (Unit{.id = first_flash_id,
                                                         .side = british,
                                                         .footprint = stage.unit(foot_8th).footprint,
                                                         .flash = true,
                                                         .shooting = true}));
  EXPECT_THAT(stage.news_bytes(to_american), testing::Not(testing::HasSubstr("8th")));
  EXPECT_TRUE(stage.news(to_spectator).empty());
}

TEST(WhoLearnsWhat, OfAMistakeAShotWithNoTargetAndLossesWithNoFirer) {
  Stage stage = opponents(10);
  stage.put(light_company, at(36, 36), east);
  stage.flashing(us_16th).begin(british, pb::PHASE_FIRE).give(fire_order(foot_8th, us_16th), "1   4 1x7   1");
  EXPECT_TRUE(stage.event(to_british, Event::kVolley).volley().mistake());
  for (const Viewer viewer : {to_american, to_spectator}) {
    const std::vector<Event> told = stage.events(viewer, Event::kVolley);
    ASSERT_EQ(told.size(), 2);
    EXPECT_TRUE(told[0].volley().has_firer() && !told[0].volley().has_target() && !told[0].volley().has_hits());
    EXPECT_TRUE(!told[1].volley().has_firer() && told[1].volley().losses() == 1);
  }
}

TEST(WhoLearnsWhat, OfHeldFireNothing) {
  Stage stage = opponents(5);
  expect_only_told(stage.flashing(us_16th).begin(british, pb::PHASE_FIRE).give(fire_order(foot_8th, us_16th), "1"),
                   to_british);
}

TEST(WhoLearnsWhat, OfMenLostInTheDarkTheNewStrength) {
  Stage stage = opponents(5);
  drop(stage.world().truth.units, us_23rd_light);  // or it would be nearing another enemy
  stage.put(ogilvie, at(29, 30))
      .begin(british, pb::PHASE_MOVE)
      .move(foot_8th, at(27, 30), east)
      .end_phase("1 2 2 2   1");
  EXPECT_EQ(stage.event(to_british, Event::kLostInTheDark).lost_in_the_dark().dice_size(), 4);
  for (const Viewer viewer : {to_american, to_spectator}) {
    EXPECT_EQ(stage.event(viewer, Event::kLostInTheDark).lost_in_the_dark().dice_size(), 0);
    EXPECT_EQ(stage.board(viewer).unit(foot_8th)->figures, 18);
    EXPECT_FALSE(stage.told(viewer, Event::kGone));
  }
  EXPECT_EQ(stage.event(to_american, Event::kVanished).vanished().piece().id(), ogilvie);
  const Board board = stage.board(to_american);
  EXPECT_EQ(with_id(board.records, ogilvie)->fate, pb::FATE_UNSPECIFIED);
}

TEST(WhoLearnsWhat, OfAUnitGoneOnlyIfItWasIdentified) {
  for (const bool near : {true, false}) {
    Stage stage = opponents(near ? 11 : 15);
    stage.strength(us_16th, 1).flashing(us_16th).begin(british, pb::PHASE_FIRE);
    stage.give(fire_order(foot_8th, near ? us_16th : first_flash_id), "6   6 1x7   1");
    EXPECT_TRUE(stage.told(to_american, Event::kGone));
    EXPECT_EQ(stage.told(to_british, Event::kGone), near);
    EXPECT_EQ(stage.told(to_spectator, Event::kGone), near);
    EXPECT_EQ(stage.view(to_british).ghosts_size(), near ? 0 : 1) << "a flash just ends";
  }
}

TEST(WhoLearnsWhat, OfACaptureWhoButNotWhere) {
  Stage stage = opponents(30);
  stage.put(chandler, at(35, 30)).begin(british, pb::PHASE_MOVE).move(foot_8th, at(34, 30), east);
  for (const Viewer viewer : watchers) {
    const pb::Piece piece = stage.event(viewer, Event::kCaptured).captured().piece();
    EXPECT_EQ(piece.id(), chandler);
    EXPECT_EQ(piece.has_footprint(), viewer == to_american);
  }
  EXPECT_FALSE(stage.sees(to_american, foot_8th));
}

TEST(WhoLearnsWhat, OfLossesOnlyItsOwnAndNoScore) {
  Stage stage = opponents(20);
  stage.strength(foot_8th, 20).begin(british, pb::PHASE_MOVE);
  EXPECT_THAT(stage.board(to_british).situation.tallies, testing::ElementsAre(Tally{british, 4, 36, 24}));
  EXPECT_THAT(stage.board(to_american).situation.tallies, testing::ElementsAre(Tally{american, 0, 54, 27}));
  EXPECT_THAT(stage.board(to_spectator).situation.tallies, testing::IsEmpty());
}

TEST(WhoLearnsWhat, AtTheEndEverything) {
  Stage stage = opponents(20);
  stage.put(vincent, at(3, 45)).begin(american, pb::PHASE_FIRE, 12).end_phase();
  for (const Viewer viewer : watchers) {
    pb::View view = stage.view(viewer);
    view.clear_side();
    EXPECT_EQ(view.SerializeAsString(), stage.view(Viewer::truth).SerializeAsString());
    EXPECT_TRUE(stage.told(viewer, Event::kEnded));
  }
}

}  // namespace
}  // namespace bivouac::tabletop
