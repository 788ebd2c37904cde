// all_test [SUITE] [--gtest_FLAG...] runs the tests in the folder tests/SUITE, or all that the program has.
#include <gmock/gmock.h>

#include <iostream>
#include <string>
#include <string_view>

namespace {

// GoogleTest filters by name alone, so the tests of other folders are named and left out. False if none is left.
bool keep_only_suite(const std::string& suite) {
  std::string filter = GTEST_FLAG_GET(filter);
  if (!filter.contains('-')) filter += '-';
  bool found = false;
  const testing::UnitTest& all = *testing::UnitTest::GetInstance();
  for (int group = 0; group < all.total_test_suite_count(); ++group) {
    for (int index = 0; index < all.GetTestSuite(group)->total_test_count(); ++index) {
      const testing::TestInfo& test = *all.GetTestSuite(group)->GetTestInfo(index);
      if (std::string_view(test.file()).contains("tests/" + suite + "/")) {
        found = true;
      } else {
        filter += std::string(":") + test.test_suite_name() + "." + test.name();
      }
    }
  }
  GTEST_FLAG_SET(filter, filter);
  return found;
}

}  // namespace

int main(int count, char** arguments) {
  testing::InitGoogleMock(&count, arguments);
  if (count > 1 && !keep_only_suite(arguments[1])) {
    std::cerr << "This program has no suite \"" << arguments[1] << "\".\n";
    return 2;
  }
  return RUN_ALL_TESTS();
}
