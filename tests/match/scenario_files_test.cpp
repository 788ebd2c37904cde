// What a stranger's scenario file can cost, and on which thread. bench/scenarios times the same files.
#include <utf8proc.h>

#include "rules/core/text.hpp"
#include "rules/core/toml_limits.hpp"
#include "server/cli/games/games.hpp"
#include "server/cli/games/scenario_files.hpp"
#include "tests/rig/process.hpp"
#include "tests/rig/world.hpp"
#include "tests/support/costly_scenarios.hpp"

namespace bivouac::test {
namespace {

using testing::HasSubstr;

std::string toml_excess(const std::string& text) {
  const auto excess = beyond_toml_limits(text);
  return excess ? fmt::format("{}: {}", excess->line, excess->cause) : "";
}

// Each ends where a scanner of quotes might not think so.
const std::vector<std::string> awkward_values{
    R"("")",         R"('')",          R"("\"")",     R"("\\")",       R"("\\\"#")",  R"('\')",       R"("'")",
    R"('"')",        R"("""""")",      R"("""a"""")", R"(""""a""""")", R"("""\"""")", R"('''''')",    R"('''a''''')",
    R"('''"""\''')", R"("""'''\\""")", R"(1 # ")",    R"(1 # ''' \)",  R"("#" # '")", R"(["a", 'b'])"};

TEST(TomlLimits, NoStringOrCommentHidesADeepKeyOrPassesForOne) {
  const std::string key = repeated(R"(a.",".'='.)", 700) + "z";
  for (const std::string& value : awkward_values) {
    const std::string before = "v = " + value + "\n";
    EXPECT_EQ(toml_excess(before + key + " = 1"), "2: this key has too many dots") << value;
    EXPECT_EQ(toml_excess(fmt::format("{}w = '''\n{} = 1\n'''", before, key)), "") << value;
  }
  EXPECT_EQ(toml_excess("# " + key + "\r\nv = 1"), "");
  EXPECT_EQ(toml_excess("# a\n[" + key + "]"), "2: this key has too many dots");
  EXPECT_THAT(toml_excess("\nv = \"a\n" + key + " = 1"), HasSubstr("2: this is not TOML"));
}

TEST(TomlLimits, HoldOnBothSides) {
  const std::string prose = "# " + repeated(".", 3000) + "\n";
  EXPECT_EQ(toml_excess(prose + repeated("a.", max_toml_dots_in_a_key) + "a = 1"), "");
  EXPECT_NE(toml_excess(prose + repeated("a.", max_toml_dots_in_a_key + 1) + "a = 1"), "");
  EXPECT_EQ(toml_excess("a = [" + repeated("1.5,", max_toml_dots) + "]"), "");
  EXPECT_THAT(toml_excess("a = [" + repeated("1.5,", max_toml_dots + 1) + "]"), HasSubstr("too many dotted keys"));
  EXPECT_EQ(toml_excess("# ,\na = [" + repeated("1,", max_toml_separators - 2) + "]"), "");
  EXPECT_THAT(toml_excess("a = [" + repeated("1,", max_toml_separators - 1) + "]"), HasSubstr("too many keys"));
}

TEST(CostlyScenarios, GiveShortMistakesOrShortTerms) {
  const Catalog catalog = make_catalog();
  for (const CostlyScenario& file : costly_scenarios(1)) {
    const auto battle = read_battle(catalog.rulesets(), "costly", file.text);
    ASSERT_EQ(battle.has_value(), file.sound) << file.kind;
    if (battle) {
      EXPECT_LT(battle->scenario->info().terms().ByteSizeLong(), 200'000U) << file.kind;
    } else {
      for (const Mistake& mistake : battle.error()) EXPECT_LT(mistake.cause.size(), 2000U) << file.kind;
    }
  }
}

// The stored keys of names and the hashes of passwords were made with utf8proc_map.
TEST(NormalisedText, IsWhatUtf8procMapGives) {
  const std::vector<std::string> letters{"A",      "e",      " ",      "\u00DF", "\u0301", "\u0316",
                                         "\u0323", "\u0344", "\u0345", "\u0F73", "\u1100", "\u1161",
                                         "\u11A8", "\u1E69", "\u200D", "\u212B", "\uFDFA", "\xC3"};
  SeededDice dice(1);
  for (int round = 0; round < 2000; ++round) {
    std::string text;
    for (int count = round % 9; count > 0; --count) text += letters[dice.below(letters.size())];
    for (const unsigned options : std::array<unsigned, 3>{
             UTF8PROC_COMPOSE, UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_STABLE | UTF8PROC_CASEFOLD,
             UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE}) {
      utf8proc_uint8_t* mapped = nullptr;
      const auto size = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &mapped,
                                     static_cast<utf8proc_option_t>(options));
      const std::unique_ptr<char, void (*)(void*)> bytes(reinterpret_cast<char*>(mapped), std::free);
      ASSERT_EQ(normalised(text, options), size < 0 ? std::nullopt : std::optional<std::string>(bytes.get())) << text;
    }
  }
}

TEST(ReadingScenarios, AMatchsCopyIsReadOnThePoolOnceForAllWhoWait) {
  World world;
  std::vector<std::shared_ptr<const Battle>> copies;
  const auto ask = [&] {
    world.catalog.copy_on_pool(world, "river", river_battle(),
                               [&](const auto& copy) { copies.push_back(copy.value()); });
  };
  ask();
  ask();
  EXPECT_THAT(copies, testing::IsEmpty());
  world.settle();
  ask();
  ASSERT_EQ(copies.size(), 3U);
  EXPECT_THAT(copies, testing::Each(copies.front()));
}

TEST(ReadingScenarios, AFileInTheFolderIsReadOnThePoolAndThenOffered) {
  World world;
  const Scratch scratch;
  scratch.write("deep.toml", repeated(R"(",".)", 60'000) + "a = 1");
  ScenarioFolder folder(world.catalog, scratch.path());
  std::vector<bool> offered;
  for (const char* id : {"one", "two"}) {
    scratch.write(id + std::string(".toml"), river_battle());
    folder.refresh(world, [&, id] { offered.push_back(world.catalog.find(id).has_value()); });
  }
  EXPECT_FALSE(world.catalog.find("one"));
  world.settle();
  EXPECT_THAT(offered, testing::ElementsAre(true, true));
}

}  // namespace
}  // namespace bivouac::test
