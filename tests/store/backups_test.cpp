#include <spdlog/spdlog.h>

#include <algorithm>

#include "server/store/sqlite/backups.hpp"
#include "server/store/sqlite/sqlite.hpp"
#include "tests/rig/client.hpp"
#include "tests/rig/process.hpp"
#include "tests/store/workbench.hpp"

namespace bivouac::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

Words sorted_names_in(const std::string& folder) {
  Words names;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) names.push_back(entry.path().filename());
  std::ranges::sort(names);
  return names;
}

class ScheduledBackups : public testing::Test {
 protected:
  ScheduledBackups() { spdlog::set_level(spdlog::level::off); }

  [[nodiscard]] Words files() const { return sorted_names_in(place); }
  // In a way that copying does not notice.
  void damage_database() const {
    for (const char* statement :
         {"CREATE TABLE odd (x)", "INSERT INTO odd VALUES (NULL)", "PRAGMA writable_schema = ON",
          "UPDATE sqlite_schema SET sql = 'CREATE TABLE odd (x NOT NULL)' WHERE name = 'odd'"}) {
      bench.sql->execute(statement, {});
    }
  }

  Scratch scratch;
  std::string db = scratch.path("games.db");
  std::string place = scratch.path("backups");
  Workbench bench{open_sqlite(db)};
  BackupFolder folder{place, db};
  BackupFolder::Time noon = std::chrono::sys_days(2030y / 1 / 10) + 12h;
};

TEST_F(ScheduledBackups, TheLastMadeAreKeptWhateverTheClockSaidAndOtherFilesAreLeftAlone) {
  scratch.write("backups/games-backup-by-hand.db", "");
  scratch.write("backups/games-backup-unfinished", "left by a crash");
  for (const auto time : {noon, noon + 24h * 400, noon - 24h}) {
    folder.add(time);
    folder.keep_newest(2);
  }
  EXPECT_THAT(files(), ElementsAre("games-backup-000002-2031-02-14T120000Z.db",
                                   "games-backup-000003-2030-01-09T120000Z.db", "games-backup-by-hand.db"));
  using std::filesystem::perms;
  EXPECT_EQ(std::filesystem::status(place).permissions(), perms::owner_all);
  EXPECT_EQ(std::filesystem::status(place + '/' + files()[0]).permissions(), perms::owner_read | perms::owner_write);
}

TEST_F(ScheduledBackups, ARestartKeepsToTheScheduleAndAJumpOfTheClockCostsOneMore) {
  EXPECT_EQ(folder.wait_for_next(noon, 24h), 0s);
  folder.add(noon);
  const BackupFolder restarted(place, db);
  EXPECT_EQ(restarted.wait_for_next(noon + 5h, 24h), 19h);
  EXPECT_EQ(restarted.wait_for_next(noon + 500h, 24h), 0s);
  EXPECT_EQ(restarted.wait_for_next(noon - 500h, 24h), 0s);
  folder.add(noon - 500h);
  EXPECT_EQ(restarted.wait_for_next(noon - 499h, 24h), 23h);
}

TEST_F(ScheduledBackups, OneThatFailsItsCheckIsCountedAndRotatesNothingAway) {
  const std::string good = folder.add(BackupFolder::Time(1000s)).filename();
  damage_database();
  const Backups backups(place, db, 24h, 1);
  wait_for([&] { return backups.failures() == 1; }, "a failure");
  EXPECT_EQ(backups.newest(), 1000);
  EXPECT_THAT(files(), ElementsAre(good));
}

TEST_F(ScheduledBackups, TheyGoOnAtIntervals) {
  const Backups backups(place, db, 0s, 1);
  const auto third_or_later = [](const auto& name) { return name.ends_with(".db") && name > "games-backup-000003"; };
  wait_for([&] { return std::ranges::any_of(files(), third_or_later); }, "three backups");
  EXPECT_FALSE(std::ranges::any_of(files(), [](const auto& name) { return name.contains("-000001-"); }));
}

TEST_F(ScheduledBackups, OneIsMadeWhileACommitIsOpenAndNoneOfADatabaseThatIsGone) {
  ASSERT_TRUE(bench.commit([&] { bench.add_user("Ann"); }));
  std::string backup;
  ASSERT_TRUE(bench.commit([&] {
    bench.add_user("Bob");
    backup = folder.add(noon);
  }));
  EXPECT_EQ(Workbench(open_sqlite(backup)).names(), Words{"Ann"});
  std::filesystem::remove(db);
  EXPECT_THAT([&] { folder.add(noon); }, testing::ThrowsMessage<DatabaseError>(HasSubstr("is gone")));
}

TEST(ScheduledBackup, ThatHasNoFolderIsWarnedOf) {
  Server server;
  EXPECT_THAT(server.program->errors(), testing::Not(HasSubstr("no backups are made")));
  server.flags = {"--backup-hours", "6"};
  server.restart();
  wait_for([&] { return server.program->errors().contains("no backups are made"); }, "a warning");
}

TEST(ScheduledBackup, IsMadeOnceAcrossRestartsAndRestoredAsTheManualSays) {
  Server server;
  const Table table = server.start("tippecanoe");
  const std::string place = server.scratch.path("backups");
  server.flags = {"--backup-dir", place, "--metrics-listen", "127.0.0.1:0"};
  server.restart();
  wait_for([&] { return server.program->errors().contains("backed up to " + place); }, "a backup");
  const Url metrics = address_after(server.program->output(), "Metrics");
  EXPECT_THAT(http_request(metrics, "GET", "/metrics", {}, "", patience).body,
              testing::AllOf(HasSubstr("\nbivouac_backup_failures_total 0\n"),
                             testing::ContainsRegex("\nbivouac_backup_last_success_timestamp_seconds [1-9]")));
  const Table later = server.start("tippecanoe");

  server.kill();
  for (const char* ending : {"", "-wal", "-shm"}) std::filesystem::remove(server.db + ending);
  std::filesystem::copy_file(place + '/' + sorted_names_in(place).at(0), server.db);
  server.launch();
  auto players = seat_all(server, table);
  EXPECT_EQ(play_on(players, 2), 2);
  EXPECT_EQ(server.get(later.route()).status, 404);
  EXPECT_EQ(sorted_names_in(place).size(), 1);
}

}  // namespace
}  // namespace bivouac::test
