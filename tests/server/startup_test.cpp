// Starting a server, and the database that it is given.
#include <sqlite3.h>

#include "tests/rig/client.hpp"
#include "tests/rig/process.hpp"
#include "tests/support/files.hpp"

namespace bivouac::test {
namespace {

using testing::HasSubstr;

std::string why_not(const std::string& db, const Words& flags = {"--listen", "127.0.0.1:0"}) {
  Words arguments{"serve", "--db", db};
  arguments.insert(arguments.end(), flags.begin(), flags.end());
  const Finished finished = run_bivouac(arguments);
  EXPECT_NE(finished.status, 0);
  return finished.errors;
}

void run_sql(const std::string& file, const char* statements) {
  sqlite3* database = nullptr;
  ASSERT_EQ(sqlite3_open(file.c_str(), &database), SQLITE_OK);
  EXPECT_EQ(sqlite3_exec(database, statements, nullptr, nullptr, nullptr), SQLITE_OK);
  sqlite3_close(database);
}

TEST(Starting, APortInUseIsNamedAndNoDatabaseIsMade) {
  const Server server;
  const std::string db = server.scratch.path("other.db");
  EXPECT_THAT(why_not(db, {"--listen", "127.0.0.1:" + server.url.port}),
              HasSubstr(server.url.port + ": Address already in use"));
  EXPECT_FALSE(std::filesystem::exists(db));
}

TEST(Starting, AWrongSettingIsNamed) {
  const Scratch scratch;
  const std::string db = scratch.path("games.db");
  EXPECT_THAT(why_not(db, {"--listen", "8080"}), HasSubstr("HOST:PORT"));
  EXPECT_THAT(why_not(db, {"--listen", "127.0.0.1:99999"}), HasSubstr("HOST:PORT"));
  EXPECT_THAT(why_not(db, {"--public-url", "games.example.org"}), HasSubstr("--public-url"));
  EXPECT_THAT(why_not(db, {"--trusted-proxy", "caddy"}), HasSubstr("--trusted-proxy"));
  EXPECT_THAT(why_not(db, {"--scenarios", scratch.path("absent")}), HasSubstr("No such file"));
  EXPECT_THAT(why_not(db, {"--lisen", "x"}), HasSubstr("--lisen"));
  EXPECT_FALSE(std::filesystem::exists(db));
}

TEST(Starting, ADatabaseThatCannotBeWrittenIsNamed) {
  const Scratch scratch;
  EXPECT_THAT(why_not(scratch.path("absent/games.db")), HasSubstr("absent/games.db: No such file or directory"));
  EXPECT_THAT(why_not(scratch.path()), HasSubstr("Is a directory"));
}

TEST(Starting, AFileThatIsNotOursIsRefusedUntouched) {
  const Scratch scratch;
  const std::string letter = scratch.write("letter.txt", std::string(5000, 'x'));
  EXPECT_THAT(why_not(letter), HasSubstr("not a database"));
  EXPECT_EQ(read_file(letter), std::string(5000, 'x'));

  const std::string other = scratch.path("other.db");
  run_sql(other, "CREATE TABLE recipes (name)");
  const std::string before = read_file(other);
  EXPECT_THAT(why_not(other), HasSubstr("not Bivouac's"));
  EXPECT_EQ(read_file(other), before);
}

TEST(Starting, ADatabaseFromANewerVersionIsRefusedUntouched) {
  Server server;
  server.kill();
  run_sql(server.db, "PRAGMA user_version = 999");
  const std::string before = read_file(server.db);
  EXPECT_THAT(why_not(server.db), HasSubstr("newer Bivouac"));
  EXPECT_EQ(read_file(server.db), before);
}

TEST(Starting, ADatabaseThatAnotherServerHasOpenIsRefused) {
  Server server;
  std::filesystem::create_symlink(server.db, server.scratch.path("alias.db"));
  EXPECT_THAT(why_not(server.db), HasSubstr("another Bivouac server"));
  EXPECT_THAT(why_not(server.scratch.path("alias.db")), HasSubstr("another Bivouac server"));
  EXPECT_FALSE(server.guest().empty());
}

TEST(Backup, ACopyTakenWhileGamesRunIsRestoredAndPlayedOn) {
  Server server;
  const Table table = server.start("picket-line");
  auto players = seat_all(server, table);
  play_on(players, 3);
  const std::string copy = server.scratch.path("copy.db");
  ASSERT_EQ(run_bivouac({"backup", "--db", server.db, copy}).status, 0);
  EXPECT_THAT(run_bivouac({"backup", "--db", server.db, copy}).errors, HasSubstr("File exists"));
  EXPECT_THAT(run_bivouac({"backup", "--db", copy + "x", copy + "y"}).errors, HasSubstr("no such file"));

  server.db = copy;
  server.restart();
  auto restored = seat_all(server, table);
  EXPECT_THAT(restored[0].view, SameAs(players[0].view));
  play_on(restored);
  EXPECT_TRUE(restored[0].ended());
}

}  // namespace
}  // namespace bivouac::test
