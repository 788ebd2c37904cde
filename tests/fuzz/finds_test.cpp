// Runs each fuzz target on its seeds, and on every input in finds/TARGET that once broke it.
#include <gtest/gtest.h>

#include "tests/fuzz/targets/targets.hpp"
#include "tests/support/files.hpp"

namespace bivouac::test {
namespace {

TEST(Fuzzing, EverySeedAndEveryFindPasses) {
  for (const FuzzTarget& target : fuzz_targets()) {
    const auto seeds = target.seeds();
    EXPECT_FALSE(seeds.empty());
    for (const std::string& seed : seeds) EXPECT_NO_THROW(target.run(seed)) << target.name;
    const auto folder = project_path("tests/fuzz/finds") / target.name;
    if (!std::filesystem::exists(folder)) continue;
    for (const auto& find : std::filesystem::directory_iterator(folder))
      EXPECT_NO_THROW(target.run(read_file(find))) << find;
  }
}

}  // namespace
}  // namespace bivouac::test
