#include "rules/tabletop/open/open_rules.hpp"
#include "rules/tabletop/referee/ruleset.hpp"
#include "tests/support/files.hpp"
#include "tests/tabletop/stage.hpp"
#include "tests/tabletop/wild_orders.hpp"

namespace bivouac::tabletop {
namespace {

TEST(TabletopAdvice, OffersSayWhatIsAllowedAndWhyNot) {
  Stage stage(Hour::night);
  stage.put(foot_8th, at(30, 30), east);
  stage.put(us_16th, at(36, 30), west);
  stage.put(us_25th, at(22, 30), east);
  pb::Offers offers = stage.begin(british, pb::PHASE_CHARGE).offers(foot_8th);
  EXPECT_EQ(offers.move_barred().rule(), "B3");
  EXPECT_EQ(offers.fire_barred().rule(), "B3");
  ASSERT_EQ(offers.charge_targets_size(), 2);
  EXPECT_EQ(offers.charge_targets(0).barred().rule(), "B12");
  const pb::ChargeOdds charge = offers.charge_targets(1).charge();
  EXPECT_EQ(charge.to().x(), inches(35));
  EXPECT_EQ(charge.test().chance(), 833);
  EXPECT_EQ(charge.closing_fire().expected_loss(), 500);

  offers = stage.begin(british, pb::PHASE_FIRE).offers(foot_8th);
  EXPECT_EQ(offers.fire_targets(0).barred().rule(), "B9");
  EXPECT_EQ(offers.fire_targets(1).volley().expected_loss(), 400);
  for (const pb::Point& point : offers.close_band().points()) {
    const Length away = distance(stage.unit(foot_8th).footprint, point_from(point));
    EXPECT_TRUE(away == 0 || (within(away, inches(9)) && !under(away, inches(9))));
    EXPECT_TRUE(in_front_arc(stage.unit(foot_8th).footprint, point_from(point)));
  }

  offers = stage.begin(british, pb::PHASE_MOVE).offers(foot_8th);
  ASSERT_EQ(offers.formations_size(), 2);
  EXPECT_FALSE(offers.formations(1).has_barred());
  EXPECT_EQ(offers.formations(1).footprint().depth(), inches(3));
}

TEST(TabletopAdvice, ADraftIsTrimmedWithItsReasonAndOneThatCannotMoveIsListed) {
  Stage stage(Hour::day);
  stage.put(foot_8th, at(30, 30), east);
  stage.put(foot_49th, at(30, 10), east).state = pb::STATE_BROKEN;
  stage.put(us_16th, at(36, 30), west);
  api::Order draft = move_order(foot_8th, at(50, 30), east, true);
  draft.MergeFrom(move_order(foot_49th, at(50, 10), east));
  const pb::Preview preview = stage.begin(british, pb::PHASE_MOVE).preview(draft);
  EXPECT_EQ(preview.steps(0).to().x(), inches(34));
  EXPECT_EQ(preview.steps(0).trimmed().rule(), "B7");
  EXPECT_EQ(preview.steps(0).reach(), inches(2));
  EXPECT_EQ(preview.steps(1).trimmed().rule(), "B5");
  EXPECT_EQ(preview.order().move().legs_size(), 1);
  EXPECT_EQ(stage.give(draft).verdict(draft), "B7") << "now nobody can go anywhere";
}

TEST(TabletopAdvice, AFullAdvanceIsNotWordedAsARefusal) {
  Stage stage(Hour::day);
  stage.put(foot_8th, at(30, 30), east);
  const pb::Preview preview =
      stage.begin(british, pb::PHASE_MOVE).preview(move_order(foot_8th, at(54, 30), east, true));
  EXPECT_EQ(preview.steps(0).trimmed().text(), "Goes as far as its move allows.");
}

// The player confirms the preview's order, so it must be legal as it stands, and do just what the draft would.
TEST(TabletopAdvice, ThePreviewsOrderIsTheDraftExactly) {
  const Battle battle = test::shipped_battle(ruleset(), "stoney-creek");
  SeededDice whim(11);
  int trimmed = 0;
  for (auto state = battle.scenario->start({}); !state->status().ending;) {
    const Seat seat{state->status().awaited[british] ? british : american};
    const api::View view = state->view(viewer_of(seat.side));
    for (const api::Order& draft : wild_orders(view, seat, whim)) {
      const auto preview = open_rules().preview(view, seat, draft);
      if (!preview) continue;
      api::Order exact;
      *exact.mutable_tabletop() = preview->tabletop().order();
      SeededDice dice(1);
      SeededDice same_dice(1);
      const auto confirmed = state->apply(seat, exact, dice);
      ASSERT_TRUE(confirmed) << confirmed.error().message << draft.ShortDebugString();
      ASSERT_EQ(confirmed->state->save(), state->apply(seat, draft, same_dice)->state->save());
      trimmed += draft.tabletop().move().trim() ? 1 : 0;
    }
    const auto orders = open_rules().suggest(view, seat);
    state = state->apply(seat, orders[whim.below(orders.size())], whim)->state;
  }
  EXPECT_GT(trimmed, 20);
}

}  // namespace
}  // namespace bivouac::tabletop
