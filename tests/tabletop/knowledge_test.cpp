#include "rules/tabletop/open/open_rules.hpp"
#include "tests/tabletop/stage.hpp"

namespace bivouac::tabletop {
namespace {

std::optional<Record> record_of(const Stage& stage, Viewer viewer, PieceId id) {
  const Board board = stage.board(viewer);
  const Record* record = with_id(board.records, id);
  return record != nullptr ? std::optional(*record) : std::nullopt;
}

std::vector<PieceId> ghosts_of(const Stage& stage, Viewer viewer) {
  std::vector<PieceId> ids;
  for (const Ghost& ghost : stage.board(viewer).ghosts) ids.push_back(ghost.id);
  return ids;
}

// Norton, whom drawing back costs nothing, 10 inches from the 16th.
Stage scouting() {
  Stage stage(Hour::night);
  stage.put(norton, at(30, 30), east);
  stage.put(us_16th, at(41.5, 30), west);
  stage.sideshow();
  return stage;
}

TEST(TabletopKnowledge, K1_TheRosterHasEachEnemyAsLastIdentified) {
  Stage stage = scouting();
  stage.put(us_25th, at(65, 30), west);
  stage.begin(british, pb::PHASE_MOVE, 3).move(norton, at(25, 30), east).end_turn().end_phase();
  stage.give(formation_order(us_16th, pb::FORMATION_COLUMN)).end_turn();
  EXPECT_EQ(record_of(stage, to_british, us_16th), (Record{us_16th, 3, 30, pb::FORMATION_LINE, pb::STATE_FORMED}));
  EXPECT_EQ(record_of(stage, to_british, us_25th), std::nullopt);
  EXPECT_EQ(record_of(stage, to_british, us_13th), std::nullopt) << "the same as one that has not come";
  EXPECT_EQ(stage.view(to_british).scenario().units(us_25th - 1).figures(), 36);
}

TEST(TabletopKnowledge, K2_ANamedGhostLastsUntilItIsIdentifiedAgain) {
  Stage stage = scouting();
  stage.begin(british, pb::PHASE_MOVE, 3).move(norton, at(25, 30), east);
  const Ghost ghost = stage.board(to_american).ghosts.at(0);
  EXPECT_EQ(ghost.turn, 3);
  EXPECT_EQ(std::get<Unit>(ghost.of).footprint.centre, at(28, 30));
  stage.end_turn().end_turn().end_turn().end_phase();
  EXPECT_THAT(ghosts_of(stage, to_american), testing::ElementsAre(norton));
  EXPECT_EQ(stage.end_phase().verdict(fire_order(us_16th, norton)), "K4") << "a ghost is no target";
  stage.end_phase().end_phase().move(norton, at(30, 30), east);
  EXPECT_THAT(ghosts_of(stage, to_american), testing::IsEmpty());
}

TEST(TabletopKnowledge, K2_AFlashsGhostLastsToTheEndOfTheViewersNextTurn) {
  Stage stage = scouting();
  stage.put(norton, at(25, 30), east);
  stage.flashing(norton).begin(british, pb::PHASE_FIRE).end_phase();
  EXPECT_THAT(ghosts_of(stage, to_american), testing::ElementsAre(first_flash_id));
  EXPECT_THAT(ghosts_of(stage.end_turn(), to_american), testing::IsEmpty());
}

TEST(TabletopKnowledge, K3_AFlashHasAFreshIdEachTimeItComesIntoSight) {
  Stage stage = scouting();
  stage.put(norton, at(17, 33), east);
  stage.flashing(norton).begin(british, pb::PHASE_MOVE);
  EXPECT_TRUE(stage.move(norton, at(16.5, 33), east).sees(to_american, first_flash_id));
  stage.move(norton, at(15, 33), east).move(norton, at(17, 33), east);
  EXPECT_FALSE(stage.sees(to_american, first_flash_id));
  EXPECT_TRUE(stage.sees(to_american, first_flash_id + 1));
}

TEST(TabletopKnowledge, K3_FlashesAreNumberedByWhereTheyAreAndNotByWho) {
  const auto view = [](PieceId northern, PieceId southern) {
    Stage stage(Hour::night);
    stage.put(us_16th, at(45, 30), west);
    stage.put(northern, at(28, 36), east);
    stage.put(southern, at(28, 24), west);
    return stage.flashing(northern)
        .flashing(southern)
        .begin(american, pb::PHASE_MOVE)
        .view(to_american)
        .SerializeAsString();
  };
  EXPECT_EQ(view(light_company, glengarry), view(glengarry, light_company));
}

// Two British flashes fall back in one step, and this is what the Americans get.
std::string news_of_two_flashes(PieceId northern, PieceId southern, bool broken) {
  Stage stage(Hour::night);
  stage.put(us_16th, at(45, 30), west);
  for (const auto& [id, y] : {std::pair(northern, 36), std::pair(southern, 24)}) {
    stage.put(id, at(30, y), east).state = broken ? pb::STATE_BROKEN : pb::STATE_FORMED;
    stage.flashing(id).world().secrets(id).lost_to_fire = 2;
  }
  stage.tests_by_place().begin(american, pb::PHASE_FIRE);
  stage.end_phase(broken ? "6 6 2 2 1 1   6 6 2 2 1 2" : "6 6 2 2   6 6 2 2   1 1   1 1");
  EXPECT_EQ(stage.events(to_american, pb::Event::kMoved).size(), 2);
  return stage.news_bytes(to_american);
}

TEST(TabletopKnowledge, K3_TheOrderInWhichFlashesFallBackDoesNotSayWhoTheyAre) {
  for (const bool broken : {true, false}) {
    EXPECT_TRUE(news_of_two_flashes(light_company, glengarry, broken) ==
                news_of_two_flashes(glengarry, light_company, broken));
  }
}

TEST(TabletopKnowledge, K3_TheLastTargetDoesNotGiveAwayAFreshFlash) {
  Stage stage(Hour::night);
  stage.put(us_16th, at(45, 30), west);
  stage.put(norton, at(27, 30), east);
  stage.sideshow().flashing(norton).world().secrets(norton).shows_for = 2;
  const auto risk = [&](PieceId target) {
    return stage.end_turn().end_phase().end_phase().preview(fire_order(us_16th, target)).volley().mistake_chance();
  };
  const auto fire_and_wait = [&] {
    stage.begin(american, pb::PHASE_FIRE).give(fire_order(us_16th, first_flash_id), "6 1x10").end_phase().end_phase();
  };
  fire_and_wait();
  EXPECT_EQ(risk(first_flash_id), 0) << "it stayed in sight";
  fire_and_wait();
  stage.move(norton, at(33, 30), east);
  EXPECT_EQ(risk(norton), 0) << "it came closer, and never left sight";

  stage.put(us_16th, at(45, 30), west).orders.last_target = norton;
  stage.world().secrets(us_16th).target_named = true;
  stage.begin(american, pb::PHASE_FIRE);
  EXPECT_EQ(stage.preview(fire_order(us_16th, first_flash_id)).volley().mistake_chance(), 333)
      << "nobody can tell that this flash is the unit that it once fired at";
}

TEST(TabletopKnowledge, K4_TwinsWithAndWithoutAnEnemy13InchesAheadGetTheSameAnswers) {
  const auto answers = [](bool enemy, pb::Phase phase) {
    Stage stage(Hour::night);
    stage.put(foot_8th, at(30, 30), east);
    if (enemy) stage.put(us_16th, at(44, 30), west);
    const api::View view = stage.sideshow().begin(british, phase).game().view(to_british);
    std::string bytes = view.SerializeAsString() + stage.offers(foot_8th).SerializeAsString();
    for (const api::Order& order : open_rules().suggest(view, {british})) bytes += order.SerializeAsString();
    if (phase == pb::PHASE_MOVE)
      bytes += stage.preview(move_order(foot_8th, at(50, 30), east, true)).SerializeAsString();
    return bytes;
  };
  for (const pb::Phase phase : {pb::PHASE_CHARGE, pb::PHASE_MOVE, pb::PHASE_FIRE}) {
    EXPECT_EQ(answers(true, phase), answers(false, phase));
  }
}

TEST(TabletopKnowledge, K4_AnUnseenUnitsIdIsRefusedAsOneThatDoesNotExist) {
  Stage stage(Hour::night);
  stage.put(foot_8th, at(30, 30), east);
  stage.put(us_16th, at(44, 30), west);
  stage.put(chandler, at(46, 30)).sideshow();
  const auto refusals = [&](PieceId id) {
    SeededDice dice(1);
    const auto refusal = [&](pb::Phase phase, const api::Order& order) {
      return stage.begin(british, phase).game().apply({british}, order, dice).error();
    };
    return std::vector{refusal(pb::PHASE_FIRE, fire_order(foot_8th, id)),
                       refusal(pb::PHASE_CHARGE, charge_order(foot_8th, id)),
                       refusal(pb::PHASE_MOVE, move_order(id, at(40, 30), west)),
                       open_rules().offers(stage.game().view(to_british), {british}, id).error()};
  };
  EXPECT_EQ(refusals(us_16th), refusals(777));
  EXPECT_EQ(refusals(chandler), refusals(777));
}

TEST(TabletopKnowledge, K4_NobodyIsToldThatTheEnemySeesHim) {
  const auto view = [](double enemy_x) {
    Stage stage(Hour::night);
    stage.put(foot_8th, at(30, 30), east);
    stage.put(us_16th, at(enemy_x, 30), west);
    stage.flashing(foot_8th).put(vincent, at(35, 30)).begin(british, pb::PHASE_MOVE);
    return stage.view(to_british).SerializeAsString();
  };
  EXPECT_EQ(view(45), view(65));
}

TEST(TabletopKnowledge, K5_ThereIsNoUndo) {
  Stage stage = scouting();
  api::Order undo;
  undo.mutable_undo();
  EXPECT_EQ(stage.begin(british, pb::PHASE_MOVE).move(norton, at(30, 31), east).verdict(undo), "K5");
}

TEST(TabletopKnowledge, K6_AHiddenEventSendsNothing) {
  Stage stage = scouting();
  stage.put(foot_49th, at(10, 40), east);
  stage.begin(british, pb::PHASE_MOVE);
  const Status before = stage.game().status();
  for (const api::Order& order : {move_order(foot_49th, at(12, 40), east), standing_order(norton, pb::REACTION_HOLD),
                                  formation_order(foot_49th, pb::FORMATION_COLUMN), end_phase_order()}) {
    stage.give(order);
    EXPECT_TRUE(stage.news(to_american).empty() && stage.news(Viewer::spectator).empty());
    EXPECT_FALSE(stage.news(Viewer::truth).empty());
  }
  const Status after = stage.game().status();
  EXPECT_TRUE(after.awaited == before.awaited && after.phase[american] == before.phase[american]);
}

TEST(TabletopKnowledge, K6_ASideWithNothingToMoveIsStillAsked) {
  Stage stage(Hour::night);
  stage.put(foot_8th, at(10, 24), east);
  stage.put(us_25th, at(50, 24), west).state = pb::STATE_BROKEN;
  EXPECT_TRUE(stage.begin(british, pb::PHASE_MOVE).end_phase("6 6 2x6 1 1").game().status().awaited[american]);
}

TEST(TabletopKnowledge, K7_ASpectatorSeesOnlyUnitsThatIdentifyEachOther) {
  Stage stage = scouting();
  stage.put(foot_49th, at(22, 38), east);
  stage.put(us_25th, at(65, 30), west);
  stage.flashing(foot_49th).put(chandler, at(35, 30)).begin(british, pb::PHASE_MOVE);
  ASSERT_TRUE(stage.sees(to_american, first_flash_id) && stage.sees(to_british, chandler));
  const pb::View view = stage.view(Viewer::spectator);
  std::vector<PieceId> shown;
  for (const pb::Unit& unit : view.units()) {
    shown.push_back(unit.id());
    EXPECT_FALSE(unit.has_orders());
  }
  EXPECT_THAT(shown, testing::ElementsAre(norton, fencibles, us_23rd_light, us_16th));
  EXPECT_EQ(view.commanders_size(), 0);
  stage.move(norton, at(25, 30), east);
  EXPECT_FALSE(stage.sees(Viewer::spectator, us_16th));
  EXPECT_EQ(stage.view(Viewer::spectator).ghosts_size(), 0);
}

TEST(TabletopKnowledge, K7_ASpectatorIsToldWhyTheTableIsDark) {
  Stage stage(Hour::night);
  stage.put(foot_8th, at(10, 24), east);
  EXPECT_THAT(stage.begin(british, pb::PHASE_MOVE).game().view(Viewer::spectator).prompt(), testing::HasSubstr("dark"));
}

TEST(TabletopKnowledge, K8_AFlashsFootprintHintsAtItsStrengthAndNoMore) {
  const auto view = [](int figures) {
    Stage stage(Hour::night);
    stage.put(foot_8th, at(30, 30), east);
    stage.put(us_16th, at(48, 30), west);
    return stage.strength(us_16th, figures)
        .flashing(us_16th)
        .begin(british, pb::PHASE_MOVE)
        .view(to_british)
        .SerializeAsString();
  };
  EXPECT_EQ(view(30), view(29));
  EXPECT_NE(view(30), view(28));
}

}  // namespace
}  // namespace bivouac::tabletop
