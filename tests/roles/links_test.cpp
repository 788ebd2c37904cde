#include <gmock/gmock.h>

#include "tests/roles/markdown.hpp"
#include "tests/support/files.hpp"

namespace bivouac::test {
namespace {

bool leads_somewhere(const std::filesystem::path& page, const std::string& link) {
  const std::size_t hash = link.find('#');
  const auto target = hash == 0 ? page : page.parent_path() / link.substr(0, hash);
  if (!exists(target)) return false;
  return hash == std::string::npos || anchors_in(read_file(target)).contains(link.substr(hash + 1));
}

TEST(Manual, EveryLinkLeadsSomewhere) {
  std::vector pages{project_path("README.md")};
  for (const auto& entry : std::filesystem::recursive_directory_iterator(project_path("docs"))) {
    if (entry.path().extension() == ".md") pages.push_back(entry);
  }
  int links = 0;
  for (const auto& page : pages) {
    const auto found = links_in(read_file(page));
    for (const std::string& link : std::set(found.begin(), found.end())) {
      if (link.contains("://")) continue;
      ++links;
      EXPECT_TRUE(leads_somewhere(page, link)) << page.string() << " links to " << link;
    }
  }
  EXPECT_GT(links, 100);
}

TEST(Manual, TheCheckOfLinksRefusesWhatItShould) {
  const auto page = project_path("docs/api/README.md");
  EXPECT_TRUE(leads_somewhere(page, "#taking-a-seat"));
  EXPECT_FALSE(leads_somewhere(page, "reference.md#taking-a-seat"));
  EXPECT_FALSE(leads_somewhere(page, "nowhere.md"));
  EXPECT_THAT(links_in("[a](b.md#c), `[d](e)`, ![f](g.png \"h\")\n```\n[i](j)\n```\n"),
              testing::ElementsAre("b.md#c", "g.png"));
}

}  // namespace
}  // namespace bivouac::test
