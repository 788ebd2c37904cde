#include "rules/hex/open/messages.hpp"
#include "tests/hex/skirmish.hpp"

namespace bivouac::hex {
namespace {

using ::testing::ElementsAre;
using ::testing::Pair;

std::vector<std::pair<v1::ModifierKind, int>> listed(const google::protobuf::RepeatedPtrField<v1::Modifier>& list) {
  std::vector<std::pair<v1::ModifierKind, int>> pairs;
  for (const v1::Modifier& modifier : list) pairs.emplace_back(modifier.kind(), modifier.value());
  return pairs;
}

int needed_by(const Skirmish& game, const Order& attack) { return game.preview(attack).attack().strike().needed(); }

TEST(HexFire, H10_EveryShotSpendsACard) {
  Layout layout = duel(2);
  layout.first.push_back({"A2", "Foot", 4, 3, "E"});
  layout.first_keys = "ammunition = 1";
  Skirmish game(layout);
  game.give(game.fire("A", "B"), {1, 1});
  EXPECT_EQ(game.ammunition(Side::first), 0);
  game.skip_to(v1::PHASE_SPECIAL);
  EXPECT_EQ(game.ruling(game.fire("A2", "B")), "H10");
}

TEST(HexFire, H11_ReactionsSpendFromThePoolAndASideWithNoneFightsOn) {
  Layout layout = duel(1);
  layout.first.push_back({"A2", "Foot", 4, 3, "E"});
  layout.first.push_back({"A3", "Foot", 4, 5, "E"});
  layout.second_keys = "ammunition = 1";
  Skirmish game(layout);
  game.give(game.fire("A", "B"), {1, 1});
  EXPECT_EQ(game.ammunition(Side::second), 0);
  game.give(game.fire("A2", "B"), {1});
  game.skip_to(v1::PHASE_CHARGE);
  game.give(game.rush("A3", "B"), {1});
  EXPECT_EQ(game.strikes().at(0).kind(), v1::STRIKE_KIND_RUSH);
  EXPECT_EQ(game.result(), "undecided");
  game.skip_to(v1::PHASE_CHARGE, Side::second);
  EXPECT_EQ(game.ruling(game.assault("B", "A")), "allowed");
}

TEST(HexFire, H12_MusketsReachTwoHexesAndRiflesThree) {
  const auto ruling_at = [](int apart, const std::string& card) {
    const Skirmish game(duel(apart, card));
    return game.ruling(game.fire("A", "B"));
  };
  EXPECT_EQ(ruling_at(2, "Foot"), "allowed");
  EXPECT_EQ(ruling_at(3, "Foot"), "H12");
  EXPECT_EQ(ruling_at(3, "Rifles"), "allowed");
  EXPECT_EQ(ruling_at(4, "Rifles"), "H12");
}

TEST(HexFire, H12_TheArcIsTheFrontHexsideAndTheTwoBesideIt) {
  const Skirmish game(duel(5, "Horse"));
  const v1::Offers offers = game.offers("A");
  std::vector<Hex> arc;
  for (const v1::Hex& hex : offers.arc()) arc.push_back(hex_from(hex));
  EXPECT_THAT(arc, ElementsAre(Hex::at(4, 3), Hex::at(5, 4), Hex::at(4, 5)));
}

TEST(HexFire, H13_TheArcHasThreeSevenAndNineHexesInEveryFacing) {
  for (const std::string facing : {"E", "SE", "SW", "W", "NW", "NE"}) {
    const Skirmish game({.first = {{"A", "Rifles", 5, 5, facing}}, .second = {{"B", "Foot", 0, 0, "E"}}});
    const v1::Offers offers = game.offers("A");
    std::array<int, 4> at_range{};
    for (const v1::Hex& hex : offers.arc()) ++at_range.at(distance(Hex::at(5, 5), hex_from(hex)));
    EXPECT_THAT(at_range, ElementsAre(0, 3, 7, 9)) << facing;
  }
}

TEST(HexFire, H13_NothingBlocksAShotAndOnlyEnemiesAreTargets) {
  Layout layout = duel(2);
  layout.first.push_back({"Between", "Foot", 5, 4, "E"});
  layout.second.push_back({"Abreast", "Foot", 4, 2, "W"});
  layout.second.push_back({"Behind", "Foot", 3, 3, "W"});
  Skirmish game(layout);
  EXPECT_EQ(game.ruling(game.fire("A", "B")), "allowed");
  EXPECT_EQ(game.ruling(game.fire("A", "Abreast")), "allowed");
  EXPECT_EQ(game.ruling(game.fire("A", "Behind")), "H13");
  EXPECT_EQ(game.ruling(game.fire("A", "Between")), "H13");
  game.skip_to(v1::PHASE_CHARGE);
  EXPECT_EQ(game.ruling(game.rush("A", "Between")), "H13");
}

TEST(HexFire, H14_SeventeenHitsAndSixteenMisses) {
  Layout layout = duel(2);
  layout.ground = {{'w', 6, 4}};
  Skirmish miss(layout);
  miss.give(miss.fire("A", "B"), {15, 1});
  EXPECT_EQ(miss.token("B").strength, 20);

  Skirmish hit(layout);
  hit.give(hit.fire("A", "B"), {16, 3, 1});
  const v1::Strike shot = hit.strikes().at(0);
  EXPECT_EQ(shot.d20(), 16);
  EXPECT_THAT(listed(shot.modifiers()),
              ElementsAre(Pair(v1::MODIFIER_KIND_ATTACK, 4), Pair(v1::MODIFIER_KIND_TERRAIN, -1),
                          Pair(v1::MODIFIER_KIND_DEFENCE, -2)));
  EXPECT_EQ(shot.d6(), 3);
  EXPECT_EQ(shot.damage(), 4);
  EXPECT_EQ(hit.token("B").strength, 16);
}

TEST(HexFire, H14_ANaturalTwentyAlwaysHitsAndAddsFive) {
  Skirmish game(duel(2, "Levy"));
  game.give(game.fire("A", "B"), {20, 4, 1});
  EXPECT_THAT(listed(game.strikes().at(0).damage_modifiers()),
              ElementsAre(Pair(v1::MODIFIER_KIND_DAMAGE, -5), Pair(v1::MODIFIER_KIND_NATURAL_TWENTY, 5)));
  EXPECT_EQ(game.token("B").strength, 16);
}

TEST(HexFire, H14_EveryDamageRollDoesAtLeastOne) {
  Skirmish game(duel(1, "Levy", "Levy"));
  game.skip_to(v1::PHASE_CHARGE);
  game.give(game.assault("A", "B"), {12, 1, 1, 1});
  EXPECT_EQ(game.token("A").strength, 18);
  EXPECT_EQ(game.token("B").strength, 19);
}

TEST(HexFire, H15_UnitAtHalfStrengthBreaks) {
  Skirmish stands(duel(2));
  stands.give(stands.fire("A", "B"), {20, 3, 1});
  EXPECT_EQ(stands.token("B").strength, 11);
  EXPECT_FALSE(stands.token("B").broken);

  Layout layout = duel(2);
  layout.first.push_back({"A2", "Foot", 5, 3, "E"});
  Skirmish breaks(layout);
  breaks.give(breaks.fire("A", "B"), {20, 4});
  EXPECT_TRUE(breaks.token("B").broken);
  EXPECT_EQ(breaks.view().tally().troops_broken(1), 1);
  EXPECT_EQ(breaks.ruling(breaks.fire("A2", "B")), "H15");
  EXPECT_EQ(breaks.ruling(breaks.move("A2", 6, 4)), "allowed") << "its hex is free";
}

TEST(HexFire, H15_ReturnFireFollowsEveryShotAndDrawsNone) {
  Layout layout = duel(2);
  layout.first.push_back({"A2", "Foot", 4, 3, "E"});
  Skirmish game(layout);
  game.give(game.fire("A", "B"), {1, 15, 2});
  EXPECT_EQ(game.token("A").strength, 17);
  game.give(game.fire("A2", "B"), {15, 1, 20, 6});
  EXPECT_TRUE(game.token("A2").broken);
}

TEST(HexFire, H15_ReturnFireNeedsRangeAndArc) {
  Skirmish outranged(duel(3, "Rifles"));
  EXPECT_EQ(outranged.preview(outranged.fire("A", "B")).attack().no_reply().rule(), "H12");
  outranged.give(outranged.fire("A", "B"), {1});

  Layout layout = duel(2);
  layout.second[0].facing = "NE";
  Skirmish flanked(layout);
  EXPECT_EQ(flanked.preview(flanked.fire("A", "B")).attack().no_reply().rule(), "H13");
  flanked.give(flanked.fire("A", "B"), {1});
}

Layout led_by(std::vector<Piece> leaders) {
  Layout layout = duel(2);
  layout.first[0].more_keys = "commander = \"Own\"";
  layout.first.insert(layout.first.end(), leaders.begin(), leaders.end());
  return layout;
}

TEST(HexFire, H16_ACommanderHelpsHisOwnTroopsWithinTwo) {
  const Skirmish near(led_by({{"Own", "Chief", 2, 4, "E"}}));
  EXPECT_EQ(needed_by(near, near.fire("A", "B")), 14);
  const Skirmish far(led_by({{"Own", "Chief", 1, 4, "E"}, {"Other", "Chief", 3, 4, "E"}}));
  EXPECT_EQ(needed_by(far, far.fire("A", "B")), 15);
}

TEST(HexFire, H16_OneGeneralAddsToACommanderAndASecondDoesNot) {
  const Skirmish game(led_by({{"Own", "Chief", 2, 4, "E"},
                              {"General", "Chief", 3, 4, "E", "general = true"},
                              {"Deputy", "Chief", 3, 3, "E", "general = true"}}));
  EXPECT_EQ(needed_by(game, game.fire("A", "B")), 13);
}

TEST(HexFire, H16_TheBonusCountsFromWhereARushEndsAndOnReturnFire) {
  Skirmish game(led_by({{"Own", "Chief", 2, 4, "E"}}));
  game.skip_to(v1::PHASE_CHARGE);
  EXPECT_EQ(needed_by(game, game.rush("A", "B", Hex::at(5, 4))), 16);
  game.skip_to(v1::PHASE_LINE, Side::second);
  EXPECT_EQ(game.preview(game.fire("B", "A")).attack().reply().needed(), 14);
}

TEST(HexFire, H16_AFallenCommanderGivesNothing) {
  Layout layout = led_by({{"Own", "Chief", 4, 3, "E"}});
  layout.second.push_back({"Sniper", "Sniper", 5, 2, "W"});
  Skirmish game(layout);
  game.skip_to(v1::PHASE_SPECIAL, Side::second);
  game.give(game.fire("Sniper", "Own"), {20});
  EXPECT_EQ(game.view().tally().troops_broken(0), 0);
  game.skip_to(v1::PHASE_LINE);
  EXPECT_EQ(needed_by(game, game.fire("A", "B")), 15);
}

TEST(HexFire, H16_TheLeaderOffTheBoardHelpsFromTheVolleyThroughHisLastTurn) {
  Layout layout = duel(2);
  layout.first[0].more_keys = "volley = true";
  layout.first_keys += "\nleader = { name = \"Prophet\", bonus = 1, last_turn = 1 }";
  Skirmish game(layout);
  EXPECT_EQ(needed_by(game, game.fire("A", "B")), 12);
  game.give(EndTurn{});
  EXPECT_EQ(needed_by(game, game.fire("A", "B")), 14);
  game.give(EndTurn{});
  EXPECT_EQ(game.preview(game.fire("B", "A")).attack().reply().needed(), 14);
  game.give(EndTurn{});
  EXPECT_EQ(needed_by(game, game.fire("A", "B")), 15);
}

TEST(HexFire, H23_ASniperKillsACommanderOnlyOnANaturalTwenty) {
  Skirmish miss(duel(1, "Sniper", "Chief"));
  miss.skip_to(v1::PHASE_SPECIAL);
  Skirmish kill = miss;
  miss.give(miss.fire("A", "B"), {19, 15, 1});
  EXPECT_EQ(miss.token("B").strength, 12);
  EXPECT_EQ(miss.token("A").strength, 18) << "he returns fire";
  kill.give(kill.fire("A", "B"), {20});
  EXPECT_TRUE(kill.token("B").broken);
  EXPECT_EQ(kill.ammunition(Side::first), 49);
}

TEST(HexFire, H23_OthersHurtACommanderOnlyByChargeOrReturnFire) {
  Skirmish game(duel(1, "Foot", "Chief"));
  EXPECT_EQ(game.ruling(game.fire("A", "B")), "H23");
  game.skip_to(v1::PHASE_CHARGE);
  EXPECT_EQ(game.ruling(game.assault("A", "B")), "allowed");
  game.skip_to(v1::PHASE_SPECIAL, Side::second);
  game.give(game.fire("B", "A"), {1, 15, 2});
  EXPECT_EQ(game.token("B").strength, 9);
}

}  // namespace
}  // namespace bivouac::hex
