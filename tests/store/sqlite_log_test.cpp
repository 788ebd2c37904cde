// How SQLite's log is written and emptied.
#include <fstream>
#include <future>

#include "server/store/sqlite/sqlite.hpp"
#include "tests/rig/process.hpp"
#include "tests/store/workbench.hpp"

namespace bivouac::test {
namespace {

std::int64_t written_by_this_thread(const std::string& counter) {
  std::ifstream counters("/proc/thread-self/io");
  std::string name;
  std::int64_t count = 0;
  while (counters >> name >> count && name != counter + ':') continue;
  return count;
}

TEST(SqliteLog, AGroupOfOrdersIsOneWriteOfFewPages) {
  const Scratch scratch;
  Workbench bench(open_sqlite(scratch.path("games.db")));
  std::vector<MatchKey> keys;
  const auto order_all = [&](std::uint32_t revision) {
    return bench.commit([&] {
      for (const MatchKey key : keys) bench.matches().commit(key, Workbench::write(revision, std::string(100, 's')));
    });
  };
  ASSERT_TRUE(bench.commit([&] {
    while (keys.size() < 10) keys.push_back(bench.add_match(std::to_string(keys.size())));
  }));
  for (std::uint32_t revision = 1; revision < 20; ++revision) ASSERT_TRUE(order_all(revision));

  const std::int64_t calls = written_by_this_thread("syscw");
  const std::int64_t bytes = written_by_this_thread("wchar");
  ASSERT_TRUE(order_all(20));
  EXPECT_EQ(written_by_this_thread("syscw") - calls, 1);
  EXPECT_LT((written_by_this_thread("wchar") - bytes) / std::ssize(keys), 8000);
  EXPECT_EQ(Workbench(open_sqlite_beside_server(scratch.path("games.db"))).matches().steps(keys.back(), 0).size(), 20);
}

TEST(SqliteLog, StartsAgainThoughEveryQueryOutlastsACommit) {
  const Scratch scratch;
  Workbench bench(open_sqlite(scratch.path("games.db")));
  Workbench reader(bench.sql->open_reader());
  std::atomic<int> commits = 0;
  std::atomic<int> queries = 0;
  const auto write = [&](int bytes) {
    EXPECT_TRUE(bench.commit([&] { bench.add_user(std::string(bytes, 'n')); }));
    ++commits;
  };
  const auto log_is_long = [&] { return std::filesystem::file_size(scratch.path("games.db-wal")) > 33 << 20; };
  const std::jthread reading([&](const std::stop_token& stop) {
    StoreTask query{.work = [&](ClubTables& tables) {
      std::ignore = tables.matches().any_timed();
      const int seen = commits;
      ++queries;
      while (commits == seen && !stop.stop_requested()) std::this_thread::yield();
      return true;
    }};
    while (!stop.stop_requested()) std::ignore = run_query(reader.tables, query);
  });
  wait_for([&] { return queries > 0; }, "a query");
  write(34 << 20);
  ASSERT_TRUE(log_is_long());
  wait_for(
      [&] {
        write(1);
        return !log_is_long();
      },
      "the log to be cut back");
}

}  // namespace
}  // namespace bivouac::test
