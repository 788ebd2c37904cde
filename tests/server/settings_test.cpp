// Settings from flags, the environment and a file; logs and metrics.
#include <sstream>

#include "tests/rig/client.hpp"
#include "tests/rig/process.hpp"
#include "tests/support/costly_scenarios.hpp"

namespace bivouac::test {
namespace {

using testing::HasSubstr;

// A variable for the programs that are started while it lives.
class Variable {
 public:
  Variable(const char* name, const std::string& value) : name_(name) { setenv(name, value.c_str(), 1); }
  Variable(const Variable&) = delete;
  Variable& operator=(const Variable&) = delete;
  ~Variable() { unsetenv(name_); }

 private:
  const char* name_;
};

std::string public_url_with(const Words& flags) { return Server(flags).get("/site").as<api::Site>().public_url(); }

TEST(Settings, AFlagOutranksTheEnvironmentWhichOutranksTheFile) {
  const Scratch scratch;
  const std::string file = scratch.write("bivouac.toml",
                                         "\xEF\xBB\xBFpublic_url = \"https://file.test\"\r\ndice_seed = 4\r\n"
                                         "no_rate_limit = false\r\ntrusted_proxy = [\"::1\", \"10.0.0.0/8\"]\r\n");
  EXPECT_EQ(public_url_with({"--config", file}), "https://file.test");
  const Variable url("BIVOUAC_PUBLIC_URL", "https://environment.test");
  const Variable config("BIVOUAC_CONFIG", file);
  EXPECT_EQ(public_url_with({}), "https://environment.test");
  EXPECT_EQ(public_url_with({"--public-url", "https://flag.test"}), "https://flag.test");
  EXPECT_TRUE(Server(Words()).get("/site").as<api::Site>().fixed_dice());
}

TEST(Settings, AWrongOneIsNamedWithItsPlace) {
  const Scratch scratch;
  const auto complaint = [&](const std::string& text) {
    const Finished finished =
        run_bivouac({"serve", "--listen", "127.0.0.1:0", "--config", scratch.write("s.toml", text)});
    EXPECT_NE(finished.status, 0);
    return finished.errors;
  };
  EXPECT_THAT(complaint("\npublic_ulr = 'x'"), HasSubstr("s.toml:2: public_ulr is not a setting"));
  EXPECT_THAT(complaint("ping_seconds = 0"), HasSubstr("s.toml:1: ping_seconds"));
  EXPECT_THAT(complaint("db = ['a', 'b']"), HasSubstr("s.toml:1: db"));
  EXPECT_THAT(complaint(repeated("a.", 8000) + "a = 1"), HasSubstr("s.toml:1: this key has too many dots"));
  EXPECT_THAT(complaint("log_format = json"), HasSubstr("s.toml:1: this is not TOML"));
  const Variable wrong("BIVOUAC_LOG_FORMAT", "xml");
  EXPECT_THAT(complaint(""), HasSubstr("BIVOUAC_LOG_FORMAT"));
}

TEST(Settings, CommandsThatCopyTheDatabaseFindItAsTheServerDoes) {
  const Server server;
  const std::string file = server.scratch.write("bivouac.toml", "ping_seconds = 9\ndb = '" + server.db + "'");
  EXPECT_THAT(run_bivouac({"backup", "--config", file, "copy.db"}).output, HasSubstr(server.db));
  const Variable db("BIVOUAC_DB", "elsewhere.db");
  EXPECT_THAT(run_bivouac({"backup", "--config", file, "copy.db"}).errors, HasSubstr("elsewhere.db"));
  EXPECT_THAT(run_bivouac({"admin", "copy-to-postgres", "postgresql://127.0.0.1/none"}).errors,
              HasSubstr("elsewhere.db"));
  EXPECT_EQ(run_bivouac({"backup", "--db", server.db, "copy.db"}).status, 0);
}

TEST(Settings, TheVersionIsPrinted) {
  EXPECT_THAT(run_bivouac({"--version"}).output, testing::MatchesRegex("bivouac [0-9.]+\n"));
}

TEST(Logs, AsJsonAreOneObjectALineAndHoldNoTokenOrInvite) {
  const Scratch folder;
  folder.write("a \"quoted\" \xff.toml", "rules = ");
  const Variable misspelt("BIVOUAC_LISEN", "x");
  Server server({"--log-format", "json", "--scenarios", folder.path()});
  const Table table = server.start("picket-line");
  server.get("/matches?token=" + table.tokens[0], "wrong" + table.tokens[0]);
  Client::player(server, table, 0).submit(R"({"undo": {}})");

  const std::string log = server.program->output() + server.program->errors();
  std::istringstream lines(log);
  int count = 0;
  for (std::string line; std::getline(lines, line); ++count) {
    EXPECT_FALSE(from_json<google::protobuf::Struct>(line).fields().at("message").string_value().empty());
  }
  EXPECT_GE(count, 4);
  EXPECT_THAT(log, HasSubstr("BIVOUAC_LISEN is not a setting"));
  EXPECT_FALSE(log.contains(table.tokens[0]));
  EXPECT_FALSE(log.contains(table.info.seats(0).invite()));
}

TEST(Metrics, AreOnTheirOwnPortAloneAndDoNotCountOrders) {
  Server server({"--metrics-listen", "127.0.0.1:0"});
  const Url port = address_after(server.program->output(), "Metrics");
  const auto scrape = [&] {
    std::string text = http_request(port, "GET", "/metrics", {}, "", patience).body;
    const std::size_t memory = text.find("\nprocess_resident_memory_bytes");
    return text.erase(memory, text.find('\n', memory + 1) - memory);
  };
  auto players = seat_all(server, server.start("tippecanoe"));
  const std::string before = scrape();
  EXPECT_THAT(before, HasSubstr("\nbivouac_sockets 2\n"));
  EXPECT_THAT(before, HasSubstr("\nbivouac_matches_started_total 1\n"));
  EXPECT_THAT(before, HasSubstr("\nbivouac_http_responses_total{status=\"200\"} 5\n"));
  play_on(players, 2);
  EXPECT_EQ(scrape(), before);
  EXPECT_FALSE(server.http("GET", "/metrics", {}, "").body.contains("bivouac_sockets"));
  EXPECT_EQ(http_request(port, "GET", "/api/v1/site", {}, "", patience).status, 404);
}

}  // namespace
}  // namespace bivouac::test
