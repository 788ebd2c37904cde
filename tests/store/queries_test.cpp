// Queries beside commits.
#include <spdlog/spdlog.h>

#include <csignal>
#include <future>

#include "server/net/transport/server.hpp"
#include "server/store/database.hpp"
#include "server/store/postgres/postgres.hpp"
#include "server/store/sqlite/sqlite.hpp"
#include "tests/rig/postgres.hpp"
#include "tests/store/workbench.hpp"

namespace bivouac::test {
namespace {

class QueriesOnEither : public testing::TestWithParam<std::string> {
 protected:
  std::unique_ptr<Sql> open() {
    spdlog::set_level(spdlog::level::off);
    if (GetParam() == "SQLite") return open_sqlite(scratch_.path("games.db"));
    postgres_ = borrow_database();
    return open_postgres(postgres_->url);
  }

 private:
  Scratch scratch_;
  std::shared_ptr<ScratchDatabase> postgres_;
};

INSTANTIATE_TEST_SUITE_P(Store, QueriesOnEither, testing::Values("SQLite", "PostgreSQL"),
                         [](const auto& test) { return test.param; });

TEST_P(QueriesOnEither, ACommitGoesThroughInTheMiddleOfOneWhichKeepsItsSnapshot) {
  const auto loop = make_network({});
  Database database(open(), *loop);
  MatchStore& store = database;
  const auto holiday = [](MatchTables& tables) { return tables.holiday_end(1); };
  std::promise<void> committed;
  const auto commit = [&] {
    const auto write = [](MatchTables& tables) {
      tables.set_holiday_end(1, Millis(7));
      return Result<>();
    };
    store.transact<void>(write, [&](const Result<>&) {
      committed.set_value();
      store.query<Millis>(holiday, [](const Result<Millis>& later) {
        EXPECT_EQ(later, Millis(7));
        std::raise(SIGTERM);
      });
    });
  };
  const auto slow = [&](MatchTables& tables) {
    EXPECT_EQ(holiday(tables), Millis());
    loop->post(commit);
    EXPECT_EQ(committed.get_future().wait_for(patience), std::future_status::ready);
    return holiday(tables);
  };
  store.query<Millis>(slow, [](const Result<Millis>& earlier) { EXPECT_EQ(earlier, Millis()); });
  loop->run();
}

TEST_P(QueriesOnEither, OneThatWritesFailsAndTheNextWorks) {
  Workbench bench(open());
  StoreTask task{.work = [&](ClubTables&) {
    bench.add_user("Ann");
    return true;
  }};
  std::ignore = run_query(bench.tables, task);
  EXPECT_FALSE(task.stored);
  task.work = [&](ClubTables&) { return bench.names().empty(); };
  EXPECT_TRUE(run_query(bench.tables, task) && task.stored);
  EXPECT_TRUE(bench.commit([&] { bench.add_user("Bob"); }));
  EXPECT_EQ(bench.names(), Words{"Bob"});
}

TEST_P(QueriesOnEither, StepsAreReadAFewAtATime) {
  Workbench bench(open());
  const MatchKey key = bench.add_match("abc");
  for (const std::uint32_t number : {1, 2, 3, 4}) bench.matches().commit(key, Workbench::write(number, "state"));
  const auto numbered = [](std::uint32_t number) { return testing::Field(&StepRow::number, number); };
  EXPECT_THAT(bench.matches().steps(key, 2, 2), testing::ElementsAre(numbered(2), numbered(3)));
  EXPECT_THAT(bench.matches().steps(key, 4, 2), testing::ElementsAre(numbered(4)));
}

}  // namespace
}  // namespace bivouac::test
