// Databases of every format open, whole, and play on. formats/ holds one for each, with a list of its matches.
// After a change of format, BIVOUAC_KEEP_FORMAT=1 writes the new pair. An old pair never changes.
#include <fmt/format.h>

#include <fstream>

#include "server/cli/games/games.hpp"
#include "server/match/secrets.hpp"
#include "server/store/schema.hpp"
#include "tests/rig/client.hpp"
#include "tests/rig/process.hpp"
#include "tests/support/environment.hpp"
#include "tests/support/files.hpp"

namespace bivouac::test {
namespace {

namespace fs = std::filesystem;

fs::path current_format() {
  std::string name = fmt::format("schema-{}", migrations().size());
  const Catalog catalog = make_catalog();
  for (const Ruleset* rules : catalog.rulesets()) name += fmt::format("-{}-{}", rules->name(), rules->state_format());
  return project_path("tests/server/formats") / (name + ".sqlite");
}

fs::path list_beside(fs::path database) { return database.replace_extension(".txt"); }

// A hash of every update and line of chat that the players and a spectator can get.
std::string all_that_was_told(Server& server, const Table& table) {
  std::string told;
  for (const int seat : {0, 1, 2}) {
    const Client client = seat < 2 ? Client::player(server, table, seat, 0) : Client::spectator(server, table, "", 0);
    for (const api::Update& update : client.updates) told += update.SerializeAsString();
    for (const api::Chat::Line& line : client.chat) told += line.SerializeAsString();
  }
  return to_hex(sha256(told));
}

void keep_current_format() {
  Server server;
  std::ofstream list(list_beside(current_format()));
  for (const char* scenario : {"tippecanoe", "stoney-creek"}) {
    for (const int orders : {40, 20'000}) {
      const Table table = server.start(scenario, R"("clock": {"bankSeconds": 86400, "incrementSeconds": 60})");
      auto players = seat_all(server, table);
      players[0].send(R"({"chat": {"text": "Good luck"}})");
      play_on(players, orders);
      list << fmt::format("{} {} {} {}\n", table.id(), table.tokens[0], table.tokens[1],
                          all_that_was_told(server, table));
    }
  }
  ASSERT_EQ(run_bivouac({"backup", "--db", server.db, current_format()}).status, 0);
}

void expect_whole_and_playable(Server& server, const std::string& id, const Words& tokens, const std::string& told) {
  const Table table{server.get("/matches/" + id).as<api::MatchInfo>(), tokens};
  EXPECT_EQ(all_that_was_told(server, table), told);
  EXPECT_EQ(server.get("/me/matches", tokens[0]).as<api::MatchList>().matches(0).id(), id);
  auto players = seat_all(server, table);
  EXPECT_EQ(play_on(players) > 0, table.info.stage() == api::STAGE_PLAYING);
  const Finished verified =
      run_bivouac({"verify", server.scratch.write("record.json", server.get(table.route("/record")).body)});
  EXPECT_EQ(verified.status, 0) << verified.errors;
}

TEST(Upgrade, ADatabaseOfEachFormatOpensWholeAndPlaysOn) {
  if (number_from_environment("BIVOUAC_KEEP_FORMAT", 0) == 1 && !fs::exists(current_format())) keep_current_format();
  ASSERT_TRUE(fs::exists(current_format())) << "keep a database of the new format: see the top of this file";
  for (const auto& entry : fs::directory_iterator(current_format().parent_path())) {
    if (entry.path().extension() != ".sqlite") continue;
    SCOPED_TRACE(entry.path().filename());
    Server server;
    server.db = server.scratch.write("old.db", read_file(entry));
    server.restart();
    std::ifstream list(list_beside(entry));
    int matches = 0;
    for (std::string id, first, second, told; list >> id >> first >> second >> told; ++matches) {
      expect_whole_and_playable(server, id, {first, second}, told);
    }
    EXPECT_EQ(matches, 4);
  }
}

}  // namespace
}  // namespace bivouac::test
