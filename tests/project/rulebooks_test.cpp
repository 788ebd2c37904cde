#include <gmock/gmock.h>

#include <sstream>

#include "tests/support/files.hpp"

namespace bivouac::test {
namespace {

// A rule's link shows the rule in every battle, without its quoted passages.
TEST(Rulebooks, ARuleNamesABattleOnlyInAQuotedPassage) {
  for (const char* book : {"docs/rules/hex.md", "docs/rules/tabletop.md"}) {
    std::istringstream text(read_file(project_path(book)));
    bool in_rule = false;
    for (std::string line; std::getline(text, line);) {
      if (line.starts_with("#")) in_rule = line.starts_with("### ");
      if (!in_rule || line.starts_with(">")) continue;
      EXPECT_THAT(line, testing::Not(testing::ContainsRegex(
                            "Tippecanoe|Harrison|Boyd|Norton|First Nations|American|Stoney|British|Towson|knoll")));
    }
  }
}

}  // namespace
}  // namespace bivouac::test
