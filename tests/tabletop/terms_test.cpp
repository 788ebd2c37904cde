#include <gmock/gmock.h>

#include "rules/tabletop/referee/ruleset.hpp"
#include "rules/tabletop/referee/terms.hpp"
#include "tests/support/clauses.hpp"
#include "tests/support/files.hpp"

namespace bivouac::tabletop {
namespace {

using test::told_of;
using testing::HasSubstr;

TEST(TabletopTerms, B16_EachReaderIsToldHowBothSidesWinAndScore) {
  const api::Terms terms = test::shipped_battle(ruleset(), "stoney-creek").scenario->terms({});
  EXPECT_THAT(terms.readings(1).goals(),
              testing::ElementsAre("The British win if you break, with half of your figures lost or running, or if the "
                                   "British lead by 3 points when turn 12 ends.",
                                   "You win if the British break, with two thirds of their figures lost or running, or "
                                   "if you lead by 3 points when turn 12 ends."));
  EXPECT_THAT(
      told_of(terms, "spectator", "B16"),
      HasSubstr("1 point for every 6 enemy figures lost or running, 3 for each enemy gun gone, 4 for each enemy "
                "general captured or lost, 2 for each lesser commander captured or lost and 5 for holding the "
                "knoll alone."));
  EXPECT_THAT(terms.readings(2).DebugString(), testing::Not(testing::ContainsRegex("[Yy]ou")));
  EXPECT_THAT(told_of(terms, "british", "N13"), HasSubstr("For the Americans, by turn 8"));
}

TEST(TabletopTerms, N15_TheOptionsDecideWhetherTheCampCanWinBySleeping) {
  const Battle battle = test::shipped_battle(ruleset(), "stoney-creek");
  const api::Terms forced = battle.scenario->terms({{"alarm_by_turn", 7}});
  EXPECT_EQ(told_of(forced, "british", "N15"), "The alarm comes at the latest when you end turn 7.");
  EXPECT_THAT(forced.readings(1).goals(1), testing::Not(HasSubstr("alarm")));

  const api::Terms waiting = battle.scenario->terms({{"alarm_by_turn", 0}, {"noise_raises_alarm", 1}});
  EXPECT_THAT(waiting.readings(1).goals(),
              testing::ElementsAre(HasSubstr("and the alarm has come"), HasSubstr("no alarm")));
  EXPECT_THAT(waiting.variant(), HasSubstr("a charge or a noise"));
}

TEST(TabletopTerms, AnotherBattleHasItsOwnNamesAndNumbers) {
  const std::string text = test::scenario_text("the-crossroads") + "\n[numbers]\nmove_line = 7.5\n";
  const api::Terms terms = test::battle_from(ruleset(), text).scenario->terms({});
  const std::string victory = told_of(terms, "british", "B16");
  EXPECT_THAT(victory, HasSubstr("at nightfall, after turn 5. A lead of 2 points"));
  EXPECT_THAT(victory, HasSubstr("4 for holding the crossroads alone"));
  EXPECT_THAT(victory, testing::Not(testing::ContainsRegex("gun|knoll|alarm")));
  EXPECT_EQ(told_of(terms, "british", "B6"), "A line moves 7.5\".");
  EXPECT_EQ(told_of(terms, "british", "B10"), "");
}

TEST(TabletopTerms, EveryNumberThatABattleCanChangeHasWords) {
  pb::Scenario scenario;
  pb::Rules& rules = *scenario.mutable_rules();
  const auto& fields = *pb::Rules::descriptor();
  for (int i = 0; i < fields.field_count(); ++i) pb::Rules::GetReflection()->SetInt32(&rules, fields.field(i), -1);
  phrases::Clauses clauses;
  add_changed_numbers(scenario, clauses);
  EXPECT_EQ(clauses.size(), fields.field_count());
}

TEST(TabletopTerms, APresetAppearsOnlyInABattleThatDefinesIt) {
  std::string text = test::scenario_text("stoney-creek");
  text.insert(text.find("presets = "), "# ");
  const Battle battle = test::battle_from(ruleset(), text);
  EXPECT_EQ(battle.scenario->info().presets_size(), 0);
  EXPECT_EQ(battle.scenario->info().options_size(), 2);
}

}  // namespace
}  // namespace bivouac::tabletop
