// A site that lives under a path, and what else a proxy in front brings. tests/hosting puts the real nginx there.
#include <fmt/format.h>

#include "tests/rig/client.hpp"
#include "tests/rig/process.hpp"

namespace bivouac::test {
namespace {

using testing::HasSubstr;

const Words under_games{"--public-url", "https://club.example/games/", "--bot-pace-ms", "0"};

TEST(SitePath, ThePageAndItsAssetsAreFoundWhetherOrNotTheProxyTakesThePathOff) {
  Server server(under_games);
  for (const char* path : {"/games", "/games/m/some-match", "/m/some-match"}) {
    const std::string page = server.http("GET", path, {{"Accept-Encoding", "gzip"}}, "").body;
    EXPECT_THAT(page, HasSubstr(R"(<meta name="base-path" content="/games">)")) << path;
    EXPECT_THAT(page, testing::Not(HasSubstr(R"("/assets/)")));
    const std::size_t start = page.find("/games/assets/", page.find("<script"));
    const Answer script = server.http("GET", page.substr(start, page.find('"', start) - start), {}, "");
    EXPECT_THAT(script.headers.get("content-type"), HasSubstr("javascript"));
  }
  for (const char* path : {"/games/api/v1/site", "/api/v1/site"})
    EXPECT_EQ(server.http("GET", path, {}, "").as<api::Site>().public_url(), "https://club.example/games");
  EXPECT_EQ(server.http("GET", "/games/healthz", {}, "").body, "ok\n");
  EXPECT_THAT(server.http("GET", "/gamesapi/v1/site", {}, "").body, HasSubstr("<html"));
}

TEST(SitePath, TheCookieKeepsToItAndOutranksThatOfASiteAtTheRoot) {
  Server server(under_games);
  const Answer guest =
      server.http("POST", "/games/api/v1/guests", {{"Origin", "https://club.example"}}, R"({"name": "Ann"})");
  EXPECT_THAT(guest.headers.get("set-cookie"), HasSubstr("; Path=/games;"));
  const Headers both{{"Cookie", fmt::format("bivouac={}; bivouac=another", guest.as<api::Session>().token())}};
  EXPECT_EQ(server.http("GET", "/games/api/v1/me", both, "").as<api::Me>().name(), "Ann");
}

TEST(SitePath, TheHostsCommandsKeepIt) {
  Server server(under_games);
  EXPECT_THAT(run_bivouac({"admin", "invite", "--db", server.db, under_games[0], under_games[1]}).output,
              testing::StartsWith("https://club.example/games/"));

  const Table table = server.create("picket-line");
  server.sit(table, 0, table.tokens[0]);
  const std::string page = fmt::format("{}/games/m/{}", server.url.origin, table.id());
  Program bot({"bot", "--invite", page + "#invite=" + table.info.seats(1).invite(), "--pace-ms", "0"});
  auto players = seat_all(server, table);
  play_on(players);
  EXPECT_EQ(bot.wait(), 0) << bot.errors();
  EXPECT_THAT(bot.output(), HasSubstr(page));
}

TEST(SitePath, OneThatCouldNotWorkIsRefused) {
  for (const std::string path : {"/a%22b", "/a;b", "//games", "/a/../b", "/api", "/assets/games"}) {
    const Finished start =
        run_bivouac({"serve", "--listen", "127.0.0.1:0", "--public-url", "https://club.example" + path});
    EXPECT_THAT(start.errors, HasSubstr("--public-url")) << path;
  }
}

TEST(Forwarding, AnAddressWithAPortHasItsOwnAllowanceAndIsToldTheWaitInWords) {
  Server server({"--trusted-proxy", "127.0.0.1"});
  const auto guest_from = [&](const std::string& peer) {
    return server.http("POST", "/api/v1/guests", {{"X-Forwarded-For", peer}}, R"({"name": "Ann"})");
  };
  int port = 4711;
  Answer last;
  while (last.status == 200 && port < 5000) last = guest_from(fmt::format("203.0.113.7:{}", port++));
  EXPECT_THAT(last.message(), testing::ContainsRegex("Try again in a (moment|minute)\\.$"));
  EXPECT_EQ(guest_from("203.0.113.8:4711").verdict(), "ok");
  EXPECT_EQ(guest_from("[2001:db8::7]:4711").verdict(), "ok");
}

}  // namespace
}  // namespace bivouac::test
