#include "tests/tabletop/stage.hpp"

namespace bivouac::tabletop {
namespace {

TEST(TabletopEndsTurn, B3_ThePreviewSaysWhetherTheTurnEndsWithThePhase) {
  struct Case {
    pb::Phase phase;
    Angle facing;
    bool ends_turn;
  };
  // The enemy is in view and in range each time, but is a target only for a unit that faces it.
  for (const auto& [phase, facing, ends_turn] : {Case{pb::PHASE_CHARGE, east, false}, Case{pb::PHASE_MOVE, east, false},
                                                 Case{pb::PHASE_MOVE, west, true}, Case{pb::PHASE_FIRE, east, true}}) {
    Stage stage(Hour::day);
    stage.put(foot_49th, at(20, 20), facing);
    stage.put(us_25th, at(26, 20), west);
    stage.begin(british, phase);
    EXPECT_EQ(stage.preview(end_phase_order()).ends_turn(), ends_turn);
    EXPECT_EQ(stage.end_phase().truth().situation.in_turn == american, ends_turn);
  }
}

}  // namespace
}  // namespace bivouac::tabletop
