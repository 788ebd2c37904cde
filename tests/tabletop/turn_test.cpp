#include "rules/tabletop/open/open_rules.hpp"
#include "rules/tabletop/referee/ruleset.hpp"
#include "tests/support/files.hpp"
#include "tests/tabletop/stage.hpp"

namespace bivouac::tabletop {
namespace {

std::shared_ptr<const State> new_stoney_creek() {
  return test::shipped_battle(ruleset(), "stoney-creek").scenario->start({});
}

// A set-up that changes one unit's historical place.
api::Order set_up_with(const State& state, PieceId id, const std::function<void(Place&)>& change) {
  const api::View view = state.view(Viewer::truth);
  const Board board = read_board(view.tabletop());
  const Mover mover = mover_of(board, id);
  Place place{id, mover.footprint, mover.formation};
  change(place);
  return set_up_order({&place, 1});
}

TEST(TabletopSetUp, B2_BothSidesSetUpAtOnceAndOneOrderAcceptsHistory) {
  const auto start = new_stoney_creek();
  SeededDice dice(1);
  EXPECT_TRUE(start->status().awaited[british] && start->status().awaited[american]);
  EXPECT_EQ(start->apply({british}, end_phase_order(), dice).error().rule, "B2");
  const api::Order suggested = open_rules().suggest(start->view(to_american), {american}).front();
  const auto half = start->apply({american}, suggested, dice)->state;
  EXPECT_EQ(half->save(), start->apply({american}, set_up_order(), dice)->state->save());
  EXPECT_EQ(half->apply({american}, set_up_order(), dice).error().rule, "B2");
  EXPECT_EQ(half->status().phase[british], start->status().phase[british]) << "its order in flight is not stale";
  const Status begun = half->apply({british}, set_up_order(), dice)->state->status();
  EXPECT_EQ(begun.turn, 1);
  EXPECT_EQ(begun.in_turn, british);
}

TEST(TabletopSetUp, B2_ZonesAndTheNotesOfTheOrderOfBattleBind) {
  const auto start = new_stoney_creek();
  const api::View view = start->view(to_american);
  const Board board = read_board(view.tabletop());
  const auto refusal = [&](PieceId id, const std::function<void(Place&)>& change) {
    SeededDice dice(1);
    const auto step = start->apply({american}, set_up_with(*start, id, change), dice);
    return step ? "allowed" : step.error().message;
  };
  using testing::HasSubstr;
  const auto to = [](Point centre) { return [centre](Place& place) { place.footprint.centre = centre; }; };
  EXPECT_EQ(refusal(lytte, [](Place& place) { place.formation = pb::FORMATION_COLUMN; }), "allowed");
  EXPECT_THAT(refusal(lytte, to(at(20, 24))), HasSubstr("inside its zone"));
  EXPECT_THAT(refusal(lytte, to(at(-5, 24))), HasSubstr("on the table"));
  EXPECT_THAT(refusal(lytte, to(board.unit(leonard)->footprint.centre)), HasSubstr("overlaps Leonard's"));
  EXPECT_THAT(refusal(us_22nd, to(board.unit(us_25th)->footprint.centre + at(2, 0))), HasSubstr("north of 23rd's"));
  EXPECT_THAT(refusal(towson, [](Place& place) { place.footprint.facing = 260; }), HasSubstr("historical facing"));
  EXPECT_THAT(refusal(towson, [](Place& place) { place.formation = pb::FORMATION_LIMBERED; }), HasSubstr("formation"));
  EXPECT_THAT(refusal(towson, to(board.unit(us_22nd)->footprint.centre)), HasSubstr("on the knoll"));
  EXPECT_THAT(refusal(winder, to(board.unit(us_22nd)->footprint.centre)), HasSubstr("zone of his command"));
  EXPECT_EQ(refusal(chandler, to(board.unit(us_16th)->footprint.centre)), "allowed");
  EXPECT_THAT(refusal(foot_49th, [](Place& /*place*/) {}), HasSubstr("no such unit"));
}

TEST(TabletopSetUp, B2_ADraftIsPreviewedWholeAndStandingOrdersOutlastIt) {
  const auto start = new_stoney_creek();
  SeededDice dice(1);
  const auto ordered = start->apply({american}, standing_order(lytte, pb::REACTION_WITHDRAW), dice)->state;
  const api::Order draft = set_up_with(*start, lytte, [](Place& place) { place.formation = pb::FORMATION_COLUMN; });
  const pb::Preview preview = open_rules().preview(ordered->view(to_american), {american}, draft)->tabletop();
  EXPECT_EQ(preview.order().set_up().placements_size(), 12);
  EXPECT_EQ(preview.steps_size(), 12);
  const api::View view = ordered->apply({american}, draft, dice)->state->view(to_american);
  const Unit placed = *read_board(view.tabletop()).unit(lytte);
  EXPECT_TRUE(placed.in_column());
  EXPECT_EQ(placed.state, pb::STATE_ASLEEP);
  EXPECT_EQ(placed.orders.reaction, pb::REACTION_WITHDRAW);
}

TEST(TabletopSetUp, TwinsWithDifferentBritishSetUpsLookTheSameToOthers) {
  const auto start = new_stoney_creek();
  const auto told = [&](const api::Order& set_up, Viewer viewer) {
    SeededDice dice(5);
    std::string bytes;
    auto state = start;
    for (const auto& [side, order] : {std::pair{british, set_up}, {american, set_up_order()}}) {
      const Step step = *state->apply({side}, order, dice);
      state = step.state;
      bytes += state->view(viewer).SerializeAsString() + step.news[viewer].changes->SerializeAsString();
      for (const api::Event& event : step.news[viewer].events) bytes += event.SerializeAsString();
    }
    return bytes;
  };
  const api::Order own = set_up_with(*start, norton, [](Place& place) { place.footprint.centre.x -= 3 * inch; });
  EXPECT_EQ(told(own, to_american), told(set_up_order(), to_american));
  EXPECT_EQ(told(own, Viewer::spectator), told(set_up_order(), Viewer::spectator));
  EXPECT_NE(told(own, to_british), told(set_up_order(), to_british));
}

TEST(TabletopTurn, B3_ChargeMoveAndFireFollowAndThenTheOtherSide) {
  Stage stage(Hour::day);
  stage.sideshow().begin(british, pb::PHASE_CHARGE);
  const api::Order step_back = move_order(fencibles, at(1, 3), east);
  EXPECT_EQ(stage.verdict(step_back), "B3");
  EXPECT_EQ(stage.verdict(standing_order(us_23rd_light, pb::REACTION_HOLD), american), "B3");
  const Status before = stage.game().status();
  EXPECT_EQ(stage.end_phase().verdict(step_back), "allowed");
  EXPECT_NE(stage.game().status().phase[british], before.phase[british]);
  EXPECT_EQ(stage.game().status().phase[american], before.phase[american]);
  EXPECT_EQ(stage.verdict(fire_order(fencibles, us_23rd_light)), "B3");
  EXPECT_EQ(stage.end_phase().verdict(charge_order(fencibles, us_23rd_light)), "B3");
  EXPECT_EQ(stage.end_phase().game().status().in_turn, american);
  EXPECT_EQ(stage.game().status().turn, 1);
  EXPECT_EQ(stage.end_turn().game().status().turn, 2);
}

TEST(TabletopTurn, B3_APhaseWithNoLegalOrderPassesByItself) {
  Stage stage(Hour::day);
  stage.put(foot_8th, at(10, 24), east);
  stage.put(us_25th, at(60, 24), west);
  stage.begin(british, pb::PHASE_MOVE).end_phase();
  EXPECT_EQ(stage.truth().situation.in_turn, american);
  EXPECT_EQ(stage.truth().situation.phase, pb::PHASE_MOVE);
}

TEST(TabletopTurn, B3_EventsComeInOrderAndBeforeTheRally) {
  Stage stage(Hour::night);
  stage.put(us_25th, at(20, 40), west).state = pb::STATE_UNFORMED;
  stage.reinforcements().sideshow().begin(british, pb::PHASE_FIRE, 8).end_phase("1 2 3   4 4");
  std::vector<std::string> rules;
  for (const api::Event& event : stage.news(to_american).events) rules.push_back(event.tabletop().rule());
  EXPECT_THAT(rules, testing::ElementsAre("B3", "N10", "N11", "N11", "N11", "B5"));
}

// 24 + 36 American figures, and 12 + 24 British.
Stage two_small_armies(Hour hour = Hour::night) {
  Stage stage(hour);
  stage.put(foot_8th, at(20, 40), east);
  stage.put(us_25th, at(60, 40), west);
  stage.sideshow();
  return stage;
}

std::optional<Ending> ending_after(Stage& stage, Side side, int turn) {
  return stage.begin(side, pb::PHASE_FIRE, turn).end_phase().game().status().ending;
}

TEST(TabletopVictory, B16_AnArmyBreaksAtTheEndOfItsOwnTurn) {
  Stage stage = two_small_armies();
  EXPECT_FALSE(ending_after(stage.strength(us_25th, 7), american, 3));
  EXPECT_FALSE(ending_after(stage.strength(us_25th, 6), british, 3));
  const auto ending = ending_after(stage, american, 3);
  EXPECT_EQ(ending->winner, british);
  EXPECT_EQ(ending->reason, "army_broke");
  EXPECT_EQ(stage.verdict(end_phase_order()), "B16");

  stage = two_small_armies();
  EXPECT_FALSE(ending_after(stage.strength(foot_8th, 1), british, 3));
  stage.put(foot_8th, at(20, 40), east).state = pb::STATE_BROKEN;
  EXPECT_EQ(ending_after(stage, british, 3)->winner, american) << "two thirds, counting the broken";
  stage.world().alarm_this_turn = true;
  EXPECT_FALSE(ending_after(stage, british, 3)) << "not in the turn of the alarm";
}

TEST(TabletopVictory, B16_AtDawnALeadOfThreeWins) {
  Stage stage = two_small_armies();
  EXPECT_FALSE(ending_after(stage, british, 12));
  EXPECT_FALSE(ending_after(stage, american, 11));
  EXPECT_EQ(ending_after(stage.strength(us_25th, 19), american, 12)->winner, std::nullopt);
  EXPECT_EQ(ending_after(stage.strength(us_25th, 18), american, 12)->winner, british);
  EXPECT_EQ(stage.game().status().ending->reason, "dawn");
}

TEST(TabletopVictory, B16_PointsForGunsCommandersAndTheKnoll) {
  Stage stage = two_small_armies();
  const auto score = [&] {
    return stage.begin(british, pb::PHASE_MOVE).view(Viewer::truth).situation().tallies(0).score();
  };
  stage.put(towson, at(22, 34), west);
  stage.strength(towson, 1);
  EXPECT_EQ(score(), 3) << "one model gun, and its crew are not figures";
  stage.world().truth.records = {{.id = chandler, .fate = pb::FATE_CAPTURED}, {.id = smith, .fate = pb::FATE_GONE}};
  EXPECT_EQ(score(), 3 + 4 + 2);
  stage.block(pb::TERRAIN_KIND_HILL, at(15, 30), at(25, 48), 5);
  EXPECT_EQ(score(), 9 + 5) << "guns do not contest it";
  stage.put(us_22nd, at(24, 45), west);
  EXPECT_EQ(score(), 9);
}

TEST(TabletopVictory, B16_IfTheAlarmNeverComesTheBritishLose) {
  Stage stage = two_small_armies(Hour::before_alarm);
  stage.world().truth.options.alarm_by_turn = 0;
  const auto ending = stage.begin(british, pb::PHASE_MOVE, 12).end_phase().game().status().ending;
  EXPECT_EQ(ending->winner, american);
  EXPECT_EQ(ending->reason, "no_alarm");
}

}  // namespace
}  // namespace bivouac::tabletop
