// Names, cookies and resume links.
#include <fmt/format.h>

#include "tests/rig/client.hpp"
#include "tests/rig/world.hpp"

namespace bivouac::test {
namespace {

using testing::HasSubstr;

std::string naming(const std::string& name) { return fmt::format(R"({{"name": "{}"}})", name); }

TEST(Guests, ANameIsAnyScriptTrimmedAndAtMostFortyCharacters) {
  World world;
  EXPECT_EQ(world.get("/me", world.guest("  Rene\\u0301e 李 ")).as<api::Me>().name(), "Renée 李");
  EXPECT_EQ(world.post("/guests", naming(std::string(40, 'n'))).verdict(), "ok");
  EXPECT_EQ(world.post("/guests", naming(std::string(41, 'n'))).verdict(), "413 too_large");
  for (const char* wrong : {"", " ", "\\u200b", "a\\u0000b", "a\\r\\nb"}) {
    EXPECT_EQ(world.post("/guests", naming(wrong)).verdict(), "400 bad_request") << wrong;
  }
}

TEST(Guests, AResumeLinkCarriesASeatToAnotherDeviceUntilItIsRevoked) {
  World world;
  const Table table = world.start("picket-line");
  const std::string link = world.post("/me/resume-link", "", table.tokens[0]).body;
  Table elsewhere = table;
  elsewhere.tokens[0] = world.post("/sessions", link).as<api::Session>().token();
  Client here = Client::player(world, table, 0);
  Client there = Client::player(world, elsewhere, 0);
  EXPECT_EQ(there.submit(there.suggest().front()), "accepted");

  EXPECT_EQ(world.call("DELETE", "/me/resume-link", "", table.tokens[0]).verdict(), "ok");
  EXPECT_EQ(there.read_to_close(), "1008 unauthorized");
  EXPECT_EQ(world.get("/me", elsewhere.tokens[0]).verdict(), "401 unauthorized");
  EXPECT_EQ(world.post("/sessions", link).verdict(), "401 unauthorized");
  EXPECT_EQ(here.sync().submit(R"({"resign": {}})"), "accepted");
}

TEST(Guests, TokensAndResumeKeysAreStoredOnlyAsHashes) {
  World world;
  const std::string token = world.guest();
  const std::string key = world.post("/me/resume-link", "", token).as<api::ResumeLink>().key();
  EXPECT_THAT(world.sql->all("SELECT token FROM sessions", {}, first_bytes),
              testing::ElementsAre(testing::Not(HasSubstr(token))));
  EXPECT_THAT(world.sql->all("SELECT resume_key FROM users", {}, first_bytes),
              testing::ElementsAre(testing::Not(HasSubstr(key))));
}

TEST(Cookies, ActOnlyForTheServersOwnPages) {
  World world({.public_url = "https://games.example.org"});
  const auto post_from = [&](const std::string& origin, const std::string& route, const std::string& cookie) {
    return world.http("POST", "/api/v1" + route, {{"Origin", origin}, {"Cookie", cookie}}, naming("Ann"));
  };
  const std::string set = post_from("https://games.example.org", "/guests", "").headers.get("set-cookie");
  EXPECT_THAT(set, testing::EndsWith("HttpOnly; SameSite=Lax; Secure"));
  const std::string cookie = "theme=dark; " + set.substr(0, set.find(';'));

  EXPECT_EQ(post_from("https://games.example.org", "/me", cookie).verdict(), "ok");
  EXPECT_EQ(post_from("http://games.test", "/me", cookie).verdict(), "ok") << "the host that was asked for";
  for (const char* other :
       {"https://other.example.org", "http://games.example.org", "http://games.test:81", "null", ""}) {
    EXPECT_EQ(post_from(other, "/me", cookie).verdict(), "403 forbidden") << other;
    EXPECT_ANY_THROW(world.connect({{"Origin", other}, {"Cookie", cookie}})) << other;
  }
  EXPECT_EQ(post_from("https://other.example.org", "/guests", "").headers.get("set-cookie"), "");
}

TEST(Cookies, OneThatIsNotKnownIsNobody) {
  World world;
  EXPECT_EQ(world.http("GET", "/api/v1/me", {{"Cookie", "bivouac=gone"}}, "").as<api::Me>().name(), "");
}

}  // namespace
}  // namespace bivouac::test
