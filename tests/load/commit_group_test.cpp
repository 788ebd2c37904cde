#include <spdlog/spdlog.h>

#include "server/store/postgres/postgres.hpp"
#include "server/store/sqlite/sqlite.hpp"
#include "tests/rig/postgres.hpp"
#include "tests/store/workbench.hpp"

namespace bivouac::test {
namespace {

void expect_failures_undone_alone(Workbench bench) {
  spdlog::set_level(spdlog::level::off);
  const auto adding = [&](const std::string& name, const char* statement, bool keep) {
    const auto work = [&bench, name, statement, keep](ClubTables& tables) {
      bench.add_user(name);
      tables.matches().notify({ChangeHint::Kind::lobby, name});
      bench.sql->execute(statement, {});
      return keep;
    };
    return StoreTask{.work = work, .seldom_fails = true};
  };
  std::vector failing{adding("Ann", "SELECT 1", true), adding("failed", "SELECT * FROM nowhere", true),
                      adding("Bob", "SELECT 1", true)};
  EXPECT_EQ(commit_group(bench.tables, failing).size(), 2);
  EXPECT_TRUE(failing[0].stored && !failing[1].stored && failing[2].stored);

  std::vector declining{adding("Cy", "SELECT 1", true), adding("declined", "SELECT 1", false)};
  EXPECT_EQ(commit_group(bench.tables, declining).size(), 1);
  EXPECT_THAT(bench.names(), testing::ElementsAre("Ann", "Bob", "Cy"));
}

TEST(ATaskWithoutASavepoint, IsStillUndoneAloneOnSqlite) {
  expect_failures_undone_alone(Workbench(open_sqlite_in_memory()));
}

TEST(ATaskWithoutASavepoint, IsStillUndoneAloneOnPostgres) {
  const ScratchDatabase database;
  expect_failures_undone_alone(Workbench(open_postgres(database.url)));
}

}  // namespace
}  // namespace bivouac::test
