// The rules that a battle takes up in its `[combat]` table. The other files test them without it.
#include "rules/hex/referee/ruleset.hpp"
#include "tests/hex/skirmish.hpp"
#include "tests/support/clauses.hpp"
#include "tests/support/files.hpp"

namespace bivouac::hex {
namespace {

using ::testing::HasSubstr;

Layout with_combat(Layout layout, const std::string& keys, const std::string& target_faces = "W") {
  layout.tables = "[combat]\n" + keys;
  layout.second[0].facing = target_faces;
  return layout;
}

TEST(HexCombat, H33_ATargetFiresBackOutsideItsArcAtAPenalty) {
  Skirmish hit(with_combat(duel(2), "flank_penalty = 3", "E"));
  Skirmish miss = hit;
  const v1::AttackOffer offer = hit.preview(hit.fire("A", "B")).attack();
  EXPECT_EQ(offer.reply().needed(), 18);
  EXPECT_EQ(offer.own_hit_chance(), 146) << "3 in 20, unless the shot breaks the target";
  EXPECT_EQ(offer.reply().modifiers().rbegin()->kind(), v1::MODIFIER_KIND_FLANK);
  EXPECT_EQ(offer.reply().modifiers().rbegin()->value(), -3);

  miss.give(miss.fire("A", "B"), {1, 17});
  EXPECT_EQ(miss.token("A").strength, 20);
  hit.give(hit.fire("A", "B"), {1, 18, 2});
  EXPECT_EQ(hit.token("A").strength, 17);
  EXPECT_EQ(hit.ammunition(Side::second), 49);
  EXPECT_EQ(hit.token("B").facing, Facing::east);
}

TEST(HexCombat, H33_ThereIsNoPenaltyWithinTheArcAndAPenaltyOfNoneStillGivesTheReply) {
  for (const Layout& layout :
       {with_combat(duel(2), "flank_penalty = 3"), with_combat(duel(2), "flank_penalty = 0", "E")}) {
    const Skirmish game(layout);
    EXPECT_EQ(game.preview(game.fire("A", "B")).attack().reply().needed(), 15);
  }
}

TEST(HexCombat, H33_AReplyStillNeedsRangeAndACardAndAShotItsArc) {
  const Skirmish far(with_combat(duel(3, "Rifles"), "flank_penalty = 3", "E"));
  EXPECT_EQ(far.preview(far.fire("A", "B")).attack().no_reply().rule(), "H12");

  Layout layout = with_combat(duel(2), "flank_penalty = 3", "E");
  Skirmish turned(layout);
  turned.skip_to(v1::PHASE_LINE, Side::second);
  EXPECT_EQ(turned.ruling(turned.fire("B", "A")), "H13");

  layout.second_keys = "ammunition = 0";
  const Skirmish empty(layout);
  EXPECT_EQ(empty.preview(empty.fire("A", "B")).attack().no_reply().rule(), "H10");
}

TEST(HexCombat, H34_AMountedUnitEvadesEveryCharge) {
  // The first charge drives it east, to 6,4, from where the second can drive it north.
  const Layout layout{.first = {{"A", "Foot", 4, 4, "E"}, {"A2", "Foot", 7, 6, "NW"}},
                      .second = {{"B", "Horse", 5, 4, "W"}}};
  for (const bool every : {false, true}) {
    Skirmish game(every ? with_combat(layout, "evade_every_charge = true") : layout);
    game.skip_to(v1::PHASE_CHARGE);
    game.give(game.assault("A", "B"));
    ASSERT_EQ(game.token("B").at, Hex::at(6, 4));
    const Charge second = game.rush("A2", "B", Hex::at(6, 5));
    EXPECT_EQ(game.preview(second).attack().may_evade(), every);
    if (!every) continue;
    game.give(second);
    EXPECT_EQ(game.token("B").at, Hex::at(5, 3));
  }
}

TEST(HexCombat, H35_AMarksmanWoundsACommanderWithAnOrdinaryHitAndKillsHimOnATwenty) {
  Skirmish miss(with_combat(duel(3, "Sniper", "Chief"), "marksmen = true"));
  miss.skip_to(v1::PHASE_SPECIAL);
  Skirmish wound = miss;
  Skirmish kill = miss;
  const v1::AttackOffer offer = miss.preview(miss.fire("A", "B")).attack();
  EXPECT_EQ(offer.strike().needed(), 15);
  EXPECT_EQ(offer.strike().most_damage(), 7);
  EXPECT_EQ(offer.strike().least_on_twenty(), 12);
  EXPECT_EQ(offer.break_chance(), 133) << "a 20, or one of five other hits with a 5 or a 6";

  miss.give(miss.fire("A", "B"), {14});
  EXPECT_EQ(miss.token("B").strength, 12);
  wound.give(wound.fire("A", "B"), {19, 2});
  EXPECT_EQ(wound.token("B").strength, 9);
  kill.give(kill.fire("A", "B"), {20});
  EXPECT_EQ(kill.token("B").strength, 0);
}

TEST(HexCombat, H35_OnlyAMarksmansShotAtACommanderNeedsNoArc) {
  Layout layout{.first = {{"A", "Sniper", 4, 4, "W"}, {"Line", "Rifles", 4, 5, "E"}},
                .second = {{"Chief", "Chief", 6, 4, "W"}, {"B", "Foot", 6, 5, "W"}, {"Far", "Chief", 8, 4, "W"}}};
  Skirmish plain(layout);
  plain.skip_to(v1::PHASE_SPECIAL);
  EXPECT_EQ(plain.ruling(plain.fire("A", "Chief")), "H13");

  Skirmish game(with_combat(layout, "marksmen = true"));
  game.skip_to(v1::PHASE_SPECIAL);
  EXPECT_EQ(game.ruling(game.fire("A", "Chief")), "allowed");
  EXPECT_EQ(game.ruling(game.fire("A", "B")), "H13");
  EXPECT_EQ(game.ruling(game.fire("A", "Far")), "H12");
  EXPECT_EQ(game.ruling(game.fire("Line", "Chief")), "H23");
}

TEST(HexCombat, TheTermsSayWhichOfTheseRulesAreInForce) {
  const api::Terms plain = Skirmish(duel(2)).battle.scenario->terms({});
  const api::Terms taken = test::shipped_battle(ruleset(), "tippecanoe").scenario->terms({});
  for (const auto& [rule, without, with] :
       {std::tuple("H33", "only within its arc", "outside its arc too"),
        std::tuple("H34", "once a turn", "every charge"), std::tuple("H35", "only on a natural 20", "needs no arc")}) {
    EXPECT_THAT(test::told_of(plain, "spectator", rule), HasSubstr(without));
    EXPECT_THAT(test::told_of(taken, "spectator", rule), HasSubstr(with));
  }
}

}  // namespace
}  // namespace bivouac::hex
