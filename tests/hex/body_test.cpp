#include "rules/hex/open/messages.hpp"
#include "rules/hex/open/open_rules.hpp"
#include "rules/hex/referee/ruleset.hpp"
#include "tests/hex/skirmish.hpp"

namespace bivouac::hex {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

// A Chief's three Foot, with A2 behind A1, and an enemy three hexes east of A1.
Layout column_of_three() {
  const std::string led = R"(commander = "Chief")";
  return {.first = {{"Chief", "Chief", 1, 4, "E"},
                    {"A1", "Foot", 4, 4, "W", led},
                    {"A2", "Foot", 3, 4, "W", led},
                    {"A3", "Foot", 3, 6, "W", led}},
          .second = {{"B", "Foot", 7, 4, "W"}}};
}

class BodyRequest {
 public:
  explicit BodyRequest(const Skirmish& game) : game_(game) {}

  BodyRequest& group(v1::Aim aim, std::initializer_list<std::string_view> names, std::optional<Hex> toward = {}) {
    auto& group = *order.mutable_hex()->mutable_plan_body()->add_groups();
    group.set_aim(aim);
    for (const std::string_view name : names) group.add_units(game_.id(name));
    if (toward) write(*toward, *group.mutable_toward());
    return *this;
  }

  BodyRequest& chosen(std::string_view name, int column, int row, v1::Facing facing = v1::FACING_UNSPECIFIED) {
    auto& move = *order.mutable_hex()->mutable_plan_body()->add_chosen();
    move.set_unit(game_.id(name));
    write(Hex::at(column, row), *move.mutable_to());
    move.set_facing(facing);
    return *this;
  }

  [[nodiscard]] Ruled<api::Preview> ask(Seat seat = {Side::first}) const {
    return open_rules().preview(game_.state->view(Viewer::first), seat, order);
  }
  [[nodiscard]] v1::Preview preview() const { return ask().value().hex(); }

  // Such as "A1 5,4 E", "A1 stays", or "A1 H5" with the rule that holds it.
  [[nodiscard]] std::vector<std::string> places() const {
    const std::array<std::string, 7> compass{"", "E", "SE", "SW", "W", "NW", "NE"};
    const v1::Preview answer = preview();
    std::vector<std::string> words;
    for (const auto& place : answer.body().places()) {
      const v1::MoveOffer& move = place.move();
      std::string where =
          std::to_string(move.to().column()) + "," + std::to_string(move.to().row()) + " " + compass.at(move.facing());
      if (!place.moves()) where = place.has_barred() ? place.barred().rule() : "stays";
      words.push_back(game_.view().units(static_cast<int>(place.unit()) - 1).name() + " " + where);
    }
    return words;
  }

  api::Order order;

 private:
  const Skirmish& game_;
};

TEST(HexBody, H38_SeveralMovesAreOneOrderAndOneUndo) {
  Skirmish game(column_of_three());
  game.give(game.move("A3", 4, 6));
  const std::string before = game.state->view(Viewer::first).DebugString();

  game.give(BodyMove{{game.move("A1", 5, 4, Facing::north_east), game.move("A2", 4, 4)}});
  EXPECT_EQ(game.token("A1").facing, Facing::north_east);
  EXPECT_EQ(game.token("A2").at, Hex::at(4, 4)) << "it follows into the hex that A1 left";
  ASSERT_EQ(game.news[Viewer::second].events.size(), 2);
  EXPECT_TRUE(game.news[Viewer::second].events[1].hex().moved().in_body());

  game.state = game.battle.scenario->load(game.state->save(), ruleset().state_format()).value();
  game.give(Undo{});
  EXPECT_EQ(game.state->view(Viewer::first).DebugString(), before) << "A3's own move stands";
  EXPECT_THAT(game.news[Viewer::second].events[0].hex().undone().body(), ElementsAre(game.id("A1"), game.id("A2")));
}

TEST(HexBody, H38_OneIllegalMoveRefusesThemAll) {
  const Skirmish game(column_of_three());
  EXPECT_EQ(game.ruling(BodyMove{{game.move("A2", 4, 4), game.move("A1", 5, 4)}}), "H9") << "A1 has not left yet";
  EXPECT_EQ(game.ruling(BodyMove{{game.move("A1", 5, 4), game.move("A1", 6, 4)}}), "H7");
  EXPECT_EQ(game.ruling(BodyMove{{game.move("A1", 5, 4), game.move("Chief", 2, 4)}}), "H5");
  EXPECT_EQ(game.ruling(BodyMove{{game.move("A1", 5, 4), game.move("B", 6, 4)}}), "H30");
  EXPECT_EQ(game.ruling(BodyMove{}), "H38");
}

TEST(HexBody, H38_InfantryEngageInLineAndTheirCommanderFollowsInSpecial) {
  Skirmish game(column_of_three());
  const auto command = BodyRequest(game).group(v1::AIM_ENGAGE, {"Chief", "A1", "A2", "A3"});
  EXPECT_THAT(command.places(), ElementsAre("Chief H5", "A1 5,4 E", "A2 4,4 E", "A3 4,6 E"));
  EXPECT_THAT(command.preview().body().places(1).move().targets(), ElementsAre(game.id("B")));

  game.give(BodyMove{{game.move("A1", 5, 4), game.move("A2", 4, 4), game.move("A3", 4, 6)}});
  game.skip_to(v1::PHASE_SPECIAL);
  const v1::Preview special = command.preview();
  const Hex chief = hex_from(special.body().order().move().to());
  for (const char* troop : {"A1", "A2", "A3"}) EXPECT_LE(distance(chief, game.token(troop).at), 2) << troop;
  EXPECT_GT(distance(chief, game.token("B").at), 2) << "he keeps out of a charge's reach";
  EXPECT_EQ(special.body().places(1).barred().rule(), "H22");
}

TEST(HexBody, H38_ABodyKeepsItsShapeAndFacesTheEnemy) {
  const Skirmish game(column_of_three());
  const auto places = [&](v1::Aim aim, std::optional<Hex> toward = {}) {
    return BodyRequest(game).group(aim, {"A1", "A2"}, toward).places();
  };
  EXPECT_THAT(places(v1::AIM_TOWARD, Hex::at(0, 4)), ElementsAre("A1 3,4 E", "A2 2,4 E"));
  EXPECT_THAT(places(v1::AIM_TOWARD, Hex::at(6, 8)), ElementsAre("A1 4,5 E", "A2 3,5 E"));
  EXPECT_THAT(places(v1::AIM_HOLD), ElementsAre("A1 4,4 E", "A2 3,4 E"));
  const v1::Preview back = BodyRequest(game).group(v1::AIM_FALL_BACK, {"A1", "A2"}).preview();
  EXPECT_EQ(distance(hex_from(back.body().places(0).move().to()), game.token("B").at), 4);
  EXPECT_EQ(distance(hex_from(back.body().places(1).move().to()), game.token("B").at), 5);
}

TEST(HexBody, H38_ThePlayersPlacesStandAndTheRestMakeRoom) {
  const Skirmish game(column_of_three());
  const auto body = [&] { return BodyRequest(game).group(v1::AIM_TOWARD, {"A1", "A2"}, Hex::at(10, 4)); };
  EXPECT_THAT(body().chosen("A1", 4, 3, v1::FACING_WEST).places(), ElementsAre("A1 4,3 W", "A2 4,4 E"));
  EXPECT_THAT(body().chosen("A2", 4, 4, v1::FACING_WEST).places(), ElementsAre("A1 5,4 E", "A2 4,4 W"));
  EXPECT_EQ(body().chosen("A1", 4, 4, v1::FACING_WEST).places()[0], "A1 stays");

  const auto swapped = BodyRequest(game).chosen("A1", 3, 4).chosen("A2", 4, 4);
  EXPECT_THAT(swapped.places(), ElementsAre("A1 H9", "A2 H9"));
  EXPECT_FALSE(swapped.preview().body().has_order());
}

TEST(HexBody, H38_ASniperWithAShotIsLeftStillOrWarnedOf) {
  Layout layout = duel(3, "Sniper");
  layout.first.push_back({"Horse", "Horse", 0, 0, "E"});
  Skirmish game(layout);
  game.skip_to(v1::PHASE_SPECIAL);
  EXPECT_EQ(BodyRequest(game).group(v1::AIM_ENGAGE, {"A", "Horse"}).places()[0], "A stays");
  const v1::Preview moved = BodyRequest(game).group(v1::AIM_TOWARD, {"A", "Horse"}, Hex::at(4, 9)).preview();
  ASSERT_EQ(moved.warnings_size(), 1);
  EXPECT_EQ(moved.warnings(0).rule(), "H22");
}

TEST(HexBody, H38_TroopsThatHoldTheFieldAreNotSentOutOfCampBetweenEnemies) {
  // From 4,3 it could shoot at either enemy from outside that enemy's arc.
  Skirmish game(Layout{.first = {{"B1", "Foot", 3, 3, "SW"}, {"B2", "Foot", 5, 3, "SE"}},
                       .second = {{"A", "Foot", 4, 4, "NE"}},
                       .ground = {{'c', 4, 4}, {'~', 5, 4}, {'~', 3, 4}, {'~', 3, 5}, {'~', 4, 5}}});
  game.skip_to(v1::PHASE_LINE, Side::second);
  const auto plan = BodyRequest(game).group(v1::AIM_ENGAGE, {"A"}).ask({Side::second}).value().hex().body();
  EXPECT_EQ(hex_from(plan.places(0).move().to()), Hex::at(4, 4));
  EXPECT_THAT(plan.places(0).move().targets(), ::testing::Contains(game.id("B1"))) << "it faces the one next to it";
}

TEST(HexBody, H38_AMoveThatWouldEndTheTurnSaysSo) {
  const Skirmish game(duel(5));
  const v1::Preview preview = game.preview(BodyMove{{game.move("A", 3, 4), game.move("Rear", 1, 10)}});
  EXPECT_FALSE(preview.undoable());
  ASSERT_EQ(preview.warnings_size(), 1);
  EXPECT_THAT(preview.warnings(0).message(), HasSubstr("ends your turn"));
}

TEST(HexBody, H38_APlanThatMakesNoSenseIsRefusedAndNoPlanIsAnOrder) {
  const Skirmish game(column_of_three());
  const auto why = [](const BodyRequest& request) { return request.ask().error().message; };
  EXPECT_THAT(why(BodyRequest(game).group(v1::AIM_HOLD, {"A1", "A1"})), HasSubstr("A1 is named twice"));
  EXPECT_THAT(why(BodyRequest(game).group(v1::AIM_HOLD, {"B"})), HasSubstr("not yours"));
  EXPECT_THAT(why(BodyRequest(game).group(v1::AIM_HOLD, {})), HasSubstr("at least one unit"));
  EXPECT_THAT(why(BodyRequest(game).group(v1::AIM_TOWARD, {"A1"}, Hex::at(11, 0))), HasSubstr("a hex of the map"));
  EXPECT_THAT(why(BodyRequest(game).group(v1::AIM_UNSPECIFIED, {"A1"})), HasSubstr("engages, holds"));

  test::ScriptedDice dice;
  const auto step = game.state->apply({Side::first}, BodyRequest(game).group(v1::AIM_HOLD, {"A1"}).order, dice);
  EXPECT_THAT(step.error().message, HasSubstr("only be previewed"));
}

TEST(HexBody, T2_ABodyKeepsWithinTheSeatsCommand) {
  const Skirmish game(column_of_three());
  Seat seat{Side::first};
  seat.withheld.set(game.id("A2"));
  const auto rule_for = [&](const api::Order& order) {
    const auto preview = open_rules().preview(game.state->view(Viewer::first), seat, order);
    return preview ? "allowed" : preview.error().rule;
  };
  EXPECT_EQ(rule_for(BodyRequest(game).group(v1::AIM_HOLD, {"A1"}).order), "allowed");
  EXPECT_EQ(rule_for(BodyRequest(game).group(v1::AIM_HOLD, {"A1", "A2"}).order), "T2");
  EXPECT_EQ(rule_for(BodyRequest(game).chosen("A2", 2, 4).order), "T2");
  EXPECT_EQ(rule_for(message_of(BodyMove{{game.move("A1", 5, 4), game.move("A2", 4, 4)}})), "T2");
}

TEST(HexOffers, TheEndOfATurnListsEachUnitsBestCharge) {
  Layout layout = duel(2);
  layout.first.push_back({"Weak", "Levy", 7, 4, "W"});
  Skirmish game(layout);
  const auto chargers = [&] {
    std::vector<UnitId> units;
    const v1::Preview preview = game.preview(EndTurn{});
    for (const auto& charge : preview.charges()) units.push_back(charge.order().charge().unit());
    return units;
  };
  EXPECT_THAT(chargers(), ElementsAre(game.id("A"))) << "before the fire, only those that are worth holding it for";
  game.skip_to(v1::PHASE_CHARGE);
  EXPECT_THAT(chargers(), ElementsAre(game.id("A"), game.id("Weak")));
  api::Order charge;
  *charge.mutable_hex() = game.preview(EndTurn{}).charges(0).order();
  EXPECT_EQ(game.ruling(charge), "allowed");
  game.skip_to(v1::PHASE_SPECIAL);
  EXPECT_THAT(chargers(), ElementsAre()) << "infantry do not charge in the Special phase";
}

TEST(HexOffers, H19_TheListedChargesLeaveRoomForEachOther) {
  // "Wide" can rush through 5,4 or 5,3. Whichever is another's only route, it takes the other.
  for (const Piece& narrow : {Piece{"Narrow", "Foot", 4, 4, "W"}, Piece{"Narrow", "Foot", 5, 2, "NW"}}) {
    Skirmish game(Layout{.first = {{"Wide", "Foot", 4, 3, "W"}, narrow}, .second = {{"B", "Levy", 6, 4, "W"}}});
    const auto charges = game.preview(EndTurn{}).charges();
    ASSERT_EQ(charges.size(), 2);
    EXPECT_NE(hex_from(charges[0].step()), hex_from(charges[1].step()));
  }
  const Skirmish crowded(
      Layout{.first = {{"Wide", "Foot", 4, 3, "W"}, {"West", "Foot", 4, 4, "W"}, {"North", "Foot", 5, 2, "NW"}},
             .second = {{"B", "Levy", 6, 4, "W"}}});
  EXPECT_EQ(crowded.preview(EndTurn{}).charges_size(), 2) << "three units have two hexes between them";
}

}  // namespace
}  // namespace bivouac::hex
