// An SQLite database that is removed or replaced under its server.
#include <spdlog/spdlog.h>

#include <fstream>

#include "server/store/sqlite/sqlite.hpp"
#include "tests/rig/client.hpp"
#include "tests/rig/process.hpp"
#include "tests/store/workbench.hpp"
#include "tests/support/files.hpp"

namespace bivouac::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

Words rescued_copies_in(const std::string& folder) {
  Words found;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.path().filename().string().contains("-rescued-")) found.push_back(entry.path());
  }
  return found;
}

class LostFiles : public testing::Test {
 protected:
  LostFiles() {
    spdlog::set_level(spdlog::level::off);
    std::filesystem::create_directory(scratch.path("data"));
    bench.emplace(open_sqlite(db));
    EXPECT_TRUE(add("Ann"));
    back_up_sqlite(db, backup);
    EXPECT_TRUE(add("Bob"));
  }

  Result<> add(const std::string& name) {
    return bench->commit([&] { bench->add_user(name); });
  }

  void expect_refusals_then_stop() {
    const Result<> refused = add("first refused");
    ASSERT_FALSE(refused);
    EXPECT_THAT(refused.error().message, testing::Not(HasSubstr(scratch.path())));
    EXPECT_FALSE(add("second refused"));
    bench.reset();
  }

  static Words names_in(const std::string& file) { return Workbench(open_sqlite(file)).names(); }

  void expect_rescue() const {
    const Words copies = rescued_copies_in(scratch.path());
    ASSERT_EQ(copies.size(), 1);
    EXPECT_THAT(names_in(copies[0]), Contains("Bob"));
  }

  Scratch scratch;
  std::string db = scratch.path("data/games.db");
  std::string backup = scratch.path("backup.db");
  std::optional<Workbench> bench;
};

TEST_F(LostFiles, WithoutTheLogTheDatabaseItselfIsMadeWhole) {
  std::filesystem::remove(db + "-wal");
  expect_refusals_then_stop();
  expect_rescue();
  EXPECT_THAT(names_in(db), Contains("Bob"));
}

TEST_F(LostFiles, ALogThatIsEmptiedIsNoticed) {
  std::filesystem::resize_file(db + "-wal", 0);
  expect_refusals_then_stop();
}

TEST_F(LostFiles, WithoutTheLogsIndexNothingIsLost) {
  std::filesystem::remove(db + "-shm");
  expect_refusals_then_stop();
  EXPECT_THAT(names_in(db), Contains("Bob"));
}

TEST_F(LostFiles, ADatabaseThatIsMovedAwayTakesItsLastCommitsAlong) {
  std::filesystem::rename(db, scratch.path("moved.db"));
  expect_refusals_then_stop();
  EXPECT_THAT(names_in(scratch.path("moved.db")), Contains("Bob"));
}

TEST_F(LostFiles, ABackupThatIsMovedOverTheDatabaseIsLeftAsItIs) {
  std::filesystem::rename(backup, db);
  expect_refusals_then_stop();
  expect_rescue();
  EXPECT_EQ(names_in(db), Words{"Ann"});
}

TEST_F(LostFiles, ABackupThatIsCopiedOverTheDatabaseIsLeftAsItIs) {
  std::ofstream(db) << read_file(backup);
  expect_refusals_then_stop();
  EXPECT_EQ(read_file(db), read_file(backup));
  EXPECT_EQ(names_in(db), Words{"Ann"});
}

TEST_F(LostFiles, AnotherServersNewDatabaseInTheSamePlaceIsLeftAlone) {
  std::filesystem::remove_all(scratch.path("data"));
  std::filesystem::create_directory(scratch.path("data"));
  Workbench other(open_sqlite(db));
  expect_refusals_then_stop();
  expect_rescue();
  EXPECT_TRUE(other.commit([&] { other.add_user("Cy"); }));
  EXPECT_EQ(other.names(), Words{"Cy"});
}

TEST(LostFolder, TheServerRefusesOrdersSaysWhyAndItsRescuedCopyPlaysOn) {
  const Scratch disk;
  std::filesystem::create_directory(disk.path("data"));
  Server server({}, disk.path("data/games.db"));
  const Table table = server.start("tippecanoe");
  auto players = seat_all(server, table);
  ASSERT_EQ(play_on(players, 3), 3);
  Client& player = *whose_turn(players);
  const api::Order order = player.suggest().front();

  std::filesystem::remove_all(disk.path("data"));
  EXPECT_EQ(player.submit(order, "order"), "unavailable");
  EXPECT_EQ(server.http("GET", "/readyz", {}, "").verdict(), "503 unavailable");
  EXPECT_EQ(server.http("GET", "/healthz", {}, "").status, 200);
  const Words copies = rescued_copies_in(disk.path());
  ASSERT_EQ(copies.size(), 1);
  EXPECT_THAT(server.program->errors(), testing::AllOf(HasSubstr("games.db is gone"), HasSubstr(copies[0])));

  server.db = copies[0];
  server.restart();
  EXPECT_EQ(server.http("GET", "/readyz", {}, "").status, 200);
  Client again = Client::player(server, table, static_cast<int>(&player - players.data()));
  EXPECT_EQ(again.submit(order, "order", player.seq()), "accepted");
  EXPECT_EQ(again.seq(), player.seq() + 1);
}

TEST(LostFolder, AServerThatIsStoppedBeforeItsNextOrderStillRescuesTheGames) {
  const Scratch disk;
  std::filesystem::create_directory(disk.path("data"));
  {
    Server server({}, disk.path("data/games.db"));
    server.guest("Ann");
    std::filesystem::remove_all(disk.path("data"));
  }
  EXPECT_EQ(Workbench(open_sqlite(rescued_copies_in(disk.path()).at(0))).names(), Words{"Ann"});
}

}  // namespace
}  // namespace bivouac::test
