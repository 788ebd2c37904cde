// Who may have and change a channel.
#include <fmt/format.h>

#include "server/club/notices/channels.hpp"
#include "tests/notices/office.hpp"
#include "tests/rig/accounts.hpp"

namespace bivouac::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;

using Channels = Office;

TEST_F(Channels, AWebhooksUrlIsNeverShownAndAddingItAgainAddsNothing) {
  const std::string id = hook("secret", ann);
  EXPECT_EQ(hook("secret", ann), id);
  EXPECT_THAT(channels(ann).channels(), SizeIs(1));
  EXPECT_EQ(channels(ann).channels(0).destination(), "chat.invalid");
  for (const char* route : {"/me/channels", "/me/export"}) {
    EXPECT_THAT(world.get(route, ann).body, Not(HasSubstr("hooks/secret")));
  }
}

TEST_F(Channels, BadRequestsAreRefusedWithTheirCause) {
  const auto add = [&](const std::string& json) { return world.post("/me/channels", json, ann); };
  EXPECT_THAT(add("{}").message(), HasSubstr("medium"));
  EXPECT_THAT(add(R"({"medium": 9})").message(), HasSubstr("medium"));
  EXPECT_THAT(add(R"({"medium": "MEDIUM_DISCORD"})").message(), HasSubstr("not a URL"));
  EXPECT_THAT(add(R"({"medium": "MEDIUM_MAIL", "url": "a@example.org"})").message(), HasSubstr("confirmed address"));
  EXPECT_EQ(add_hook(world, "/me", ann, "https://127.0.0.1/hook").verdict(), "403 forbidden");
  EXPECT_EQ(world.get("/me/channels").verdict(), "401 unauthorized");
  EXPECT_THAT(channels(ann).channels(), IsEmpty());

  World silent;
  const std::string cat = silent.guest();
  EXPECT_FALSE(silent.get("/me/channels", cat).as<api::ChannelList>().mail_available());
  EXPECT_EQ(silent.post("/me/channels", R"({"medium": "MEDIUM_MAIL"})", cat).message(), "This server sends no mail.");
}

TEST_F(Channels, OnlyItsOwnerChangesOne) {
  const Table table = game(ann, bob);
  for (const std::string& scope : {std::string("/me"), table.route()}) {
    const std::string route = "/channels/" + hook("ann", ann, scope);
    EXPECT_THAT(channels(bob, scope).channels(), IsEmpty());
    for (const auto& [token, verdict] : {std::pair(bob, "404 not_found"), std::pair(ann, "ok")}) {
      EXPECT_EQ(world.post(route, R"({"results": true})", token).verdict(), verdict);
      EXPECT_EQ(world.post(route + "/test", "", token).verdict(), verdict);
      EXPECT_EQ(world.call("DELETE", route, "", token).verdict(), verdict);
    }
  }
}

TEST_F(Channels, ATopicThatIsTurnedOffIsNotSentEvenIfQueued) {
  const std::string id = hook("ann", ann);
  game(ann, bob);
  const auto changed = world.post("/channels/" + id, R"({"results": true})", ann).as<api::Channel>();
  EXPECT_TRUE(changed.topics().results() && !changed.topics().turns());
  EXPECT_THAT(heard("ann"), IsEmpty());
}

TEST_F(Channels, AGamesAreForItsPlayers) {
  const std::string stranger = world.guest("Sam");
  for (const char* settings : {"", R"("private": true)"}) {
    const Table table = game(ann, bob, settings);
    EXPECT_EQ(add_hook(world, table.route(), stranger, hook_url("sam")).verdict(), "403 forbidden");
    EXPECT_EQ(world.get(table.route("/channels"), stranger).verdict(), "403 forbidden");
    EXPECT_EQ(add_hook(world, table.route(), bob, hook_url("bob")).verdict(), "ok");
  }
  EXPECT_EQ(world.get("/matches/none/channels", ann).verdict(), "404 not_found");
}

TEST_F(Channels, AFormerPlayerOfAPrivateGameHearsNoMore) {
  const Table table = game(ann, bob, R"("private": true)");
  hook("bob", bob);
  hook("bob", bob, table.route());
  ASSERT_EQ(world.post(table.route("/substitutions"), R"({"seat": "american", "bot": "random"})", bob).verdict(), "ok");
  play_turn(world, table, 0);
  Client::player(world, table, 0).submit(R"({"resign": {}})");
  EXPECT_THAT(heard("bob", 1h), IsEmpty());
}

TEST_F(Channels, OnePersonIsMailedOnceOfOneTurn) {
  const std::string cat = mailed_account("cat");
  const Table table = game(ann, cat);
  ASSERT_EQ(world.post(table.route("/channels"), R"({"medium": "MEDIUM_MAIL"})", cat).verdict(), "ok");
  std::ignore = mail_to("cat");
  play_turn(world, table, 0);
  EXPECT_THAT(mail_to("cat"), ElementsAre(HasSubstr("Subject: Your turn at Tippecanoe\r\n")));
}

TEST_F(Channels, NoOtherMailTakesOverFromOneThatIsStopped) {
  const Table table = game(ann, bob);
  confirm_address("Bob", account(world, "Bob", bob));
  ASSERT_EQ(world.post(table.route("/channels"), R"({"medium": "MEDIUM_MAIL"})", bob).verdict(), "ok");
  hook("bob", bob);
  play_turn(world, table, 0);
  ASSERT_EQ(world.post("/unsubscribe/" + key_in(mail_to("Bob").at(0), "/unsubscribe#"), "").verdict(), "ok");
  play_turn(world, table, 1);
  play_turn(world, table, 0);
  EXPECT_THAT(mail_to("Bob"), IsEmpty());
  EXPECT_THAT(heard("bob"), SizeIs(2));
}

TEST_F(Channels, TheyFollowAGuestIntoAnAccountAndGoWithIt) {
  const std::string cat = account(world, "cat");
  hook("both", cat);
  hook("both", ann);
  hook("ann", ann);
  const std::string password = fmt::format(R"("password": "{}")", usual_password);
  ASSERT_EQ(world.post("/accounts/log-in", R"({"name": "cat", )" + password + "}", ann).verdict(), "ok");
  EXPECT_THAT(channels(cat).channels(), SizeIs(2));
  game(cat, bob);
  ASSERT_EQ(world.post("/me/deletion", "{" + password + "}", cat).verdict(), "ok");
  world.pass(1h);
  EXPECT_THAT(bag.attempts, IsEmpty());
  EXPECT_EQ(rows("SELECT COUNT(*) FROM channels") + rows("SELECT COUNT(*) FROM notices"), 0);
}

TEST(ChannelLimits, FiveInOnePlaceAndAHundredInAll) {
  World world(ServeSettings{});
  const std::string ann = world.guest("Ann");
  const auto add = [&](const std::string& scope, std::size_t number) {
    world.pass(1min);
    return add_hook(world, scope, ann, hook_url(std::to_string(number)));
  };
  std::string scope = "/me";
  for (std::size_t count = 0; count < max_channels_of_user; ++count) {
    ASSERT_EQ(add(scope, count).verdict(), "ok");
    if ((count + 1) % max_channels_in_scope != 0) continue;
    EXPECT_THAT(add(scope, count + 1).message(), HasSubstr("at most 5 channels here"));
    scope = "/matches/" + world.post("/matches", R"({"scenario": "tippecanoe"})", ann).as<api::MatchInfo>().id();
  }
  EXPECT_THAT(add(scope, 0).message(), HasSubstr("at most 100 channels in all"));
}

TEST(ChannelLimits, AddingChangingAndTestingHaveRates) {
  World world(ServeSettings{});
  const std::string ann = world.guest("Ann");
  const auto allowed = [](const std::function<Answer()>& ask) {
    int count = 0;
    while (count < 100 && ask().verdict() == "ok") ++count;
    return count;
  };
  EXPECT_EQ(allowed([&] { return add_hook(world, "/me", ann, hook_url("ann")); }), 20);
  const std::string route = "/channels/" + world.get("/me/channels", ann).as<api::ChannelList>().channels(0).id();
  EXPECT_EQ(allowed([&] { return world.post(route + "/test", "", ann); }), 10);
  EXPECT_EQ(allowed([&] { return world.post(route, "{}", ann); }), 60);
}

}  // namespace
}  // namespace bivouac::test
