#include "rules/core/terms.hpp"

#include "rules/hex/referee/ruleset.hpp"
#include "tests/hex/skirmish.hpp"
#include "tests/support/clauses.hpp"
#include "tests/support/files.hpp"

namespace bivouac::hex {
namespace {

using test::told_of;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

const Options printed_victory_chosen{{"printed_victory", 1}};

std::string skirmish_with(const std::string& keys) { return keys + "\n" + scenario_text_of(duel(2)); }

std::string mistakes_with(const std::string& keys) {
  const std::array rulesets{&ruleset()};
  const auto battle = read_battle(rulesets, "test", skirmish_with(keys));
  std::string causes;
  for (const Mistake& mistake : battle ? std::vector<Mistake>() : battle.error()) causes += mistake.cause + "\n";
  return causes;
}

TEST(HexTerms, EachReaderIsToldHowBothSidesWin) {
  const api::Terms terms = test::shipped_battle(ruleset(), "tippecanoe").scenario->terms({});
  EXPECT_THAT(terms.readings(0).goals(),
              ElementsAre("You win if William Henry Harrison falls, or if the Americans lose 17 of their 22 troops.",
                          "The Americans win if you have no troops left, if you run out of ammunition, or if turn 12 "
                          "ends with neither side beaten."));
  EXPECT_THAT(terms.readings(1).goals(), ElementsAre(HasSubstr("you lose 17 of your 22 troops"),
                                                     HasSubstr("the First Nations run out of ammunition")));
  EXPECT_EQ(terms.readings(2).viewer(), "spectator");
  EXPECT_THAT(terms.readings(2).DebugString(), testing::Not(testing::ContainsRegex("[Yy]ou")));
  EXPECT_EQ(
      told_of(terms, "american", "H27"),
      "You are beaten if you lose 17 of your 22 troops. If neither side is beaten by the end of turn 12, you win.");
}

TEST(HexTerms, H27_WhatAnOptionSwitchesOffIsNotAmongTheTerms) {
  const Battle battle = test::shipped_battle(ruleset(), "tippecanoe");
  const api::ScenarioInfo info = info_under(*battle.scenario, printed_victory_chosen);
  EXPECT_EQ(info.terms().readings(0).goals(0),
            "You win if William Henry Harrison falls, or if you hold the camp after 3 turns without fighting.");
  EXPECT_EQ(info.sides(0).goal(), info.terms().readings(0).goals(0));
  EXPECT_THAT(info.sides(1).goal(), testing::Not(HasSubstr("turn 12")));
  EXPECT_THAT(told_of(info.terms(), "spectator", "H27"),
              testing::StartsWith("No army has a breaking point. There is no last turn"));
  EXPECT_EQ(told_of(info.terms(), "spectator", "H29"), "No unit is confined.");
  EXPECT_THAT(info.presets(1).description(), HasSubstr("Four phases a turn. There is no last turn"));
}

TEST(HexTerms, AnotherBattleHasItsOwnAndAFilesGoalIsNoPartOfThem) {
  Layout layout = duel(2);
  layout.first_keys = "ammunition = 9\nbreaks_at = 2\ngoal = \"Take the bridge.\"";
  layout.last_turn = 7;
  const api::ScenarioInfo info = info_under(*Skirmish(layout).battle.scenario, {});
  EXPECT_EQ(told_of(info.terms(), "second", "H27"),
            "The first side are beaten if they lose 2 of their 2 troops. If neither side is beaten by the end of turn "
            "7, you win.");
  EXPECT_EQ(told_of(info.terms(), "second", "H26"), "No unit is vital.");
  EXPECT_THAT(info.terms().DebugString(), testing::Not(HasSubstr("bridge")));
  EXPECT_EQ(info.sides(0).goal(), "Take the bridge.");
  EXPECT_THAT(info.options(0).description(), testing::Not(HasSubstr("camp")));
}

TEST(HexTerms, APresetAppearsOnlyInABattleThatDefinesIt) {
  const Battle plain = test::battle_from(ruleset(), skirmish_with(""));
  EXPECT_EQ(plain.scenario->info().presets_size(), 0);
  EXPECT_EQ(plain.scenario->info().options_size(), 2);

  const Battle own =
      test::battle_from(ruleset(), skirmish_with(R"(presets = [{ name = "Long", options = { four_phases = true } }])"));
  ASSERT_EQ(own.scenario->info().presets_size(), 1);
  EXPECT_EQ(own.scenario->info().presets(0).description(), "Four phases a turn, and turn 12 is the last.");
}

TEST(HexTerms, AWrongPresetIsAMistakeInTheFile) {
  EXPECT_THAT(mistakes_with(R"(presets = [{ name = "A", options = { fog = true } }])"), HasSubstr("fog"));
  EXPECT_THAT(mistakes_with(R"(presets = [{ name = "A", options = { four_phases = 4 } }])"),
              HasSubstr("true or false"));
  EXPECT_THAT(mistakes_with(R"(presets = [{ name = "A" }, { name = "a" }])"), HasSubstr("used twice"));
  EXPECT_THAT(mistakes_with(R"(presets = [{ name = "A" }, { name = "B" }])"), HasSubstr("same options"));
  EXPECT_THAT(mistakes_with(R"(presets = [{ name = " " }])"), HasSubstr("from 1 to 40"));
  EXPECT_THAT(mistakes_with("teaching = true\npresets = [{ name = \"A\" }]"), HasSubstr("no match options"));
}

}  // namespace
}  // namespace bivouac::hex
