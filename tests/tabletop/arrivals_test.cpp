// N17: arrivals that keep their distance.
#include "rules/tabletop/open/open_rules.hpp"
#include "rules/tabletop/referee/ruleset.hpp"
#include "tests/support/files.hpp"
#include "tests/tabletop/stage.hpp"

namespace bivouac::tabletop {
namespace {

Stage keeping_clear() {
  Stage stage(Hour::night);
  stage.reinforcements().scenario().set_arrivals_keep_clear(true);
  stage.scenario().mutable_rules()->set_arrival_walk(0);
  return stage;
}

// The Americans' Events, in which the first half of the 13th is called to the north edge.
Stage& thirteenth_is_called(Stage& stage) { return stage.begin(british, pb::PHASE_FIRE).end_phase("6 1 1   1"); }

// British units along the north edge, and if asked down the two beside it.
Stage& picket_edges(Stage& stage, bool east_too, bool west_too) {
  stage.put(foot_8th, at(12, 42), east);
  stage.put(foot_49th, at(36, 42), east, pb::FORMATION_COLUMN);
  stage.put(light_company, at(60, 42), east);
  if (east_too) stage.put(glengarry, at(69, 14), east);
  if (west_too) stage.put(fencibles, at(3, 14), east);
  return stage;
}

TEST(TabletopArrivals, N17_ItTriesItsWholeEdgeAndThenTheNearerEdgeBesideIt) {
  Stage stage = keeping_clear();
  stage.put(foot_8th, at(60, 42), north);
  const Footprint along = thirteenth_is_called(stage).unit(us_13th).footprint;
  EXPECT_EQ(along.centre, at(38, 46.75)) << "its stretch ends at 48";
  EXPECT_EQ(along.facing, south);

  const Footprint beside = thirteenth_is_called(picket_edges(stage, false, false)).unit(us_13th).footprint;
  EXPECT_EQ(beside.centre.x, inches(70.75));
  EXPECT_EQ(beside.facing, west);
  EXPECT_EQ(thirteenth_is_called(picket_edges(stage, true, false)).unit(us_13th).footprint.facing, east);
}

TEST(TabletopArrivals, N17_WithThreeEdgesHeldItWaitsOneTurnAndOnlyItsOwnerIsTold) {
  Stage stage = keeping_clear();
  picket_edges(stage, true, true);
  const std::string unlucky = stage.begin(british, pb::PHASE_FIRE).end_phase("1 1 1").news_bytes(to_british);
  EXPECT_FALSE(thirteenth_is_called(stage).has(us_13th));
  EXPECT_EQ(stage.event(to_american, pb::Event::kDelayed).text(),
            "13th Regiment found no clear place to come on, and waited.");
  EXPECT_THAT(stage.view(to_american).situation().waiting(), testing::ElementsAre(us_13th));
  EXPECT_EQ(stage.news_bytes(to_british), unlucky);
  EXPECT_FALSE(stage.told(Viewer::spectator, pb::Event::kDelayed));

  stage.end_phase("1 1 1").end_phase("1 1 1");
  EXPECT_EQ(stage.unit(us_13th).footprint.facing, north) << "by the far edge";
  EXPECT_THAT(stage.view(to_american).situation().waiting(), testing::IsEmpty());
}

TEST(TabletopArrivals, N17_BrokenUnitsBlockNothing) {
  Stage stage = keeping_clear();
  stage.put(foot_8th, at(60, 40), north).state = pb::STATE_BROKEN;
  stage.put(foot_49th, at(10, 10), north);
  EXPECT_EQ(thirteenth_is_called(stage).centre(us_13th), at(66, 46.75));
}

TEST(TabletopArrivals, N17_TwoHalvesThatComeTogetherDoNotGrowNearer) {
  Stage stage = keeping_clear();
  stage.scenario().mutable_rules()->set_arrival_walk(inches(24));
  stage.put(foot_8th, at(66, 20), north);
  stage.begin(british, pb::PHASE_FIRE).end_phase("6 6 1   1   1");
  EXPECT_EQ(stage.unit(us_13th).figures, 36);
  EXPECT_EQ(distance(stage.unit(us_13th).footprint, stage.unit(foot_8th).footprint), inches(18));
}

TEST(TabletopArrivals, N17_InWholeGamesNobodyAppearsNearerThan18Inches) {
  const Battle battle = test::shipped_battle(ruleset(), "stoney-creek");
  int arrivals = 0;
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    SeededDice dice(seed);
    for (auto state = battle.scenario->start({}); !state->status().ending;) {
      const Seat seat{state->status().awaited[british] ? british : american};
      const auto choices = open_rules().suggest(state->view(viewer_of(seat.side)), seat);
      const Step step = *state->apply(seat, choices[dice.below(choices.size())], dice);
      const Board& before = dynamic_cast<const Game&>(*state).world().truth;
      // Only where nothing has moved or broken since `before` does that show where everyone stood.
      for (const api::Event& told : step.news[Viewer::truth].events) {
        const pb::Event& event = told.tabletop();
        if (event.has_moved() || event.has_melee() || event.has_state_changed() || event.has_lost_in_the_dark()) break;
        const pb::Piece& piece = event.arrived().piece();
        if (!before.table->is_unit(piece.id()) || before.situation.turn == 0) continue;
        ++arrivals;
        for (const Unit& other : before.units) {
          EXPECT_TRUE(other.broken() || distance(read(piece.footprint()), other.footprint) >= inches(18)) << seed;
        }
      }
      state = step.state;
    }
  }
  EXPECT_GT(arrivals, 30);
}

}  // namespace
}  // namespace bivouac::tabletop
